package io.fastmessages.bench.corner;

import io.fastmessages.Endpoint;
import io.fastmessages.Network;
import io.fastmessages.SharedMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A network of threads on which every rank but 0 repeats its part until JMH is done. */
final class Followers {
  private final Network network;
  private final List<Thread> threads = new ArrayList<>();
  private volatile boolean over;

  /** Starts the ranks. Each sets itself up on its own thread, and repeats what that returns. */
  Followers(int ranks, Function<Endpoint, Runnable> setUp) {
    network = SharedMemory.create(ranks);
    for (int rank = 1; rank < ranks; rank++) {
      Endpoint endpoint = network.endpoint(rank);
      threads.add(Thread.ofPlatform().daemon().start(() -> follow(endpoint, setUp)));
    }
  }

  private void follow(Endpoint endpoint, Function<Endpoint, Runnable> setUp) {
    try {
      Runnable part = setUp.apply(endpoint);
      while (!over) {
        part.run();
      }
    } catch (RuntimeException e) {
      if (!over) {
        network.close(); // So that rank 0 fails too, and does not wait.
        throw e;
      }
    }
  }

  /** Returns rank 0, which is for JMH's thread. */
  Endpoint leader() {
    return network.endpoint(0);
  }

  void stop() throws InterruptedException {
    over = true;
    network.close();
    for (Thread thread : threads) {
      thread.join();
    }
  }
}
