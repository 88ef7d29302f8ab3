package io.fastmessages.cli.program;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;

/** The program's own classes that its main class names, directly or not, by internal name. */
public record ReachableClasses(Map<String, ClassModel> byName) {
  /** Reading more would delay the start of a large program that is unlikely to be shareable. */
  public static final int MAX_CLASSES = 500;

  /** Returns the classes, or nothing if there are too many. */
  public static Optional<ReachableClasses> from(String mainClass, Program program) {
    return Optional.of(nearest(List.of(mainClass), program, _ -> false))
        .filter(classes -> classes.byName.size() <= MAX_CLASSES);
  }

  /** Returns the classes nearest to the roots: one more than {@link #MAX_CLASSES} at most. */
  static ReachableClasses nearest(List<String> roots, Program program, Predicate<String> leftOut) {
    Map<String, ClassModel> found = new LinkedHashMap<>();
    Set<String> seen = new HashSet<>(roots);
    Queue<String> waiting = new ArrayDeque<>(roots);
    while (!waiting.isEmpty() && found.size() <= MAX_CLASSES) {
      String name = waiting.remove();
      byte[] classFile =
          SharedClasses.find(name).isPresent() || leftOut.test(name)
              ? null
              : program.classFile(name);
      if (classFile != null) {
        ClassModel type = ClassFile.of().parse(classFile);
        found.put(name.replace('.', '/'), type);
        for (PoolEntry entry : type.constantPool()) {
          if (entry instanceof ClassEntry named && seen.add(elementName(named))) {
            waiting.add(elementName(named));
          }
        }
      }
    }
    return new ReachableClasses(found);
  }

  /** Returns the binary name of a class or of an array's elements. */
  public static String elementName(ClassEntry type) {
    String name = type.asInternalName().replace('/', '.');
    if (!name.startsWith("[")) {
      return name;
    }
    return name.endsWith(";")
        ? name.substring(name.lastIndexOf('[') + 2, name.length() - 1)
        : Object.class.getName();
  }

  /** Returns a method's code, which is empty if it is abstract or native. */
  public static List<CodeElement> code(MethodModel method) {
    return method.code().map(code -> code.elementList()).orElse(List.of());
  }

  /** Returns the classes, the nearest first. */
  public Collection<ClassModel> all() {
    return byName.values();
  }

  /** Returns a class and its superclasses, as far as they are the program's own. */
  public List<ClassModel> lineage(ClassEntry start) {
    List<ClassModel> lineage = new ArrayList<>();
    ClassModel type = byName.get(start.asInternalName());
    while (type != null && !lineage.contains(type)) {
      lineage.add(type);
      type = type.superclass().map(parent -> byName.get(parent.asInternalName())).orElse(null);
    }
    return lineage;
  }
}
