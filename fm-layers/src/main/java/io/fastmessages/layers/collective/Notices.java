package io.fastmessages.layers.collective;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fastmessages.PeerLostException;
import io.fastmessages.layers.match.Matcher;
import io.fastmessages.layers.match.Transfer;
import io.fastmessages.layers.sharing.Instances;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells the members of a group that one of its collectives has failed, so that none waits for ever.
 * Notices travel in a context of their own, tagged with the group's. Each holds the number of the
 * call that failed, and the reason.
 */
final class Notices {
  static final int CONTEXT = Matcher.MAX_CONTEXT;
  private static final int MAX_BYTES = 512;

  // The matcher keeps its instance alive, through the posted receive.
  private static final Instances<Matcher, Notices> ALL = new Instances<>();

  private final Matcher matcher;
  private final byte[] incoming = new byte[MAX_BYTES];
  private final Map<Integer, Runner> groups = new HashMap<>();
  private final Map<Integer, Notice> early = new HashMap<>();
  private boolean listening;

  record Notice(long call, String reason) {}

  private Notices(Matcher matcher) {
    this.matcher = matcher;
  }

  static Notices of(Matcher matcher) {
    return ALL.of(matcher, Notices::new);
  }

  void add(int context, Runner group) {
    if (groups.putIfAbsent(context, group) != null) {
      throw new IllegalStateException("another group of this rank has context " + context);
    }
    Notice notice = early.remove(context);
    if (notice != null) {
      group.notice(notice);
    }
  }

  boolean knows(int context) {
    return groups.containsKey(context) || early.containsKey(context);
  }

  void remove(int context, Runner group) {
    groups.remove(context, group);
  }

  void listen() {
    if (!listening) {
      listening = true;
      matcher
          .startReceive(Matcher.ANY_SOURCE, CONTEXT, Matcher.ANY_TAG, incoming, 0, MAX_BYTES)
          .onDone(this::arrived);
    }
  }

  private void arrived(Transfer transfer) {
    listening = false;
    if (transfer.failure() != null) {
      if (transfer.failure() instanceof PeerLostException) {
        listen(); // A loss ends every wildcard receive, just when notices are due.
      }
      return;
    }
    String reason = new String(incoming, Long.BYTES, (int) transfer.bytes() - Long.BYTES, UTF_8);
    Notice notice = new Notice(ByteBuffer.wrap(incoming).getLong(), reason);
    Runner group = groups.get(transfer.tag());
    if (group == null) {
      early.merge(transfer.tag(), notice, (a, b) -> a.call <= b.call ? a : b);
    } else {
      group.notice(notice);
    }
    listen();
  }

  void tell(Members members, int context, Notice notice) {
    byte[] text = notice.reason.getBytes(UTF_8);
    int length = Math.min(text.length, MAX_BYTES - Long.BYTES);
    byte[] message =
        ByteBuffer.allocate(Long.BYTES + length).putLong(notice.call).put(text, 0, length).array();
    for (int member = 0; member < members.size; member++) {
      if (member != members.own) {
        int to = members.endpointRank(member);
        matcher.startSend(to, CONTEXT, context, message, 0, message.length);
      }
    }
  }
}
