package io.fastmessages.endpoint;

import io.fastmessages.nic.Nic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An endpoint's outboxes, made on demand, and the backlog memory that they share. */
final class Outboxes {
  private static final int MIN_CHUNK_BYTES = 1024;

  final Nic nic;
  private final @Nullable Outbox[] byPeer;
  private final List<Outbox> backlogged = new ArrayList<>();
  private final Spares<Chunk> spareChunks = new Spares<>(chunk -> chunk.memory.byteSize());
  private final int chunkBytes;
  private int backloggedCount;

  /** What handlers have put in all backlogs. */
  long replyBytes;

  Outboxes(Nic nic) {
    this.nic = nic;
    byPeer = new Outbox[nic.size()];
    chunkBytes = Math.max(MIN_CHUNK_BYTES, nic.maxPacketBytes() + Chunk.PREFIX_BYTES);
  }

  Outbox of(int peer) {
    Outbox box = existing(peer);
    return box != null ? box : create(peer);
  }

  void checkRank(int peer) {
    Nic.checkRank(peer, byPeer.length);
  }

  private Outbox create(int peer) {
    checkRank(peer);
    Outbox box = new Outbox(this, peer);
    byPeer[peer] = box;
    return box;
  }

  @Nullable Outbox existing(int peer) {
    @Nullable Outbox[] boxes = byPeer;
    return peer >= 0 && peer < boxes.length ? boxes[peer] : null;
  }

  boolean hasBacklog() {
    return backloggedCount > 0;
  }

  /** Sends as much of every backlog as credit allows. */
  void flush() {
    if (hasBacklog()) {
      flushBacklogged();
    }
  }

  /**
   * Flushes for a program that extracts. It may be waiting for a paused peer before it ends the
   * open message that holds the replies up, so only a lack of credit keeps a pause.
   */
  void flushAndResume() {
    flush();
    for (int i = 0; i < backloggedCount; i++) {
      if (!backlogged.get(i).starved) {
        backlogged.get(i).resume();
      }
    }
  }

  private void flushBacklogged() {
    for (int i = backloggedCount - 1; i >= 0; i--) {
      Outbox box = backlogged.get(i);
      box.flush();
      if (!box.hasBacklog()) {
        box.listed = false;
        backlogged.set(i, backlogged.getLast());
        backlogged.removeLast();
        backloggedCount--;
      }
    }
  }

  /** Returns the outboxes that the last flush left with a backlog. */
  List<Outbox> backlogged() {
    return backlogged;
  }

  Chunk takeChunk(Outbox box) {
    if (!box.listed) {
      box.listed = true;
      backlogged.add(box);
      backloggedCount++;
    }
    Chunk chunk = spareChunks.take();
    return chunk != null ? chunk : new Chunk(chunkBytes);
  }

  void recycle(Chunk chunk) {
    chunk.reset();
    spareChunks.giveBack(chunk);
  }

  /** Lets go of the memory, once the endpoint has closed. */
  void free() {
    backlogged.forEach(Outbox::abandon);
    spareChunks.clear();
  }
}
