package io.fastmessages.cli.launch;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a program starts: a static or instance {@code main}, with or without arguments. */
public record MainMethod(Class<?> type, Method method) {
  /** Returns the main method of the first class that has one, and initialises no class. */
  public static MainMethod find(List<String> classNames, ClassLoader loader) {
    for (String name : classNames) {
      try {
        Class<?> type = loader.loadClass(name);
        Method method = find(type, String[].class);
        method = method == null ? find(type) : method;
        if (method != null) {
          return new MainMethod(type, method);
        }
      } catch (ClassNotFoundException e) {
        throw new IllegalArgumentException(
            "no class " + name + " on the class path; give -cp PATH, or a file ending in .java", e);
      } catch (LinkageError e) {
        throw new IllegalArgumentException("cannot load class " + name + ": " + e, e);
      }
    }
    throw new IllegalArgumentException("no main method in " + String.join(" or ", classNames));
  }

  private static @Nullable Method find(Class<?> type, Class<?>... parameters) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      try {
        return ifLaunchable(owner.getDeclaredMethod("main", parameters));
      } catch (NoSuchMethodException _) {
        // It may be inherited.
      }
    }
    try {
      return ifLaunchable(type.getMethod("main", parameters));
    } catch (NoSuchMethodException _) {
      return null;
    }
  }

  private static @Nullable Method ifLaunchable(Method method) {
    boolean hidden = Modifier.isPrivate(method.getModifiers());
    return hidden || method.getReturnType() != void.class ? null : method;
  }

  /** Runs the program and throws what it throws. */
  public void invoke(List<String> arguments) throws Throwable {
    try {
      Class.forName(type.getName(), true, type.getClassLoader());
      Object receiver = null;
      if (!Modifier.isStatic(method.getModifiers())) {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        receiver = constructor.newInstance();
      }
      method.setAccessible(true);
      if (method.getParameterCount() == 0) {
        method.invoke(receiver);
      } else {
        method.invoke(receiver, (Object) arguments.toArray(new String[0]));
      }
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
