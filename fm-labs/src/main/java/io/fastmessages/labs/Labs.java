package io.fastmessages.labs;

import io.fastmessages.labs.broadcast.BroadcastLab;
import io.fastmessages.labs.credits.CreditsLab;
import io.fastmessages.labs.crossover.CrossoverLab;
import io.fastmessages.labs.lanai.LanaiLab;
import io.fastmessages.labs.layering.LayeringLab;
import io.fastmessages.labs.logp.LogpLab;
import io.fastmessages.labs.pingpong.PingPongLab;
import io.fastmessages.labs.reliable.ReliableLab;
import java.util.List;

/** The course. */
public final class Labs {
  private Labs() {}

  /** Returns the labs in the order in which they are taught. */
  public static List<Lab> all() {
    return List.of(
        PingPongLab.lab(),
        LogpLab.lab(),
        LanaiLab.lab(),
        CrossoverLab.lab(),
        CreditsLab.lab(),
        ReliableLab.lab(),
        BroadcastLab.lab(),
        LayeringLab.lab());
  }

  /**
   * Returns a lab by its name.
   *
   * @throws IllegalArgumentException naming the labs that there are
   */
  public static Lab named(String name) {
    List<Lab> labs = all();
    List<String> names = labs.stream().map(Lab::name).toList();
    if (!names.contains(name)) {
      throw new IllegalArgumentException(
          "no lab '" + name + "'; the labs are " + String.join(", ", names));
    }
    return labs.get(names.indexOf(name));
  }
}
