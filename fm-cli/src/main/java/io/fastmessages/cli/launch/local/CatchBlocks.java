package io.fastmessages.cli.launch.local;

import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.StoreInstruction;
import java.util.BitSet;
import java.util.Optional;

/**
 * The {@code catch} and {@code finally} blocks of a method. A real exit runs none of them, so each
 * gets a check in front that throws again once its rank has ended. The hidden block that ends a
 * {@code synchronized} statement gets none, because it must release its monitor.
 */
final class CatchBlocks {
  /** The bytes from a block's start within which its store, load and monitorexit lie. */
  private static final int MONITOR_RELEASE_BYTES = 8;

  private final CodeAttribute code;
  private final BitSet starts = new BitSet();

  CatchBlocks(CodeAttribute code) {
    this.code = code;
    for (ExceptionCatch entry : code.exceptionHandlers()) {
      starts.set(code.labelToBci(entry.handler()));
    }
    if (starts.isEmpty()) {
      return;
    }
    int offset = 0;
    for (CodeElement element : code) {
      if (element instanceof Instruction instruction) {
        if (!(instruction instanceof StoreInstruction)) {
          starts.clear(offset);
        }
        if (instruction.opcode() == Opcode.MONITOREXIT) {
          int block = starts.previousSetBit(offset);
          if (block >= 0 && offset - block <= MONITOR_RELEASE_BYTES) {
            starts.clear(block);
          }
        }
        offset += instruction.sizeInBytes();
      }
    }
  }

  /** Returns whether a block that needs the check starts at this offset in the bytecode. */
  boolean startsAt(int offset) {
    return starts.get(offset);
  }

  /**
   * Compilers let a {@code finally} block guard its own first instruction, which cannot throw. The
   * check can, and would loop, so such a range is cut short at the block's start.
   */
  Optional<ExceptionCatch> adjust(ExceptionCatch entry) {
    int block = code.labelToBci(entry.handler());
    int from = code.labelToBci(entry.tryStart());
    if (!startsAt(block) || block < from || block >= code.labelToBci(entry.tryEnd())) {
      return Optional.of(entry);
    }
    return from == block
        ? Optional.empty()
        : Optional.of(
            ExceptionCatch.of(
                entry.handler(), entry.tryStart(), entry.handler(), entry.catchType()));
  }
}
