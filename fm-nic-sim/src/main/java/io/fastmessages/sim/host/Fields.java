package io.fastmessages.sim.host;

import io.fastmessages.sim.bus.Buffer;
import io.fastmessages.sim.lanai.Frame;

/** The fields of a {@link Frame} that lies in a host's buffer. */
public final class Fields {
  private Fields() {}

  public static int get(Buffer frame, int field) {
    return Frame.get(frame.memory, frame.offset, field);
  }

  public static void set(Buffer frame, int field, int value) {
    Frame.set(frame.memory, frame.offset, field, value);
  }
}
