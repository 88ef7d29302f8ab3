package io.fastmessages.net.rendezvous;

import io.fastmessages.JoinException;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets the ranks of a job exchange a few lines of text through a directory that they share.
 *
 * <p>Every process draws a random token. Rank 0 posts a call under its token, and everybody answers
 * each call in sight with a {@link Card}. Rank 0 reads only answers to its own call, and posts a
 * summary that names their tokens; a rank believes only a summary that names its own. So whatever
 * an earlier job left behind is inert, whatever the hosts' clocks say.
 */
public final class Meeting implements AutoCloseable {
  private static final String CALL = "call.";
  private static final String SUMMARY = "summary.";
  private static final String REFUSAL = "refusal.";

  /** Stands for the call in a card that only shows a rank to be waiting. */
  private static final String NO_CALL = "none";

  private static final long REFUSAL_STAYS_NS = 3_000_000_000L;
  private static final long REFUSAL_POLL_NS = 10_000_000;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Noticeboard board;
  private final Deadline deadline;
  private final int rank;
  private final int size;
  private final List<String> terms;
  private final String token = newToken();
  private final Set<String> leftovers;
  private String call = NO_CALL;
  private Set<String> members = Set.of();
  private int round;

  /**
   * Prepares to meet.
   *
   * @param terms what all ranks must agree on, each a name and a value, as in "size 4"
   */
  public Meeting(
      Path directory, String job, int rank, int size, Deadline deadline, List<String> terms)
      throws IOException {
    this.deadline = deadline;
    board = new Noticeboard(directory, job);
    leftovers = board.names();
    this.rank = rank;
    this.size = size;
    this.terms = terms;
  }

  /** Returns 16 random hex digits. */
  public static String newToken() {
    return HexFormat.of().toHexDigits(RANDOM.nextLong());
  }

  /** Returns a random name that the ranks share after the first exchange. */
  public String id() {
    return call;
  }

  /** Gives one line to all ranks, and returns theirs in the order of their ranks. */
  public List<String> exchange(String line) throws IOException {
    List<String> card = new ArrayList<>(List.of(line));
    card.addAll(terms);
    List<String> summary = rank == 0 ? lead(card) : follow(card);
    round++;
    return summary.stream().map(entry -> entry.substring(entry.indexOf(' ') + 1)).toList();
  }

  private List<String> lead(List<String> card) throws IOException {
    call = token;
    board.post(CALL + call, List.of());
    Map<Card, List<String>> read = new HashMap<>();
    try {
      while (true) {
        Set<String> names = answer(card);
        Map<Integer, String> summary = collect(names, read);
        if (summary.size() == size) {
          List<String> lines = List.copyOf(summary.values());
          members = Set.copyOf(lines.stream().map(it -> it.substring(0, token.length())).toList());
          board.post(SUMMARY + call + "." + round, lines);
          return lines;
        }
        if (!deadline.pause()) {
          throw deadline.passed(where(), peer -> peer == 0 || summary.containsKey(peer));
        }
      }
    } catch (JoinException e) {
      refuse(String.valueOf(e.getMessage()));
      throw e;
    }
  }

  /** Returns the summary's lines so far, by rank. */
  private Map<Integer, String> collect(Set<String> names, Map<Card, List<String>> read)
      throws IOException {
    Map<Integer, String> summary = new TreeMap<>();
    for (Card card : answers(names)) {
      if (card.round() != round) {
        continue;
      }
      List<String> lines = read.containsKey(card) ? read.get(card) : board.read(card.name());
      if (lines.isEmpty()) {
        continue;
      }
      read.put(card, lines);
      checkTerms(card.rank(), lines.subList(1, lines.size()));
      boolean rival = card.rank() == 0 && !card.token().equals(token);
      if (summary.put(card.rank(), card.token() + " " + lines.getFirst()) != null || rival) {
        throw new JoinException(
            "rank %d is taken twice %s: each rank joins once, and each job needs its own directory"
                .formatted(card.rank(), where()));
      }
    }
    if (!tokens(names).containsAll(members)) {
      throw new JoinException("a rank gave up while the job " + where() + " was being set up");
    }
    return summary;
  }

  private void checkTerms(int peer, List<String> theirs) {
    for (int i = 0; i < terms.size(); i++) {
      String their = i < theirs.size() ? theirs.get(i) : "none";
      if (!their.equals(terms.get(i))) {
        throw new JoinException(
            "the job %s has %s, but rank %d has %s".formatted(where(), terms.get(i), peer, their));
      }
    }
  }

  /** Tells those that answered why there is no job, and gives them time to read it. */
  private void refuse(String reason) throws IOException {
    board.remove(CALL + call);
    board.withdraw(Card.PREFIX);
    Set<String> told = tokens(board.names());
    board.post(REFUSAL + call, List.of(String.join(" ", told), reason));
    long startNs = System.nanoTime();
    while (tokens(board.names()).stream().anyMatch(told::contains)
        && System.nanoTime() - startNs < REFUSAL_STAYS_NS) {
      LockSupport.parkNanos(REFUSAL_POLL_NS);
    }
  }

  private List<String> follow(List<String> card) throws IOException {
    while (true) {
      Set<String> names = answer(card);
      for (String name : names) {
        if (name.startsWith(SUMMARY) && name.endsWith("." + round) && !leftovers.contains(name)) {
          List<String> lines = board.read(name);
          if (lines.size() == size && lines.get(rank).startsWith(token + " ")) {
            call = lines.getFirst().substring(0, token.length());
            return lines;
          }
        }
      }
      if (round > 0 && !names.contains(SUMMARY + call + ".0")) {
        throw new JoinException("rank 0 gave up while the job " + where() + " was being set up");
      }
      if (!deadline.pause()) {
        Set<Integer> present = present(names);
        throw deadline.passed(where(), peer -> peer == rank || present.contains(peer));
      }
    }
  }

  /** Posts this round's card, heeds a refusal, and returns the names on the board. */
  private Set<String> answer(List<String> card) throws IOException {
    board.post(new Card(call, round, rank, token).name(), card);
    Set<String> names = board.names();
    for (String name : names) {
      if (round == 0 && name.matches("call\\.\\w+")) {
        board.post(new Card(name.substring(CALL.length()), 0, rank, token).name(), card);
      } else if (name.matches("refusal\\.\\w+") && !leftovers.contains(name)) {
        List<String> lines = board.read(name);
        if (lines.size() > 1 && lines.getFirst().contains(token)) {
          throw new JoinException(String.join(" ", lines.subList(1, lines.size())));
        }
      }
    }
    return names;
  }

  /** Returns the ranks that seem to be there. Only rank 0 can be sure which cards are fresh. */
  private Set<Integer> present(Set<String> names) {
    Set<Integer> present = new HashSet<>();
    for (Card card : Card.among(names)) {
      boolean fresh = !leftovers.contains(card.name());
      if (card.round() == round && (fresh || (card.rank() != 0 && card.call().equals(NO_CALL)))) {
        present.add(card.rank());
      }
    }
    if (names.stream().anyMatch(name -> name.startsWith(CALL))) {
      present.add(0);
    }
    // A rank 0 that lives would have summed up by now if nobody else were missing.
    if (present.size() == size) {
      present.remove(0);
    }
    return present;
  }

  private List<Card> answers(Set<String> names) {
    return Card.among(names).stream().filter(card -> card.call().equals(call)).toList();
  }

  private Set<String> tokens(Set<String> names) {
    return Set.copyOf(answers(names).stream().map(Card::token).toList());
  }

  private String where() {
    return "in " + board.directory();
  }

  /**
   * Ends a meeting that went well. Rank 0 waits until all have read the last summary, which they
   * show by taking their cards down, and then clears away what earlier jobs left.
   */
  public void adjourn() throws IOException {
    board.withdraw(Card.PREFIX);
    if (rank == 0) {
      board.remove(CALL + call);
      Set<String> names;
      do {
        names = board.names();
      } while (tokens(names).stream().anyMatch(members::contains) && deadline.pause());
      for (String name : leftovers) {
        board.remove(name);
      }
    }
  }

  /** Removes this rank's files. */
  @Override
  public void close() throws IOException {
    board.withdraw("");
  }
}
