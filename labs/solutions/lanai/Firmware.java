// Lab 3: a LANai control program. README.md has the task.
//   fm run -n 4 --set lanai.program=Firmware Firmware.java gather
//   fm lab check lanai

import io.fastmessages.labs.lanai.LoopProgram;
import io.fastmessages.labs.lanai.Traffic;

/** Runs on each LANai. The host beside it runs {@link #main}. */
public class Firmware extends LoopProgram {
  /** The most arrivals that are served before the send queue gets its turn. */
  private static final int BURST = 8;

  @Override
  protected void run() {
    while (true) {
      readHostCounter();
      // This ends by itself: only the packets seen at the last reading of the counter count.
      while (canSend()) {
        send();
      }
      // Taking the next packet hides the time in which the host engine moves the last one.
      for (int served = 0; served < BURST && canReceive(); served++) {
        receive();
        if (canDeliver()) {
          deliver();
        }
      }
      if (canDeliver()) {
        deliver();
      }
    }
  }

  /** Plays the traffic that is named: pingpong, scatter, gather, crossfire or mixed. */
  public static void main(String[] args) {
    Traffic.run(args);
  }
}
