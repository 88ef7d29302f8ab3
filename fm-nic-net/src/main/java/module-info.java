import org.jspecify.annotations.NullMarked;

/** A NIC between hosts, on Netty over TCP. */
@NullMarked
module io.fastmessages.net {
  requires transitive io.fastmessages;
  requires com.hierynomus.asnone;
  requires io.netty.buffer;
  requires io.netty.codec;
  requires io.netty.common;
  requires io.netty.handler;
  requires io.netty.transport;
  requires jdk.net;
  requires org.slf4j;
  requires static org.jspecify;

  exports io.fastmessages.net;

  provides io.fastmessages.launcher.ClusterProvider with
      io.fastmessages.net.launcher.LaunchedCluster;
}
