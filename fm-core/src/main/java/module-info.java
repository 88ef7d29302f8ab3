import org.jspecify.annotations.NullMarked;

/** Fast Messages: the API, the NIC interface and the shared-memory NIC. */
@NullMarked
module io.fastmessages {
  requires static org.jspecify;

  exports io.fastmessages;
  exports io.fastmessages.job;
  exports io.fastmessages.nic;
  exports io.fastmessages.launcher to
      io.fastmessages.bench,
      io.fastmessages.cli,
      io.fastmessages.mpi,
      io.fastmessages.net;
  exports io.fastmessages.spelling to
      io.fastmessages.mpi,
      io.fastmessages.sim;
  exports io.fastmessages.shm to
      io.fastmessages.net;

  uses io.fastmessages.launcher.ClusterProvider;
}
