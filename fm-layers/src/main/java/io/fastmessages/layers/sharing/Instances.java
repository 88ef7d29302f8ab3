package io.fastmessages.layers.sharing;

import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one instance of a layer that each owner, such as an endpoint, has. Neither is kept alive from
 * here: the owner must hold its instance, as an endpoint does through the handlers.
 */
public final class Instances<K, V> {
  private final Map<K, WeakReference<V>> known = Collections.synchronizedMap(new WeakHashMap<>());

  /** Returns the owner's instance, if it has one. */
  public @Nullable V find(K owner) {
    WeakReference<V> reference = known.get(owner);
    return reference == null ? null : reference.get();
  }

  /** Returns the owner's instance, made on the first call. Other owners do not wait for that. */
  public V of(K owner, Function<K, V> maker) {
    synchronized (owner) {
      V instance = find(owner);
      if (instance == null) {
        instance = maker.apply(owner);
        known.put(owner, new WeakReference<>(instance));
      }
      return instance;
    }
  }
}
