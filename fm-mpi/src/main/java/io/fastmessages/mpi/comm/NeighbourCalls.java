package io.fastmessages.mpi.comm;

import io.fastmessages.layers.match.Matcher;
import io.fastmessages.layers.match.Transfer;
import io.fastmessages.mpi.Session;
import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import io.fastmessages.mpi.p2p.Channel;
import io.fastmessages.mpi.p2p.Request;
import io.fastmessages.mpi.type.Datatype;
import io.fastmessages.mpi.type.Memory;
import io.fastmessages.mpi.type.Region;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One collective along the edges of a communicator's topology: a message on each edge.
 *
 * <p>Messages between two ranks keep their order, so calls need no numbers, and parallel edges of a
 * graph pair up in order. On a grid the tag is the direction of travel, because in a periodic
 * dimension of one or two ranks both neighbours are the same rank.
 */
public final class NeighbourCalls {
  /** A buffer's blocks, one for each neighbour. */
  public static final class Blocks {
    private final @Nullable Object buffer;
    private final Datatype type;
    private final IntFunction<Place> places;

    private record Place(int count, long displacement) {}

    private Blocks(@Nullable Object buffer, Datatype type, IntFunction<Place> places) {
      this.buffer = buffer;
      this.type = type;
      this.places = places;
    }

    /** The same items for every neighbour. */
    public static Blocks shared(@Nullable Object buffer, int count, Datatype type) {
      return new Blocks(buffer, type, _ -> new Place(count, 0));
    }

    /** Equal blocks in a row. */
    public static Blocks even(@Nullable Object buffer, int count, Datatype type) {
      return new Blocks(buffer, type, i -> new Place(count, (long) i * count));
    }

    /** Blocks with counts and displacements in items. */
    public static Blocks varying(
        @Nullable Object buffer,
        int @Nullable [] counts,
        int @Nullable [] displacements,
        Datatype type) {
      return new Blocks(
          buffer,
          type,
          i ->
              new Place(
                  entry(counts, i, "the array of counts"),
                  entry(displacements, i, "the array of displacements")));
    }

    private static int entry(int @Nullable [] given, int i, String what) {
      int[] values = Arguments.given(given, what);
      Arguments.atLeast(values.length, i + 1L, what);
      return values[i];
    }

    /** Checks the blocks, and returns them as the matcher takes them. */
    private Piece[] pieces(int[] ranks, boolean receiving) {
      Piece[] pieces = new Piece[ranks.length];
      long room = type.plainBytes(buffer);
      Object whole = buffer instanceof Buffer && room >= 0 ? Memory.segment(buffer) : buffer;
      for (int i = 0; i < ranks.length; i++) {
        Place place = ranks[i] == Channel.PROC_NULL ? new Place(0, 0) : places.apply(i);
        long at = place.displacement * type.extent();
        long length = type.length(place.count);
        pieces[i] =
            whole != null && at >= 0 && at + length <= room
                ? new Piece(whole, at, length)
                : Piece.of(
                    receiving
                        ? Region.toReceiveAt(buffer, 0, at, place.count, type)
                        : Region.toSendAt(buffer, 0, at, place.count, type));
      }
      return pieces;
    }
  }

  private record Piece(Object data, long offset, long length) {
    static Piece of(Region region) {
      MemorySegment contiguous = region.contiguous();
      return new Piece(contiguous == null ? region : contiguous, 0, region.length());
    }
  }

  private final Request request;
  private int unfinished = 1; // Held until all transfers have started.
  private @Nullable RuntimeException failure;

  private NeighbourCalls(Communicator comm) {
    request = Request.pending(comm.owner.session, () -> "the neighbours in " + comm);
  }

  /** Starts to send a block to each destination and to receive one from each source. */
  public static Request start(Communicator comm, Blocks send, Blocks receive) {
    int[] sources = neighbours(comm, true);
    boolean grid = comm.topology() instanceof Cartesian;
    int[] destinations = grid ? sources : neighbours(comm, false);
    Piece[] into = receive.pieces(sources, true);
    Piece[] from = send.pieces(destinations, false);
    int context = Context.SECOND_COLLECTIVE.of(comm.channel().context() / Context.PER_ID);
    Session session = comm.owner.session;
    Matcher matcher = session.matcher();
    session.enter();
    try {
      NeighbourCalls call = new NeighbourCalls(comm);
      for (int i = 0; i < sources.length; i++) {
        if (sources[i] != Channel.PROC_NULL) {
          int peer = comm.group().worldRank(sources[i]);
          call.follow(
              matcher.startReceive(
                  peer, context, grid ? i ^ 1 : 0, into[i].data, into[i].offset, into[i].length),
              sources[i]);
        }
      }
      for (int i = 0; i < destinations.length; i++) {
        if (destinations[i] != Channel.PROC_NULL) {
          int peer = comm.group().worldRank(destinations[i]);
          call.follow(
              matcher.startSend(
                  peer, context, grid ? i : 0, from[i].data, from[i].offset, from[i].length),
              destinations[i]);
        }
      }
      call.finishOne();
      return call.request;
    } catch (RuntimeException e) {
      throw Session.translate(e);
    } finally {
      session.leave();
    }
  }

  private static int[] neighbours(Communicator comm, boolean incoming) {
    return switch (comm.topology()) {
      case Cartesian grid -> {
        int[] ranks = new int[2 * grid.dims().length];
        for (int i = 0; i < ranks.length; i += 2) {
          Cartesian.Shift shift = grid.shift(comm.rank(), i / 2, 1);
          ranks[i] = shift.source();
          ranks[i + 1] = shift.destination();
        }
        yield ranks;
      }
      case Graph graph -> graph.neighbours(comm.rank());
      case DistributedGraph graph -> incoming ? graph.sources() : graph.destinations();
      case null -> throw new MpiError(ErrorClass.TOPOLOGY, comm + " has no topology");
    };
  }

  private void follow(Transfer transfer, int neighbour) {
    unfinished++;
    transfer.onDone(
        done -> {
          if (done.failure() != null) {
            failure = done.failure();
          } else if (done.truncated()) {
            failure =
                new MpiError(
                    ErrorClass.TRUNCATE,
                    "neighbour %d sent %d bytes, but its block has room for %d"
                        .formatted(neighbour, done.messageBytes(), done.bytes()));
          }
          finishOne();
        });
  }

  private void finishOne() {
    if (--unfinished == 0) {
      request.end(failure);
    }
  }
}
