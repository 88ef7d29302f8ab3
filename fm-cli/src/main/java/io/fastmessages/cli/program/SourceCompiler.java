package io.fastmessages.cli.program;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Compiles a source file in memory, with the freedoms that {@code java File.java} allows. */
public final class SourceCompiler {
  /** Inline concatenation, because every rank would link each dynamic call site again. */
  private static final List<String> OPTIONS =
      List.of("-proc:none", "-g", "-Xprefer:source", "-Xdiags:verbose", "-XDstringConcat=inline");

  private SourceCompiler() {}

  /**
   * Returns the class files of one source file by binary name. Its neighbours are not read.
   *
   * @throws CompileException with the compiler's messages
   */
  public static Map<String, byte[]> classFilesOf(Path file, ClassPath classPath) {
    return compile(SourceFile.read(file), classPath, false).classFiles();
  }

  static Compiled compile(SourceFile source, ClassPath classPath) {
    try {
      return compile(source, classPath, true);
    } catch (CompileException e) {
      // A compact source file's class is named after the file, which may be "Hello (1).java".
      SourceFile renamed = source.withClassName();
      if (renamed.equals(source)) {
        throw e;
      }
      return compile(renamed, classPath, true);
    }
  }

  private static Compiled compile(SourceFile source, ClassPath classPath, boolean inTree) {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      throw new IllegalArgumentException("running a source file needs a JDK, not a bare runtime");
    }
    Map<String, byte[]> classFiles = new TreeMap<>();
    var messages = new StringWriter();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath.entries());
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      var tree = new SourceTree();
      var output = new InMemoryOutput(files, classFiles, tree);
      var task =
          (JavacTask)
              javac.getTask(messages, output, null, OPTIONS, null, List.of(new Input(source)));
      var parsed = new ParsedFiles(source.path(), inTree ? files : null, tree);
      task.addTaskListener(parsed);
      if (!task.call()) {
        var failure = new CompileException(messages.toString().stripTrailing());
        if (parsed.count > 1) {
          return compileAlone(source, classPath, failure);
        }
        throw failure;
      }
      if (parsed.topLevelClasses.isEmpty()) {
        throw new IllegalArgumentException(source.path() + " declares no class and no main method");
      }
      return new Compiled(parsed.topLevelClasses, classFiles, tree);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot compile " + source.path() + ": " + e, e);
    }
  }

  /** An unrelated neighbour, such as a Status.java, may have hidden an imported class. */
  private static Compiled compileAlone(
      SourceFile source, ClassPath classPath, CompileException failureInTree) {
    try {
      return compile(source, classPath, false);
    } catch (CompileException _) {
      throw failureInTree;
    }
  }

  private static final class Input extends SimpleJavaFileObject {
    private final SourceFile source;

    Input(SourceFile source) {
      super(source.path().resolveSibling(source.name()).toUri(), Kind.SOURCE);
      this.source = source;
    }

    @Override
    public String getName() {
      return source.path().toString();
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return source.text();
    }

    /** A public class may have another name than its file. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }
  }

  /** Notes the first file's classes, and finds the root of the source tree from its package. */
  private static final class ParsedFiles implements TaskListener {
    final List<String> topLevelClasses = new ArrayList<>();
    int count;
    private final Path first;
    private final @Nullable StandardJavaFileManager files;
    private final SourceTree tree;

    ParsedFiles(Path first, @Nullable StandardJavaFileManager files, SourceTree tree) {
      this.first = first;
      this.files = files;
      this.tree = tree;
    }

    @Override
    public void started(TaskEvent event) {
      if (event.getKind() == TaskEvent.Kind.PARSE && count > 0) {
        tree.note(Path.of(event.getSourceFile().toUri()));
      }
    }

    @Override
    public void finished(TaskEvent event) {
      if (event.getKind() != TaskEvent.Kind.PARSE || count++ > 0) {
        return;
      }
      CompilationUnitTree unit = event.getCompilationUnit();
      String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
      for (Tree declaration : unit.getTypeDecls()) {
        if (declaration instanceof ClassTree type) {
          topLevelClasses.add(prefix + type.getSimpleName());
        }
      }
      Path file = first.toAbsolutePath().normalize();
      String inTree = prefix.replace('.', '/') + file.getFileName();
      if (files != null && file.endsWith(inTree)) {
        int depth = Path.of(inTree).getNameCount();
        useSourceTree(files, file.resolve("../".repeat(depth)).normalize());
      }
    }

    private static void useSourceTree(StandardJavaFileManager files, Path root) {
      try {
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(root));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static final class InMemoryOutput
      extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private final Map<String, byte[]> classFiles;
    private final SourceTree tree;

    InMemoryOutput(StandardJavaFileManager files, Map<String, byte[]> classFiles, SourceTree tree) {
      super(files);
      this.classFiles = classFiles;
      this.tree = tree;
    }

    @Override
    public Iterable<JavaFileObject> list(
        Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
        throws IOException {
      if (location == StandardLocation.SOURCE_PATH) {
        for (Path root : fileManager.getLocationAsPaths(location)) {
          tree.note(root.resolve(packageName.replace('.', '/')));
        }
      }
      return super.list(location, packageName, kinds, recurse);
    }

    /** A program runs on the class path, even if its source tree is a module's. */
    @Override
    public @Nullable JavaFileObject getJavaFileForInput(
        Location location, String className, JavaFileObject.Kind kind) throws IOException {
      return location == StandardLocation.SOURCE_PATH && className.equals("module-info")
          ? null
          : super.getJavaFileForInput(location, className, kind);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(sibling.toUri(), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              classFiles.put(className, toByteArray());
            }
          };
        }
      };
    }
  }
}
