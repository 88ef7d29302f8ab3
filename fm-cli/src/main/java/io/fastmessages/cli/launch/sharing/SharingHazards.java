package io.fastmessages.cli.launch.sharing;

import io.fastmessages.cli.program.ReachableClasses;
import io.fastmessages.cli.program.SharedClasses;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodHandleEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.MonitorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodHandleInfo;
import java.lang.reflect.AccessFlag;
import java.util.List;
import java.util.Set;

/**
 * Finds what would let ranks notice that they share one copy of the code: a lock that they would
 * have in common, a way to classes and fields that the constant pools do not show, or a thread that
 * runs a rank's code without descending from its main thread. What is not known to be safe counts.
 */
final class SharingHazards {
  private static final Set<String> SAFE_PACKAGES =
      words(
          """
          java.io java.lang java.lang.foreign java.lang.runtime java.math java.nio java.nio.charset
          java.nio.file java.text java.time java.time.format java.time.temporal java.util
          java.util.concurrent java.util.concurrent.atomic java.util.concurrent.locks
          java.util.function java.util.random java.util.regex java.util.stream java.util.zip mpi
          """);

  private static final Set<String> SAFE_CLASSES =
      words(
          """
          java.lang.invoke.LambdaMetafactory java.lang.invoke.StringConcatFactory
          java.security.MessageDigest
          """);

  /** Beginnings of names. The library's entries load control programs by name. */
  private static final Set<String> UNSAFE_CLASSES =
      words(
          """
          java.io.ObjectInput java.io.ObjectOutput java.io.ObjectStream java.lang.ClassLoader
          java.lang.Module java.lang.Package java.lang.StackWalker java.lang.ThreadGroup
          java.lang.foreign.Linker java.util.ResourceBundle java.util.ServiceLoader
          java.util.concurrent.Completion java.util.concurrent.Completable
          java.util.concurrent.CountedCompleter java.util.concurrent.ForkJoin
          java.util.concurrent.Recursive java.util.concurrent.SubmissionPublisher
          java.util.stream.StreamSupport
          io.fastmessages.bench. io.fastmessages.sim.Machine io.fastmessages.sim.Myrinet
          """);

  private static final Set<String> UNSAFE_MEMBERS =
      words(
          """
          enumerate getAllStackTraces getContextClassLoader getProperties getStackTrace
          inheritInheritableThreadLocals newWorkStealingPool parallel parallelPrefix parallelSetAll
          parallelSort parallelStream setContextClassLoader setDefault
          setDefaultUncaughtExceptionHandler setErr setIn setOut setProperties
          """);

  private static final Set<String> SAFE_MEMBERS_OF_CLASS =
      words("cast desiredAssertionStatus getName getSimpleName isInstance");

  /** The command's own thread calls these to report a failure. */
  private static final Set<String> REPORTING_METHODS =
      words("getCause getLocalizedMessage getMessage printStackTrace toString");

  private final ReachableClasses classes;
  private boolean locks;
  private boolean holdsCommonObject;

  private SharingHazards(ReachableClasses classes) {
    this.classes = classes;
  }

  static boolean areIn(ReachableClasses classes) {
    var search = new SharingHazards(classes);
    return classes.all().stream().anyMatch(search::isUnsafe)
        || (search.locks && search.holdsCommonObject);
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }

  private boolean isUnsafe(ClassModel type) {
    holdsCommonObject |= type.flags().has(AccessFlag.ENUM);
    for (PoolEntry entry : type.constantPool()) {
      if (entry instanceof MemberRefEntry member && isUnsafe(member)) {
        return true;
      }
      if (entry instanceof MethodHandleEntry handle
          && (handle.kind() == MethodHandleInfo.REF_getStatic
              || handle.kind() == MethodHandleInfo.REF_putStatic)) {
        return true;
      }
    }
    return type.methods().stream().anyMatch(method -> isUnsafe(method, type));
  }

  private boolean isUnsafe(MemberRefEntry member) {
    String owner = ReachableClasses.elementName(member.owner());
    String name = member.name().stringValue();
    String descriptor = member.type().stringValue();
    holdsCommonObject |= descriptor.endsWith(")Ljava/lang/Class;");
    if (UNSAFE_MEMBERS.contains(name)) {
      return true;
    }
    // The bulk operations, which take a threshold first, run on the common pool.
    if (descriptor.startsWith("(JLjava/util/function/")) {
      return true;
    }
    if (classes.byName().containsKey(owner.replace('.', '/'))) {
      return false;
    }
    return switch (owner) {
      case "java.lang.Class" -> !SAFE_MEMBERS_OF_CLASS.contains(name);
      // The constructor that can leave out inheritable thread locals.
      case "java.lang.Thread" -> descriptor.endsWith("JZ)V");
      default -> !isKnown(owner) || UNSAFE_CLASSES.stream().anyMatch(owner::startsWith);
    };
  }

  private boolean isUnsafe(MethodModel method, ClassModel type) {
    String name = method.methodName().stringValue();
    boolean isSynchronized = method.flags().has(AccessFlag.SYNCHRONIZED);
    locks |= isSynchronized && type.flags().has(AccessFlag.ENUM);
    boolean justLoadedClass = false;
    for (CodeElement element : ReachableClasses.code(method)) {
      locks |= element instanceof MonitorInstruction;
      holdsCommonObject |=
          justLoadedClass
              && !(element instanceof InvokeInstruction call
                  && call.name().equalsString("desiredAssertionStatus"));
      justLoadedClass =
          element instanceof ConstantInstruction load && load.constantValue() instanceof ClassDesc;
    }
    return (isSynchronized && method.flags().has(AccessFlag.STATIC))
        || method.flags().has(AccessFlag.NATIVE)
        || (name.equals("finalize") && method.methodType().equalsString("()V"))
        || (REPORTING_METHODS.contains(name) && isThrowable(type));
  }

  private static boolean isKnown(String owner) {
    return SharedClasses.inLibrary(owner)
        || SAFE_CLASSES.contains(owner)
        || SAFE_PACKAGES.contains(owner.substring(0, Math.max(0, owner.lastIndexOf('.'))));
  }

  private boolean isThrowable(ClassModel type) {
    List<ClassModel> lineage = classes.lineage(type.thisClass());
    return lineage.isEmpty()
        || lineage
            .getLast()
            .superclass()
            .map(ReachableClasses::elementName)
            .map(parent -> parent.equals("mpi.MPIException") ? Exception.class.getName() : parent)
            .flatMap(SharedClasses::find)
            .filter(Throwable.class::isAssignableFrom)
            .isPresent();
  }
}
