package io.fastmessages.net.rendezvous;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.fastmessages.shm.JobDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One job's small files in a private directory, used in a way that holds on NFS. A file appears
 * whole, by a rename, and never changes. Readers learn of it from a listing, because a client may
 * remember for a minute that a name it asked for was absent. Nothing is locked.
 */
final class Noticeboard {
  private final Path directory;
  private final String prefix;
  private final Set<String> posted = new HashSet<>();

  Noticeboard(Path directory, String job) throws IOException {
    if (!job.matches("[\\w-]{1,64}")) {
      throw new IllegalArgumentException(
          "a job's name is 1 to 64 letters, digits, '_' or '-', not '" + job + "'");
    }
    this.directory = JobDirectory.prepare(directory).path();
    prefix = "fm-join." + job + ".";
  }

  Path directory() {
    return directory;
  }

  /** Posts a notice for its owner's eyes alone, unless this rank has already. */
  void post(String name, List<String> lines) throws IOException {
    if (posted.add(name)) {
      String draft = name + ".draft";
      posted.add(draft);
      try {
        Files.write(PrivateFile.restrict(JobDirectory.create(file(draft))), lines);
        Files.move(file(draft), file(name), ATOMIC_MOVE);
      } catch (NoSuchFileException e) {
        // An earlier job's rank 0 may just have swept the draft away.
        if (!Files.isDirectory(directory)) {
          throw e;
        }
        posted.remove(name);
        post(name, lines);
      }
    }
  }

  Set<String> names() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.startsWith(prefix))
          .map(name -> name.substring(prefix.length()))
          .collect(Collectors.toSet());
    }
  }

  /** Returns a notice's lines: none if it has been taken down. */
  List<String> read(String name) throws IOException {
    try {
      return Files.readAllLines(file(name));
    } catch (IOException e) {
      // NFS reports a file that another host removed as a stale handle, not as absent.
      if (e instanceof NoSuchFileException || !names().contains(name)) {
        return List.of();
      }
      throw e;
    }
  }

  /** Takes down this rank's notices whose names start so. */
  void withdraw(String start) throws IOException {
    for (String name : new ArrayList<>(posted)) {
      if (name.startsWith(start)) {
        remove(name);
      }
    }
  }

  void remove(String name) throws IOException {
    Files.deleteIfExists(file(name));
    posted.remove(name);
  }

  private Path file(String name) {
    return directory.resolve(prefix + name);
  }
}
