package io.fastmessages.cli.launch.sharing;

import static org.assertj.core.api.Assertions.assertThat;

import io.fastmessages.cli.program.ClassPath;
import io.fastmessages.cli.program.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedCodeTest {
  @TempDir Path directory;

  @Test
  void programsWithoutStaticStateAreSharedAsTheyAre() throws IOException {
    forEach(
        """
        static final int N = 3; static final String S = "s"; void f() { IO.println(S + N); }
        void f(int x) { assert x > 0; synchronized (this) { System.exit(x); } }
        enum E { A(1), B(2) {}; final int n; E(int n) { this.n = n; } } E e = E.A;
        enum E { A } int f(Thread.State s) { switch (s) { case NEW: return 1; } return 0; }
        record R(int x) {} Runnable r = () -> new Thread(() -> new R(1).hashCode()).start();
        """,
        (program, name) -> assertThat(SharedCode.of(program, name, false)).isPresent());
  }

  @Test
  void staticStateIsSharedOnlyByMovingIt() throws IOException {
    forEach(
        """
        static int count;
        static final int[] TABLE = {1};
        static { IO.println(); }
        static class Far { static Object state; } Object f() { return new Far[0][0]; }
        """,
        (program, name) -> {
          assertThat(SharedCode.of(program, name, false)).isEmpty();
          assertThat(SharedCode.of(program, name, true).map(SharedCode::holders)).contains(1);
        });
  }

  @Test
  void whateverCouldShowTheSharingPreventsIt() throws IOException {
    forEach(
        """
        static synchronized void f() {}
        static class L {} void f() { synchronized (L.class) {} }
        void f() { synchronized (getClass()) {} }
        enum E { A } void f() { synchronized (E.A) {} }
        enum E { A; synchronized void f() {} }
        Object f() throws Exception { return Class.forName("X"); }
        Object f() { return getClass().getDeclaredFields(); }
        Object f() { return Thread.currentThread().getContextClassLoader(); }
        Object f() { return ServiceLoader.load(Runnable.class); }
        Object f() { return java.lang.invoke.MethodHandles.lookup(); }
        Object f() throws Exception { return new java.io.ObjectInputStream(System.in); }
        interface I { int[] A = {1}; }
        enum E { A; int count; }
        enum E { A; final int[] counts = {0}; }
        enum E { A; static int count; }
        enum E { A; E() { IO.println(); } }
        enum E { A { int count; } }
        Object f() { return List.of(1).parallelStream(); }
        Object f() { return java.util.stream.IntStream.of(1).parallel(); }
        Object f() { return ForkJoinPool.commonPool(); }
        Object f() { return CompletableFuture.runAsync(() -> {}); }
        void f() { new ConcurrentHashMap<String, String>().forEachKey(1, key -> {}); }
        Object f() { return Thread.ofVirtual().inheritInheritableThreadLocals(false); }
        Object f() { return new Thread(null, null, "t", 0, false); }
        Object f() { return java.lang.ref.Cleaner.create(); }
        void f() { System.setOut(System.err); }
        native void f();
        static class X extends Error { public String getMessage() { return ""; } }
        """,
        (program, name) -> assertThat(SharedCode.of(program, name, true)).as(name).isEmpty());
  }

  /** Makes each line the members of a main class, which is named after the line's number. */
  private void forEach(String cases, BiConsumer<Program, String> check) throws IOException {
    var source = new StringBuilder("import java.util.*; import java.util.concurrent.*;\n");
    List<String> lines = cases.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      source.append("class Line%d { void main() {} %s }\n".formatted(i + 1, lines.get(i)));
    }
    Path file = Files.writeString(directory.resolve("Cases.java"), source);
    Program program = Program.ofSource(file, new ClassPath(List.of()), null, null);
    assertThat(program.mainCandidates()).hasSameSizeAs(lines);
    program.mainCandidates().forEach(name -> check.accept(program, name));
  }
}
