package io.fastmessages.bench.contender;

import io.fastmessages.bench.Case;
import io.fastmessages.bench.Contender;
import io.fastmessages.bench.Plan;
import io.fastmessages.bench.Platform;
import io.fastmessages.bench.Reception;
import io.fastmessages.bench.mpi.DialectLink;
import io.fastmessages.bench.mpi.MpjExpress;
import io.fastmessages.bench.process.ChildJvm;
import io.fastmessages.bench.process.Scratch;
import io.fastmessages.bench.traffic.Commons;
import io.fastmessages.bench.traffic.Link;
import io.fastmessages.bench.traffic.Team;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A contender in one case at one size: all that a JVM needs to know to play one of its ranks. */
public record Entry(
    Platform platform, Contender contender, Case kind, int bytes, Reception reception) {

  /** Refuses a contender or a case that does not suit the NIC. */
  public Entry {
    Plan.checkEntry(platform, contender, kind);
  }

  /** Starts the other ranks, as threads or as processes, with the calling thread as rank 0. */
  public Team start(Scratch scratch) {
    Path directory = scratch.directory();
    Commons commons = inProcesses() ? Commons.ofProcesses(directory) : Commons.ofThreads();
    Link link = link(directory, commons);
    return new Team(
        link,
        commons,
        kind,
        bytes,
        inProcesses()
            ? rank -> runProcess(scratch, rank)
            : rank -> Team.follow(link, commons, kind, bytes, rank));
  }

  private boolean inProcesses() {
    return platform.nic().startsProcesses();
  }

  private Link link(Path directory, Commons commons) {
    return switch (contender) {
      case FM, FM_TLS ->
          inProcesses()
              ? new ProcessLink(directory.resolve("fm"), platform, reception)
              : new NetworkLink(platform.create(kind.ranks()), reception);
      case FM_OMPI, FM_OMPI_DIRECT, FM_MPJ, FM_MPJ_DIRECT ->
          inProcesses()
              ? DialectLink.ofProcess(contender, directory.resolve("fm"), platform)
              : DialectLink.ofThreads(contender, platform.create(kind.ranks()));
      case MPJ_EXPRESS -> new MpjExpress();
      case AERON ->
          platform.networked() ? new AeronUdpLink(directory, commons) : new AeronLink(directory);
      case AGRONA -> new AgronaLink(commons);
      case BARE -> new BareLink(commons);
      case MPI -> throw new IllegalArgumentException("mpi is a C program; fm bench runs it");
    };
  }

  private void runProcess(Scratch scratch, int rank) {
    Stream<String> own =
        Stream.of(
            "" + rank,
            contender.name(),
            kind.name(),
            "" + bytes,
            reception.name(),
            platform.nic().name());
    ChildJvm.run(scratch, Entry.class, Stream.concat(own, platform.overrides().stream()).toList());
  }

  /** Plays one rank in a process of its own, which ends when rank 0's does. */
  public static void main(String[] args) {
    Path directory = Path.of(args[0]);
    ChildJvm.endWithParent(directory);
    var entry =
        new Entry(
            Platform.of(Platform.Nic.valueOf(args[6]), List.of(args).subList(7, args.length)),
            Contender.valueOf(args[2]),
            Case.valueOf(args[3]),
            Integer.parseInt(args[4]),
            Reception.valueOf(args[5]));
    Commons commons = Commons.ofProcesses(directory);
    try (Link link = entry.link(directory, commons)) {
      Team.follow(link, commons, entry.kind, entry.bytes, Integer.parseInt(args[1]));
    }
  }
}
