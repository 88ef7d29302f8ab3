package io.fastmessages.cli.launch.sharing;

import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.classfile.ClassFile.ACC_VOLATILE;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import io.fastmessages.cli.program.ReachableClasses;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.StackMapTableAttribute;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Moves the static fields of each stateful class into a holder, a subclass of {@link RankStatics}
 * of which each rank has one instance. Asking for that instance initialises the class for the rank,
 * so the code does that wherever the JVM would initialise. No edit changes the stack at a jump
 * target.
 */
public final class StaticsMover {
  static final String HOLDER_SUFFIX = "$$Statics";

  private static final String INITIALISER = "$clinit";
  private static final String INSTANCE = "ofRank";
  private static final ClassDesc BASE = ClassDesc.of(RankStatics.class.getName());

  private final ClassFile context = ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS);
  private final ReachableClasses classes;
  private final List<ClassModel> stateful;

  StaticsMover(ReachableClasses classes, List<ClassModel> stateful) {
    this.classes = classes;
    this.stateful = stateful;
  }

  /** Returns the rewritten classes and the holders, by binary name. */
  Map<String, byte[]> classFiles() {
    Map<String, byte[]> files = new HashMap<>();
    for (ClassModel type : classes.all()) {
      byte[] moved = context.transformClass(type, (out, element) -> rewrite(out, element, type));
      files.put(ReachableClasses.elementName(type.thisClass()), moved);
    }
    for (ClassModel type : stateful) {
      files.put(holderName(type), context.build(holder(type), out -> writeHolder(out, type)));
    }
    return files;
  }

  /** Returns a stack trace as it would be had no field been moved. */
  public static StackTraceElement[] asWritten(StackTraceElement[] frames) {
    return Arrays.stream(frames)
        .filter(frame -> !frame.getClassName().endsWith(HOLDER_SUFFIX))
        .filter(frame -> !frame.getClassName().equals(RankStatics.class.getName()))
        .map(
            frame ->
                frame.getMethodName().equals(INITIALISER)
                    ? new StackTraceElement(
                        frame.getClassName(),
                        CLASS_INIT_NAME,
                        frame.getFileName(),
                        frame.getLineNumber())
                    : frame)
        .toArray(StackTraceElement[]::new);
  }

  private static String holderName(ClassModel type) {
    return ReachableClasses.elementName(type.thisClass()) + HOLDER_SUFFIX;
  }

  private static ClassDesc holder(ClassModel type) {
    return ClassDesc.of(holderName(type));
  }

  private static CodeBuilder loadHolder(CodeBuilder out, ClassModel type) {
    return out.invokestatic(holder(type), INSTANCE, MethodTypeDesc.of(holder(type)));
  }

  /** A class without state of its own leaves initialisation to its nearest ancestor with some. */
  private void initialise(CodeBuilder out, ClassEntry type) {
    classes.lineage(type).stream()
        .filter(stateful::contains)
        .findFirst()
        .ifPresent(nearest -> loadHolder(out, nearest).pop());
  }

  private void rewrite(ClassBuilder out, ClassElement element, ClassModel type) {
    boolean moves = stateful.contains(type);
    switch (element) {
      case FieldModel field when moves && StaticState.isVariable(field) -> {}
      case MethodModel method when moves && StaticState.isInitialiser(method) ->
          out.withMethodBody(
              INITIALISER,
              MTD_void,
              ACC_STATIC | ACC_SYNTHETIC,
              body -> rewriteCode(body, method.code().orElseThrow()));
      case MethodModel method when !StaticState.isInitialiser(method) ->
          out.transformMethod(
              method,
              (builder, part) -> {
                if (part instanceof CodeModel code) {
                  builder.withCode(body -> rewriteBody(body, code, method, type));
                } else {
                  builder.with(part);
                }
              });
      default -> out.with(element);
    }
  }

  /** Initialising in the callee also covers method references and the launcher's call of main. */
  private void rewriteBody(CodeBuilder out, CodeModel code, MethodModel method, ClassModel type) {
    if (method.flags().has(AccessFlag.STATIC) || method.methodName().equalsString(INIT_NAME)) {
      initialise(out, type.thisClass());
    }
    rewriteCode(out, code);
  }

  private void rewriteCode(CodeBuilder out, CodeModel code) {
    code.findAttribute(Attributes.stackMapTable())
        .ifPresent(table -> out.with(StackMapTableAttribute.of(table.entries())));
    for (CodeElement element : code) {
      if (element instanceof FieldInstruction access) {
        movedFrom(access)
            .ifPresentOrElse(owner -> rewriteAccess(out, access, owner), () -> out.with(access));
      } else {
        out.with(element);
      }
      if (element instanceof NewObjectInstruction creation) {
        // Before the constructor's arguments are evaluated.
        initialise(out, creation.className());
      }
    }
  }

  private Optional<ClassModel> movedFrom(FieldInstruction access) {
    for (ClassModel type : classes.lineage(access.owner())) {
      for (FieldModel field : type.fields()) {
        if (field.fieldName().equals(access.name()) && field.fieldType().equals(access.type())) {
          boolean moved = stateful.contains(type) && StaticState.isVariable(field);
          return moved ? Optional.of(type) : Optional.empty();
        }
      }
    }
    return Optional.empty();
  }

  private static void rewriteAccess(CodeBuilder out, FieldInstruction access, ClassModel owner) {
    String name = access.name().stringValue();
    ClassDesc type = access.typeSymbol();
    loadHolder(out, owner);
    if (access.opcode() == Opcode.GETSTATIC) {
      out.getfield(holder(owner), name, type);
    } else if (TypeKind.from(type).slotSize() == 1) {
      out.swap().putfield(holder(owner), name, type);
    } else {
      out.dup_x2().pop().putfield(holder(owner), name, type);
    }
  }

  private void writeHolder(ClassBuilder out, ClassModel type) {
    out.withFlags(ACC_PUBLIC | ACC_SYNTHETIC).withSuperclass(BASE);
    for (FieldModel field : type.fields()) {
      if (StaticState.isVariable(field)) {
        int flags = ACC_PUBLIC | (field.flags().flagsMask() & ACC_VOLATILE);
        out.withField(field.fieldName().stringValue(), field.fieldTypeSymbol(), flags);
      }
    }
    out.withMethodBody(
        INIT_NAME,
        MTD_void,
        ACC_PUBLIC,
        code -> code.aload(0).invokespecial(BASE, INIT_NAME, MTD_void).return_());
    out.withMethodBody(
        INSTANCE,
        MethodTypeDesc.of(holder(type)),
        ACC_PUBLIC | ACC_STATIC,
        code ->
            code.loadConstant(stateful.indexOf(type))
                .ldc(holder(type))
                .invokestatic(BASE, "of", MethodTypeDesc.of(BASE, CD_int, CD_Class))
                .checkcast(holder(type))
                .areturn());
    out.withMethodBody(
        "initialise",
        MTD_void,
        ACC_PUBLIC,
        code -> {
          type.superclass().ifPresent(parent -> initialise(code, parent));
          if (type.methods().stream().anyMatch(StaticState::isInitialiser)) {
            code.invokestatic(type.thisClass().asSymbol(), INITIALISER, MTD_void);
          }
          code.return_();
        });
  }
}
