package io.fastmessages.cli.launch.sharing;

import io.fastmessages.cli.program.ReachableClasses;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.reflect.AccessFlag;

/** Tells the classes that ranks could tell apart by their static fields or their initialiser. */
final class StaticState {
  private static final String ASSERTION_FLAG = "$assertionsDisabled";

  private StaticState() {}

  /** Constants, assertion flags, switch maps and immutable enums do not count as state. */
  static boolean isIn(ClassModel type, ReachableClasses classes) {
    if (isSwitchMap(type)) {
      return false;
    }
    boolean isEnum = type.flags().has(AccessFlag.ENUM);
    for (FieldModel field : type.fields()) {
      boolean isStatic = field.flags().has(AccessFlag.STATIC);
      if (isStatic ? isVariable(field) && !isCompilers(field) : isEnum && !isImmutable(field)) {
        return true;
      }
    }
    for (MethodModel method : type.methods()) {
      boolean buildsConstant = isEnum && method.methodName().equalsString(ConstantDescs.INIT_NAME);
      if ((isInitialiser(method) || buildsConstant)
          && !ReachableClasses.code(method).stream().allMatch(e -> isInert(e, type, classes))) {
        return true;
      }
    }
    return false;
  }

  static boolean isInitialiser(MethodModel method) {
    return method.methodName().equalsString(ConstantDescs.CLASS_INIT_NAME);
  }

  /** Returns whether a field is static and no compile-time constant. */
  static boolean isVariable(FieldModel field) {
    return field.flags().has(AccessFlag.STATIC)
        && !(field.flags().has(AccessFlag.FINAL) && hasConstantValue(field));
  }

  static boolean hasConstantValue(FieldModel field) {
    return field.findAttribute(Attributes.constantValue()).isPresent();
  }

  private static boolean isSwitchMap(ClassModel type) {
    return type.flags().has(AccessFlag.SYNTHETIC)
        && !type.fields().isEmpty()
        && type.fields().stream()
            .allMatch(field -> field.fieldName().stringValue().startsWith("$SwitchMap$"));
  }

  private static boolean isCompilers(FieldModel field) {
    return field.flags().has(AccessFlag.ENUM)
        || (field.flags().has(AccessFlag.SYNTHETIC)
            && (field.fieldName().equalsString("$VALUES")
                || field.fieldName().equalsString(ASSERTION_FLAG)));
  }

  private static boolean isImmutable(FieldModel field) {
    return field.flags().has(AccessFlag.FINAL)
        && (field.fieldTypeSymbol().isPrimitive()
            || field.fieldTypeSymbol().equals(ConstantDescs.CD_String));
  }

  /** Returns whether a step of initialisation neither reads nor changes anything outside. */
  private static boolean isInert(CodeElement element, ClassModel type, ReachableClasses classes) {
    return switch (element) {
      case FieldInstruction access -> access.owner().equals(type.thisClass());
      case InvokeInstruction call ->
          switch (call.name().stringValue()) {
            case "desiredAssertionStatus" -> call.owner().matches(ConstantDescs.CD_Class);
            case "$values", ConstantDescs.INIT_NAME -> isEnum(call.owner(), classes);
            default -> false;
          };
      case InvokeDynamicInstruction _ -> false;
      default -> true;
    };
  }

  private static boolean isEnum(ClassEntry type, ReachableClasses classes) {
    return type.matches(ConstantDescs.CD_Enum)
        || classes.lineage(type).stream().anyMatch(own -> own.flags().has(AccessFlag.ENUM));
  }
}
