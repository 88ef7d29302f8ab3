package mpi;

import static mpi.Arguments.data;
import static mpi.Arguments.given;
import static mpi.Datatype.unwrap;

import io.fastmessages.mpi.collective.CollectiveCalls;
import io.fastmessages.mpi.comm.Cartesian;
import io.fastmessages.mpi.comm.Communicator;
import io.fastmessages.mpi.comm.Graph;
import io.fastmessages.mpi.comm.RankGroup;
import io.fastmessages.mpi.error.MpiError;
import org.jspecify.annotations.Nullable;

/**
 * A communicator within one group, with the collective calls. Arguments that count only at the root
 * may be null elsewhere. Displacements count extents of the datatype, from the buffer's offset.
 */
public class Intracomm extends Comm {
  Intracomm(@Nullable Communicator communicator) {
    super(communicator);
  }

  /** Groups the ranks by colour, ordered by key. Null for the colour {@link MPI#UNDEFINED}. */
  public @Nullable Intracomm Split(int colour, int key) {
    try {
      Communicator part =
          engine().split(colour == MPI.UNDEFINED ? RankGroup.UNDEFINED : colour, key);
      return part == null ? null : new Intracomm(part);
    } catch (MpiError e) {
      throw failure("Split", e);
    }
  }

  /** Returns a communicator of the group's ranks, or null to a rank outside it. */
  public @Nullable Intracomm Create(Group group) {
    try {
      Communicator part = engine().create(given(group, "the group").ranks);
      return part == null ? null : new Intracomm(part);
    } catch (MpiError e) {
      throw failure("Create", e);
    }
  }

  /** Lays the ranks out on a grid, last dimension fastest. Null to a rank left over. */
  public @Nullable Cartcomm Create_cart(int[] dims, boolean[] periods, boolean reorder) {
    try {
      Communicator grid = Cartesian.create(engine(), dims, periods);
      return grid == null ? null : new Cartcomm(grid);
    } catch (MpiError e) {
      throw failure("Create_cart", e);
    }
  }

  /** Lays the ranks out on a graph: see {@link GraphParms}. Null to a rank left over. */
  public @Nullable Graphcomm Create_graph(int[] index, int[] edges, boolean reorder) {
    try {
      Communicator graph = Graph.create(engine(), index, edges);
      return graph == null ? null : new Graphcomm(graph);
    } catch (MpiError e) {
      throw failure("Create_graph", e);
    }
  }

  /** Waits until all ranks have called it. */
  public void Barrier() {
    try {
      calls().barrier().run();
    } catch (MpiError e) {
      throw failure("Barrier", e);
    }
  }

  /** Copies the root's items to every rank. */
  public void Bcast(@Nullable Object buf, int offset, int count, Datatype datatype, int root) {
    try {
      SentCounts.broadcast(engine(), data(buf), offset, count, datatype, root);
    } catch (MpiError e) {
      throw failure("Bcast", e);
    }
  }

  /** Collects every rank's items at the root, in the order of the ranks. */
  public void Gather(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root) {
    try {
      calls()
          .gather(
              data(sendbuf),
              sendoffset,
              sendcount,
              unwrap(sendtype),
              data(recvbuf),
              recvoffset,
              recvcount,
              unwrap(recvtype),
              root)
          .run();
    } catch (MpiError e) {
      throw failure("Gather", e);
    }
  }

  /** As {@link #Gather}, with a count and a place for each rank. */
  public void Gatherv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root) {
    try {
      int[] sent = SentCounts.ofGather(engine(), sendcount, sendtype, recvcounts, recvtype, root);
      calls()
          .gatherv(
              data(sendbuf),
              sendoffset,
              sendcount,
              unwrap(sendtype),
              data(recvbuf),
              recvoffset,
              sent,
              rdispls,
              unwrap(recvtype),
              root)
          .run();
    } catch (MpiError e) {
      throw failure("Gatherv", e);
    }
  }

  /** Deals the root's items out, in the order of the ranks. */
  public void Scatter(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root) {
    try {
      calls()
          .scatter(
              data(sendbuf),
              sendoffset,
              sendcount,
              unwrap(sendtype),
              data(recvbuf),
              recvoffset,
              recvcount,
              unwrap(recvtype),
              root)
          .run();
    } catch (MpiError e) {
      throw failure("Scatter", e);
    }
  }

  /** As {@link #Scatter}, with a count and a place for each rank. */
  public void Scatterv(
      @Nullable Object sendbuf,
      int sendoffset,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root) {
    try {
      int sent = SentCounts.ofScatter(engine(), sendcounts, sendtype, recvcount, recvtype, root);
      calls()
          .scatterv(
              data(sendbuf),
              sendoffset,
              sendcounts,
              sdispls,
              unwrap(sendtype),
              data(recvbuf),
              recvoffset,
              sent,
              unwrap(recvtype),
              root)
          .run();
    } catch (MpiError e) {
      throw failure("Scatterv", e);
    }
  }

  /** As {@link #Gather}, with the result at every rank. */
  public void Allgather(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype) {
    try {
      calls()
          .allGather(
              data(sendbuf),
              sendoffset,
              sendcount,
              unwrap(sendtype),
              data(recvbuf),
              recvoffset,
              recvcount,
              unwrap(recvtype))
          .run();
    } catch (MpiError e) {
      throw failure("Allgather", e);
    }
  }

  /** As {@link #Allgather}, with a count and a place for each rank. */
  public void Allgatherv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype) {
    try {
      calls()
          .allGatherv(
              data(sendbuf),
              sendoffset,
              sendcount,
              unwrap(sendtype),
              data(recvbuf),
              recvoffset,
              recvcounts,
              rdispls,
              unwrap(recvtype))
          .run();
    } catch (MpiError e) {
      throw failure("Allgatherv", e);
    }
  }

  /** Sends each rank's block <i>i</i> to rank <i>i</i>. */
  public void Alltoall(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype) {
    try {
      calls()
          .allToAll(
              data(sendbuf),
              sendoffset,
              sendcount,
              unwrap(sendtype),
              data(recvbuf),
              recvoffset,
              recvcount,
              unwrap(recvtype))
          .run();
    } catch (MpiError e) {
      throw failure("Alltoall", e);
    }
  }

  /** As {@link #Alltoall}, with a count and a place for each rank. */
  public void Alltoallv(
      @Nullable Object sendbuf,
      int sendoffset,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype) {
    try {
      calls()
          .allToAllv(
              data(sendbuf),
              sendoffset,
              sendcounts,
              sdispls,
              unwrap(sendtype),
              data(recvbuf),
              recvoffset,
              recvcounts,
              rdispls,
              unwrap(recvtype))
          .run();
    } catch (MpiError e) {
      throw failure("Alltoallv", e);
    }
  }

  /** Combines the ranks' items one by one, with the result at the root. */
  public void Reduce(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op,
      int root) {
    try {
      calls()
          .reduce(
              data(sendbuf),
              sendoffset,
              data(recvbuf),
              recvoffset,
              count,
              unwrap(datatype),
              Op.unwrap(op, datatype),
              root)
          .run();
    } catch (MpiError e) {
      throw failure("Reduce", e);
    }
  }

  /** As {@link #Reduce}, with the result at every rank. */
  public void Allreduce(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op) {
    try {
      calls()
          .allReduce(
              data(sendbuf),
              sendoffset,
              data(recvbuf),
              recvoffset,
              count,
              unwrap(datatype),
              Op.unwrap(op, datatype))
          .run();
    } catch (MpiError e) {
      throw failure("Allreduce", e);
    }
  }

  /** As {@link #Reduce}, with the result dealt out. */
  public void Reduce_scatter(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      Datatype datatype,
      Op op) {
    try {
      calls()
          .reduceScatter(
              data(sendbuf),
              sendoffset,
              data(recvbuf),
              recvoffset,
              recvcounts,
              unwrap(datatype),
              Op.unwrap(op, datatype))
          .run();
    } catch (MpiError e) {
      throw failure("Reduce_scatter", e);
    }
  }

  /** Gives each rank the reduction over the ranks up to and including itself. */
  public void Scan(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op) {
    try {
      calls()
          .scan(
              data(sendbuf),
              sendoffset,
              data(recvbuf),
              recvoffset,
              count,
              unwrap(datatype),
              Op.unwrap(op, datatype))
          .run();
    } catch (MpiError e) {
      throw failure("Scan", e);
    }
  }

  /** Returns a handle of the class that fits the topology. */
  static Intracomm of(Communicator communicator) {
    if (communicator.topology() instanceof Cartesian) {
      return new Cartcomm(communicator);
    }
    return communicator.topology() instanceof Graph
        ? new Graphcomm(communicator)
        : new Intracomm(communicator);
  }

  private CollectiveCalls calls() {
    return engine().collectives();
  }
}
