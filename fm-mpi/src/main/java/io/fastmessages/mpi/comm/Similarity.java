package io.fastmessages.mpi.comm;

/** How alike two groups or communicators are, from most to least. */
public enum Similarity {
  /** The same communicator, or groups with the same members in the same order. */
  IDENT,
  /** Different communicators with the same members in the same order. */
  CONGRUENT,
  /** The same members in another order. */
  SIMILAR,
  /** Different members. */
  UNEQUAL;

  static Similarity of(Communicator one, Communicator other) {
    if (one.isInter() != other.isInter()) {
      return UNEQUAL;
    }
    if (one.equals(other)) {
      return IDENT;
    }
    Similarity own = one.group().compare(other.group());
    Similarity far = one.isInter() ? one.remoteGroup().compare(other.remoteGroup()) : own;
    Similarity worse = own.compareTo(far) > 0 ? own : far;
    return worse == IDENT ? CONGRUENT : worse;
  }
}
