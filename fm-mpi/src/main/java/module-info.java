import org.jspecify.annotations.NullMarked;

/** The MPI engine. Programs use it through one of the two dialects. */
@NullMarked
@SuppressWarnings("module") // The dialects are built later.
module io.fastmessages.mpi {
  requires transitive io.fastmessages.layers;
  requires static org.jspecify;

  exports io.fastmessages.mpi;
  exports io.fastmessages.mpi.collective to
      io.fastmessages.mpi.openmpi,
      io.fastmessages.mpi.mpj;
  exports io.fastmessages.mpi.comm to
      io.fastmessages.mpi.openmpi,
      io.fastmessages.mpi.mpj;
  exports io.fastmessages.mpi.error;
  exports io.fastmessages.mpi.type to
      io.fastmessages.mpi.openmpi,
      io.fastmessages.mpi.mpj,
      io.fastmessages.bench;
  exports io.fastmessages.mpi.p2p to
      io.fastmessages.mpi.openmpi,
      io.fastmessages.mpi.mpj,
      io.fastmessages.bench;
}
