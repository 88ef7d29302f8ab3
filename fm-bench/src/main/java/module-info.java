import org.jspecify.annotations.NullMarked;

/**
 * Benchmarks of Fast Messages and its rivals, and their reports. It serves the fm command and has
 * no API.
 */
@NullMarked
module io.fastmessages.bench {
  requires transitive io.fastmessages;
  requires transitive io.fastmessages.sim;
  requires HdrHistogram;
  requires com.google.gson;
  requires io.fastmessages.architectures;
  requires io.fastmessages.layers;
  requires io.fastmessages.mpi;
  requires io.fastmessages.net;
  requires jdk.management;
  requires org.apache.commons.csv;
  requires static io.aeron.all;
  requires static jmh.core;
  requires static org.jspecify;

  exports io.fastmessages.bench to
      io.fastmessages.cli;
  exports io.fastmessages.bench.page to
      io.fastmessages.cli;
  exports io.fastmessages.bench.process to
      io.fastmessages.cli;
  exports io.fastmessages.bench.report to
      io.fastmessages.cli;
  exports io.fastmessages.bench.result to
      io.fastmessages.cli;
  exports io.fastmessages.bench.run to
      io.fastmessages.cli;
  exports io.fastmessages.bench.study to
      io.fastmessages.cli;

  opens io.fastmessages.bench to
      com.google.gson;
  opens io.fastmessages.bench.page to
      com.google.gson;
  opens io.fastmessages.bench.report to
      com.google.gson;
  opens io.fastmessages.bench.result to
      com.google.gson;
  opens io.fastmessages.bench.run to
      com.google.gson;
}
