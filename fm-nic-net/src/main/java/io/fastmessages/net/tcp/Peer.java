package io.fastmessages.net.tcp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.fastmessages.nic.Departure;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.CorruptedFrameException;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The connections to one rank, and what is known of its life. All of it is under the loop's lock.
 *
 * <p>The higher rank of a pair dials a watch at the start. It stays idle, so the kernel's keepalive
 * always probes it. The lower rank dials the one data connection, when it has something to send or
 * the higher rank asks by dialling a second watch. So two ranks never race to connect.
 */
final class Peer implements FrameDecoder.Listener {
  /** How long the other connections may stay silent, once one has ended, before it is a loss. */
  static final long GRACE_MS = 200;

  private static final int MOST_GRACES = 25;
  private static final long REDIAL_MS = 50;
  private static final int MOST_REDIALS = 200;

  /** When the lower rank stops waiting for the watch and dials, to learn if anybody is there. */
  private static final long ROLL_CALL_MS = 400;

  private static final Departure SEVERED =
      new Departure(
          true, "it closed with messages undelivered, or a corrupt packet broke the connection");

  final int rank;
  final boolean isSelf;

  /** Whether its rank is higher than this one's. */
  final boolean isAbove;

  final Inlet inlet;
  final Outlet outlet;

  private final Switchboard board;
  private final InetSocketAddress address;
  private final List<Link> links = new ArrayList<>(0);
  private final ArrayDeque<ByteBuf> unsent = new ArrayDeque<>(0);
  private @Nullable Link watch;
  private @Nullable Link data;
  private boolean wanted;
  private boolean asked;
  private boolean heard;
  private boolean suspected;
  private int graces;
  private int redials;
  private boolean disconnected;

  /** The kind of this rank's last frame to the peer, or 0 until it is decided. */
  private int farewell;

  private volatile @Nullable Departure departure;

  Peer(Switchboard board, int ownRank, int rank, InetSocketAddress address) {
    this.board = board;
    this.rank = rank;
    this.address = address;
    isSelf = rank == ownRank;
    isAbove = rank > ownRank;
    inlet = new Inlet(board, this);
    outlet = new Outlet(board, this);
  }

  void start() {
    if (isAbove) {
      later(ROLL_CALL_MS, this::callRoll);
    } else if (!isSelf) {
      board.sockets.dial(this, address);
    }
  }

  private void callRoll() {
    if (watch == null) {
      askForData();
    }
  }

  private void later(long delayMs, Runnable action) {
    var _ = board.loop.schedule(action, delayMs, MILLISECONDS);
  }

  @Nullable Departure departure() {
    return departure;
  }

  /** Returns whether nothing more will be written to it or read from it. */
  boolean isDisconnected() {
    return disconnected || isSelf;
  }

  boolean isWatched() {
    return watch != null || isDisconnected();
  }

  /** Returns whether it may yet miss frames that are meant for it. */
  boolean isOwedData() {
    return wanted && !isDisconnected();
  }

  /** Asks for the data connection, and returns whether that is settled one way or the other. */
  boolean connect() {
    if (!isDisconnected()) {
      wanted = true;
      advance();
    }
    return isDisconnected() || (watch != null && data != null);
  }

  /** Sends whole frames. The chunk is not idle until they have gone. */
  void write(Chunk chunk, int from, int to) {
    Link link = openData();
    int rest = link == null ? from : from + link.tryWrite(chunk.view(from, to));
    if (rest < to) {
      write(chunk.buffer.retainedSlice(rest, to - rest));
    }
  }

  private @Nullable Link openData() {
    return wanted && watch != null && farewell == 0 && !disconnected ? data : null;
  }

  private void write(ByteBuf frames) {
    Link link = openData();
    if (link != null) {
      link.write(frames);
    } else if (isSelf) {
      onBytes(frames);
      frames.release();
    } else if (disconnected || farewell != 0) {
      frames.release();
    } else {
      unsent.add(frames);
      connect();
    }
  }

  void writeControl(int kind, int value) {
    write(Unpooled.buffer(Frame.HEAD_BYTES).writeLongLE(Frame.head(kind, 0, value)));
  }

  /** Takes the next step that the connections allow. Data waits for the watch, which guards it. */
  private void advance() {
    if (watch == null || disconnected) {
      return;
    }
    if (!wanted && farewell != 0) {
      watch.write(Unpooled.buffer(1).writeByte(farewell));
      disconnect();
    } else if (data != null) {
      while (!unsent.isEmpty()) {
        data.write(unsent.remove());
      }
      if (farewell == Frame.SEVERED) {
        data.endOutput(); // A peer that has severed too no longer looks at frames.
      }
    } else if (wanted) {
      askForData();
    }
  }

  private void askForData() {
    if (!asked && !disconnected) {
      asked = true;
      board.sockets.dial(this, address);
    }
  }

  /**
   * Sends the last frame. After data, it is for the peer to hang up: a socket that is closed with
   * input unread resets the connection, and drops what it has yet to send.
   */
  void sayFarewell(int kind) {
    if (farewell == 0 && !isDisconnected()) {
      outlet.endBatch();
      if (wanted) {
        writeControl(kind, 0);
      }
      farewell = kind;
      advance();
    }
  }

  void sever(String cause) {
    sayFarewell(Frame.SEVERED);
    depart(new Departure(true, cause));
  }

  void onDialled(Link link) {
    links.add(link);
  }

  void onAdmitted(Link link) {
    if (disconnected || (link.carriesData() && data != null)) {
      link.close();
      return;
    }
    if (!links.contains(link)) {
      links.add(link);
    }
    if (link.carriesData()) {
      data = link;
    } else if (watch == null) {
      watch = link;
    } else if (isAbove) {
      askForData();
    }
    advance();
  }

  void onData(Link link, ByteBuf bytes) {
    board.poller.noteRead(link);
    onBytes(bytes);
  }

  private void onBytes(ByteBuf bytes) {
    heard = true;
    if (departure == null) {
      try {
        inlet.decoder.accept(bytes);
      } catch (CorruptedFrameException e) {
        String offence = " sent a corrupt frame: " + e.getMessage();
        board.sockets.logDrop(address, "rank " + rank + offence);
        end(new Departure(true, "it" + offence));
      }
      board.notePackets(this);
    }
  }

  @Override
  public void onCredit(int bytes) {
    outlet.addCredit(bytes);
  }

  @Override
  public void onFarewell(int kind) {
    end(kind == Frame.CLOSED ? Departure.CLOSED : SEVERED);
  }

  void onEnded(Link link, String trouble) {
    if (!links.remove(link) || disconnected) {
      return;
    }
    if (!link.isAdmitted() && ++redials <= MOST_REDIALS) {
      later(REDIAL_MS, this::redial);
    } else if (links.isEmpty() && watch != null) {
      end(new Departure(true, trouble));
    } else {
      suspect(trouble);
    }
  }

  /** A gate hangs up on a caller that was paused in mid-handshake, or if its lobby is full. */
  private void redial() {
    if (!suspected && !disconnected) {
      board.sockets.dial(this, address);
    }
  }

  /** Once the peer is in, a refusal is about somebody else who gave its rank. */
  void onRefused(String reason) {
    if (watch == null && data == null) {
      end(new Departure(true, reason));
    }
  }

  /** Notes that a connection failed. Another may still bring packets, or a farewell. */
  void suspect(String trouble) {
    if (!suspected && !disconnected) {
      suspected = true;
      awaitSilence(trouble);
    }
  }

  private void awaitSilence(String trouble) {
    heard = false;
    later(
        GRACE_MS,
        () -> {
          if (heard && !disconnected && ++graces < MOST_GRACES) {
            awaitSilence(trouble);
          } else {
            end(new Departure(true, trouble));
          }
        });
  }

  private void end(Departure how) {
    depart(how);
    disconnect();
  }

  private void depart(Departure how) {
    if (departure == null) {
      departure = how;
      board.noteDeparture(this);
    }
  }

  void disconnect() {
    disconnected = true;
    List.copyOf(links).forEach(Link::close);
    unsent.forEach(ByteBuf::release);
    unsent.clear();
  }
}
