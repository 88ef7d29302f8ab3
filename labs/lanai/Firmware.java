// Lab 3: a LANai control program. README.md has the task.
//   fm run -n 4 --set lanai.program=Firmware Firmware.java gather
//   fm lab check lanai

import io.fastmessages.labs.lanai.LoopProgram;
import io.fastmessages.labs.lanai.Traffic;

/** Runs on each LANai. The host beside it runs {@link #main}. */
public class Firmware extends LoopProgram {
  @Override
  protected void run() {
    while (true) {
      readHostCounter();
      if (canSend()) {
        send();
      }
      // Task 1: take a packet from the link, if one has come.
      // Task 1: pass a packet on to the host, if one is ready to go.
    }
  }

  /** Plays the traffic that is named: pingpong, scatter, gather, crossfire or mixed. */
  public static void main(String[] args) {
    Traffic.run(args);
  }
}
