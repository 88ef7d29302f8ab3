package io.fastmessages.cli.launch.sharing;

import io.fastmessages.cli.program.Program;
import io.fastmessages.cli.program.ReachableClasses;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.reflect.AccessFlag;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a program that serves every rank, so that it is loaded and compiled only once.
 *
 * @param classFiles what replaces or adds to the program's class files, by binary name
 * @param holders how many classes of {@link RankStatics} there are among them
 */
public record SharedCode(Map<String, byte[]> classFiles, int holders) {
  /**
   * Returns the copy, or nothing if ranks could notice that they share it.
   *
   * @param moveStatics whether static fields may move into each rank's storage, which is slower
   */
  public static Optional<SharedCode> of(Program program, String mainClass, boolean moveStatics) {
    try {
      return ReachableClasses.from(mainClass, program)
          .filter(classes -> !SharingHazards.areIn(classes))
          .flatMap(classes -> of(classes, mainClass, moveStatics));
    } catch (IllegalArgumentException _) {
      // A malformed class fails only the rank that uses it, and a method may have no room to grow.
      return Optional.empty();
    }
  }

  private static Optional<SharedCode> of(
      ReachableClasses classes, String mainClass, boolean moveStatics) {
    List<ClassModel> stateful =
        classes.all().stream().filter(type -> StaticState.isIn(type, classes)).toList();
    if (stateful.isEmpty()) {
      return Optional.of(new SharedCode(Map.of(), 0));
    }
    if (!moveStatics
        || !stateful.stream().allMatch(SharedCode::isMovable)
        || !declaresMain(classes.byName().get(mainClass.replace('.', '/')))) {
      return Optional.empty();
    }
    return Optional.of(
        new SharedCode(new StaticsMover(classes, stateful).classFiles(), stateful.size()));
  }

  private static boolean isMovable(ClassModel type) {
    for (FieldModel field : type.fields()) {
      if (StaticState.isVariable(field) && StaticState.hasConstantValue(field)) {
        return false;
      }
    }
    return !type.flags().has(AccessFlag.ENUM) && !type.flags().has(AccessFlag.INTERFACE);
  }

  /** Calling an inherited static main would not initialise the main class. */
  private static boolean declaresMain(@Nullable ClassModel type) {
    return type != null
        && type.methods().stream().anyMatch(method -> method.methodName().equalsString("main"));
  }
}
