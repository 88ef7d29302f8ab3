package io.fastmessages.bench;

/** One run of JMH or of the MPI program: one contender, case and message size. */
public record Trial(
    Platform platform,
    Contender contender,
    Case kind,
    int bytes,
    Reception reception,
    Effort effort) {
  /** Names the trial for a progress bar or an error. */
  public String label() {
    return contender + " " + kind + " " + bytes + " B";
  }
}
