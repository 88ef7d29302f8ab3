package io.fastmessages.sim.host;

import io.fastmessages.nic.Departure;
import io.fastmessages.sim.engine.Event;
import io.fastmessages.sim.engine.EventQueue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who is still in the job. FM had no way to leave one, so this is the job's launcher speaking and
 * not traffic on the modelled network. A rank is gone once it has left and its last packet has
 * landed. Only the ranks that it had refused, and the last rank of all, are told.
 */
final class Roster {
  private final EventQueue events;
  private final List<Member> members = new ArrayList<>();
  private int present;
  private boolean ended;

  final class Member {
    final Protocol protocol;
    private final List<Protocol> watchers = new ArrayList<>();
    private @Nullable Departure departure;
    private boolean announced;
    private boolean gone;
    private long inFlight;

    private Member(Protocol protocol) {
      this.protocol = protocol;
    }

    boolean hasLeft() {
      return departure != null;
    }

    long inFlight() {
      return inFlight;
    }

    void watch(Protocol watcher) {
      watchers.add(watcher);
    }

    void packetSent() {
      inFlight++;
    }

    void packetsLanded(int packets) {
      inFlight -= packets;
      settle();
    }

    void leave(Departure how, long time) {
      departure = how;
      protocol.resumeAll();
      if (how.lost() && !ended) {
        members.forEach(other -> other.protocol.losses.lose(protocol.rank, how));
      }
      if (time > events.now()) {
        events.schedule(Event.of(this::announce), time, protocol.rank);
      } else {
        announce();
      }
    }

    private void announce() {
      announced = true;
      settle();
    }

    private void settle() {
      if (!announced || inFlight > 0 || gone) {
        return;
      }
      gone = true;
      watchers.forEach(watcher -> watcher.losses.peerGone(protocol.rank));
      if (--present == 1) {
        members.stream().filter(member -> !member.gone).forEach(last -> last.protocol.signal());
      }
    }

    boolean isLast() {
      return present == 1 && !gone && members.size() > 1;
    }
  }

  Roster(EventQueue events) {
    this.events = events;
  }

  void end() {
    ended = true;
  }

  Member join(Protocol protocol) {
    var member = new Member(protocol);
    members.add(member);
    present++;
    return member;
  }

  Member member(int rank) {
    return members.get(rank);
  }

  /** Returns how a rank left, once others can know. */
  @Nullable Departure departure(int rank) {
    if (present == members.size()) {
      return null;
    }
    Member member = members.get(rank);
    return member.gone ? member.departure : null;
  }
}
