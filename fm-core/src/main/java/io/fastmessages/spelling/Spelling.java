package io.fastmessages.spelling;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;

/** Finds what a misspelt key was meant to be. It lives here because fm-core has no dependencies. */
public final class Spelling {
  private Spelling() {}

  /** Returns the first of the candidates that takes the fewest edits to reach from {@code word}. */
  public static String nearest(String word, Collection<String> candidates) {
    return Collections.min(candidates, Comparator.comparingInt(other -> edits(word, other)));
  }

  private static int edits(String from, String to) {
    int[] row = new int[to.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replace = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
