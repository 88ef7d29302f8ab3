package io.fastmessages.sim.programs;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.lanai.ControlProgram;
import io.fastmessages.spelling.Spelling;
import java.lang.reflect.InvocationTargetException;
import java.util.List;

/** Finds the control program that a machine names. */
public final class Programs {
  private static final String KEY = "lanai.program";
  private static final List<String> SHIPPED = List.of("fm", "gm", "vendor");

  private Programs() {}

  /** Returns a new instance, for one LANai. */
  public static ControlProgram create(Machine machine) {
    String name = machine.value(KEY);
    return switch (name) {
      case "fm" -> new FmProgram(machine);
      case "gm" -> new GmProgram(machine);
      case "vendor" -> new VendorProgram(machine);
      default -> load(machine, name);
    };
  }

  private static ControlProgram load(Machine machine, String name) {
    try {
      Class<?> type = Class.forName(name, false, Thread.currentThread().getContextClassLoader());
      if (!ControlProgram.class.isAssignableFrom(type)) {
        throw machine.refuse(KEY, name + " does not implement " + ControlProgram.class.getName());
      }
      var constructor = type.asSubclass(ControlProgram.class).getDeclaredConstructor();
      constructor.trySetAccessible();
      return constructor.newInstance();
    } catch (ClassNotFoundException e) {
      throw machine.refuse(
          KEY,
          "'%s' is not fm, gm, vendor or a class on the class path; the nearest is '%s'"
              .formatted(name, Spelling.nearest(name, SHIPPED)));
    } catch (InvocationTargetException e) {
      throw machine.refuse(KEY, "the constructor of " + name + " threw " + e.getCause());
    } catch (ReflectiveOperationException e) {
      throw machine.refuse(KEY, name + " needs an accessible constructor without arguments");
    } catch (LinkageError e) {
      throw machine.refuse(KEY, name + " cannot be loaded: " + e);
    }
  }
}
