package io.fastmessages.cli.program;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells from a program's class files which dialect of MPI it was compiled against. */
public final class DialectDetector {
  private final Program dialect;
  private final Map<String, Set<String>> membersByClass = new HashMap<>();

  private DialectDetector(ClassPath jars) {
    dialect = Program.ofClass("mpi.MPI", jars);
  }

  /** Returns the program with the dialect that has the most of the members that it uses, if any. */
  public static Program withItsDialect(Program program) {
    List<MemberRefEntry> uses = usesOfMpi(program);
    Dialect best = program.dialect();
    if (uses.isEmpty()) {
      // A program that reaches MPI only by reflection shows its dialect by the jar it brings.
      return best == null ? program.withDialect(ofOwnJar(program)) : program;
    }
    long most = best == null ? 0 : new DialectDetector(best.jars()).countKnown(uses);
    for (Dialect dialect : Dialect.values()) {
      long known = most == uses.size() ? 0 : new DialectDetector(dialect.jars()).countKnown(uses);
      if (known > most) {
        best = dialect;
        most = known;
      }
    }
    return program.withDialect(best);
  }

  private static @Nullable Dialect ofOwnJar(Program program) {
    if (program.resource("mpi/MPI.class") == null) {
      return null;
    }
    return program.resource("mpi/Cartcomm.class") == null ? Dialect.OPENMPI : Dialect.MPJ;
  }

  private static List<MemberRefEntry> usesOfMpi(Program program) {
    List<MemberRefEntry> uses = new ArrayList<>();
    try {
      ReachableClasses classes =
          ReachableClasses.nearest(program.mainCandidates(), program, DialectDetector::isMpi);
      for (ClassModel type : classes.all()) {
        for (PoolEntry entry : type.constantPool()) {
          if (entry instanceof MemberRefEntry member
              && isMpi(ReachableClasses.elementName(member.owner()))) {
            uses.add(member);
          }
        }
      }
    } catch (IllegalArgumentException _) {
      // A malformed class fails only the rank that uses it.
    }
    return uses;
  }

  private static boolean isMpi(String name) {
    return name.startsWith("mpi.") && (Dialect.OPENMPI.has(name) || Dialect.MPJ.has(name));
  }

  private long countKnown(List<MemberRefEntry> uses) {
    return uses.stream()
        .filter(
            use ->
                members(ReachableClasses.elementName(use.owner()))
                    .contains(use.name().stringValue() + use.type()))
        .count();
  }

  /** Returns the names and descriptors of a class's fields and methods, inherited ones too. */
  private Set<String> members(String className) {
    Set<String> members = membersByClass.get(className);
    if (members != null) {
      return members;
    }
    Set<String> found = new HashSet<>();
    byte[] classFile = className.startsWith("java.") ? null : dialect.classFile(className);
    if (classFile != null) {
      ClassModel type = ClassFile.of().parse(classFile);
      type.fields()
          .forEach(field -> found.add(field.fieldName().stringValue() + field.fieldType()));
      type.methods()
          .forEach(each -> found.add(each.methodName().stringValue() + each.methodType()));
      type.superclass()
          .ifPresent(parent -> found.addAll(members(ReachableClasses.elementName(parent))));
    }
    membersByClass.put(className, found);
    return found;
  }
}
