package io.fastmessages.processes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fastmessages.Endpoint;
import io.fastmessages.JobStatus;
import io.fastmessages.PeerLostException;
import io.fastmessages.Settings;
import io.fastmessages.SharedMemory;
import io.fastmessages.endpoint.NicEndpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests whose ranks meet in a directory: some in this JVM, some in child JVMs. */
abstract class ProcessJob {
  /** A waiter learns of a death within this time. */
  static final Duration NOTICE = Duration.ofSeconds(1);

  static final int RING = 4096;

  @TempDir Path scratch;
  Path directory;
  Settings settings = Settings.defaults().withRingBytes(RING);

  private final Queue<Child> children = new ConcurrentLinkedQueue<>();
  private final Queue<Endpoint> endpoints = new ConcurrentLinkedQueue<>();

  /** An annotation would not pass to the subclasses. */
  @BeforeAll
  static void needLinux() {
    assumeTrue(OS.LINUX.isCurrentOs(), "needs /proc and POSIX signals");
  }

  @BeforeEach
  final void nameDirectory() {
    directory = scratch.resolve("job");
  }

  @AfterEach
  final void endAllRanks() {
    children.forEach(Child::close);
    children.clear();
    endpoints.forEach(endpoint -> ((NicEndpoint) endpoint).crash("the test is over"));
    endpoints.clear();
  }

  final Child start() throws IOException {
    return start(List.of(), Child.lean());
  }

  final Child start(List<String> wrapper, List<String> options) throws IOException {
    var child = new Child(wrapper, options);
    children.add(child);
    return child;
  }

  /** Has a child begin to join. Its next answer comes when the join ends. */
  final Child joining(Child child, int rank, int size) throws IOException {
    child.tell("join", directory, rank, size, settings.ringBytes());
    return child;
  }

  final Future<Numbered> joining(int rank, int size) {
    return inBackground(() -> join(rank, size));
  }

  final Numbered join(int rank, int size) {
    Endpoint endpoint = SharedMemory.join(directory, rank, size, settings);
    endpoints.add(endpoint);
    return new Numbered(endpoint);
  }

  /** Joins a job of two as rank 0, with {@code child} as rank 1. */
  final Numbered pairWith(Child child) throws IOException {
    joining(child, 1, 2);
    Numbered here = join(0, 2);
    child.result();
    return here;
  }

  /** Waits until a rank is in the directory, waiting for the others. */
  final void awaitArrival(int rank) throws IOException, InterruptedException {
    Await.until("rank " + rank + " arrives", () -> hasArrived(rank));
  }

  private boolean hasArrived(int rank) {
    try {
      return SharedMemory.status(directory).state(rank) == JobStatus.State.RUNNING;
    } catch (IllegalArgumentException noJobYet) {
      return false;
    }
  }

  final List<Path> files() throws IOException {
    if (!Files.exists(directory)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.list(directory)) {
      return paths.toList();
    }
  }

  /** Checks that rank 0 here and {@code child} exchange more than a ring's worth each way. */
  static void assertTalk(Numbered here, Child child, int childRank) throws IOException {
    long due = here.received(childRank) + 50;
    child.tell("send", 0, 300, 50);
    child.tell("receive", 0, here.sent(childRank) + 50);
    here.send(childRank, 300, 50);
    here.receive(childRank, due);
    child.result();
    child.result();
    assertThat(here.received(childRank)).isEqualTo(due);
  }

  /** Checks that {@code wait} reports the loss of {@code rank} in good time. */
  static void assertLearns(int rank, long killedNs, ThrowingCallable wait) {
    assertThatExceptionOfType(PeerLostException.class)
        .isThrownBy(wait)
        .satisfies(lost -> assertThat(lost.rank()).isEqualTo(rank));
    assertThat(Await.since(killedNs)).as("time to learn of the death").isLessThan(NOTICE);
  }

  static void waitLong(Numbered rank) {
    rank.endpoint.extractUntil(() -> false, Await.PATIENCE);
  }

  static <T> Future<T> inBackground(Callable<T> work) {
    var task = new FutureTask<>(work);
    Thread.ofPlatform().daemon().start(task);
    return task;
  }
}
