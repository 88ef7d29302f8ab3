package io.fastmessages.cli.launch.local;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodBuilder;
import java.lang.classfile.MethodElement;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.attribute.StackMapTableAttribute;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites one method so that what it asks of "the process" goes to {@link ProcessCalls}. No edit
 * changes the types on the stack at a jump target, so the method keeps its stack map and no other
 * class has to be read.
 */
final class Rewriter implements CodeTransform {
  private static final ClassDesc CALLS = ClassDesc.of(ProcessCalls.class.getName());
  private static final ClassDesc THREAD = ClassDesc.of(Thread.class.getName());
  private static final MethodTypeDesc TAKES_THROWABLE =
      MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_Throwable);

  /** Each has a static namesake in {@link ProcessCalls} that takes any receiver first. */
  private static final Set<String> REDIRECTED =
      Set.of(
          "Ljava/lang/System;exit",
          "Ljava/lang/Runtime;exit",
          "Ljava/lang/Runtime;halt",
          "Ljava/lang/Runtime;addShutdownHook",
          "Ljava/lang/Thread;ofPlatform",
          "Ljava/lang/IO;readln");

  private static final MethodHandleDesc THREAD_FACTORY =
      MethodHandleDesc.ofConstructor(THREAD, ClassDesc.of(Runnable.class.getName()));

  private final CodeAttribute code;
  private final CatchBlocks catchBlocks;
  private int offset;
  private int threadsAwaitingConstructor;

  private Rewriter(CodeAttribute code) {
    this.code = code;
    catchBlocks = new CatchBlocks(code);
  }

  /** Returns a class file with all its methods rewritten. */
  static byte[] rewrite(byte[] classFile) {
    ClassFile context = ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS);
    try {
      return context.transformClass(
          context.parse(classFile), ClassTransform.transformingMethods(Rewriter::rewrite));
    } catch (IllegalArgumentException e) {
      throw new ClassFormatError(e.getMessage());
    }
  }

  private static void rewrite(MethodBuilder method, MethodElement element) {
    if (element instanceof CodeAttribute code) {
      method.transformCode(code, new Rewriter(code));
    } else {
      method.with(element);
    }
  }

  @Override
  public void atStart(CodeBuilder out) {
    Optional<StackMapTableAttribute> frames = code.findAttribute(Attributes.stackMapTable());
    frames.ifPresent(table -> out.with(StackMapTableAttribute.of(table.entries())));
  }

  @Override
  public void accept(CodeBuilder out, CodeElement element) {
    switch (element) {
      case ExceptionCatch entry -> catchBlocks.adjust(entry).ifPresent(out::with);
      case Instruction instruction -> {
        if (catchBlocks.startsAt(offset)) {
          out.dup().invokestatic(CALLS, "caught", TAKES_THROWABLE);
        }
        offset += instruction.sizeInBytes();
        rewriteInstruction(out, instruction);
      }
      default -> out.with(element);
    }
  }

  private void rewriteInstruction(CodeBuilder out, Instruction instruction) {
    switch (instruction) {
      case NewObjectInstruction creation when creation.className().matches(THREAD) -> {
        threadsAwaitingConstructor++;
        out.with(creation);
      }
      case InvokeInstruction call -> rewriteCall(out, call);
      case InvokeDynamicInstruction site -> rewriteMethodReferences(out, site);
      default -> out.with(instruction);
    }
  }

  private void rewriteCall(CodeBuilder out, InvokeInstruction call) {
    ClassDesc owner = call.owner().asSymbol();
    String name = call.name().stringValue();
    if (REDIRECTED.contains(owner.descriptorString() + name)) {
      MethodTypeDesc type = call.typeSymbol();
      boolean hasReceiver = call.opcode() != Opcode.INVOKESTATIC;
      out.invokestatic(CALLS, name, hasReceiver ? type.insertParameterTypes(0, owner) : type);
      return;
    }
    out.with(call);
    if (owner.equals(THREAD) && name.equals(ConstantDescs.INIT_NAME)) {
      if (threadsAwaitingConstructor > 0) {
        threadsAwaitingConstructor--;
        out.dup();
      } else {
        // With no "new" before it, this is super(...) in a subclass of Thread.
        out.aload(0);
      }
      out.invokestatic(CALLS, "created", MethodTypeDesc.of(ConstantDescs.CD_void, THREAD));
    }
  }

  private static void rewriteMethodReferences(CodeBuilder out, InvokeDynamicInstruction site) {
    List<ConstantDesc> original = site.bootstrapArgs();
    ConstantDesc[] arguments = original.toArray(new ConstantDesc[0]);
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof DirectMethodHandleDesc target) {
        String name = replacement(target);
        if (name != null) {
          arguments[i] =
              MethodHandleDesc.ofMethod(
                  DirectMethodHandleDesc.Kind.STATIC, CALLS, name, target.invocationType());
        }
      }
    }
    if (original.equals(List.of(arguments))) {
      out.with(site);
    } else {
      out.invokedynamic(
          DynamicCallSiteDesc.of(
              site.bootstrapMethod(), site.name().stringValue(), site.typeSymbol(), arguments));
    }
  }

  private static @Nullable String replacement(DirectMethodHandleDesc target) {
    if (target.equals(THREAD_FACTORY)) {
      return "newThread";
    }
    String name = target.methodName();
    return REDIRECTED.contains(target.owner().descriptorString() + name) ? name : null;
  }
}
