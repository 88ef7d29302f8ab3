package io.fastmessages.endpoint;

import io.fastmessages.Handler;
import io.fastmessages.MessageStream;
import io.fastmessages.StreamHandler;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The stream handler that puts a long message together for a {@link Handler}. */
final class Assembly implements StreamHandler {
  private final Receiver receiver;
  private final Spares<Assembly> idle;
  private final StreamHandler whenComplete = this::complete;
  private final Runnable whenAborted = this::retire;
  private MemorySegment staging = MemorySegment.NULL;
  private @Nullable Handler handler;

  Assembly(Receiver receiver, Spares<Assembly> idle) {
    this.receiver = receiver;
    this.idle = idle;
  }

  long stagingBytes() {
    return staging.byteSize();
  }

  StreamHandler on(Handler handler) {
    this.handler = handler;
    return this;
  }

  @Override
  public void handle(MessageStream stream) {
    long length = stream.length();
    if (staging.byteSize() < length) {
      // Half as much again, so that slowly growing messages do not allocate each time.
      staging = Arena.ofAuto().allocate(Math.max(length, staging.byteSize() * 3 / 2), 64);
    }
    stream.onAbort(whenAborted);
    stream.receive(staging, 0, length, whenComplete);
  }

  private void complete(MessageStream stream) {
    retire();
    if (handler != null) {
      receiver.run(handler, stream.source(), staging, 0, stream.length());
    }
  }

  private void retire() {
    idle.giveBack(this);
  }
}
