package io.fastmessages.mpi.type;

import io.fastmessages.mpi.error.ErrorClass;
import io.fastmessages.mpi.error.MpiError;
import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An MPI datatype. Sizes, bounds and extents are in bytes, and an object counts as one byte. The
 * predefined types never change, so all ranks share them.
 */
public final class Datatype {
  public static final Datatype BYTE = basic("BYTE", Basic.BYTE);
  public static final Datatype CHAR = basic("CHAR", Basic.CHAR);
  public static final Datatype SHORT = basic("SHORT", Basic.SHORT);
  public static final Datatype BOOLEAN = basic("BOOLEAN", Basic.BOOLEAN);
  public static final Datatype INT = basic("INT", Basic.INT);
  public static final Datatype LONG = basic("LONG", Basic.LONG);
  public static final Datatype FLOAT = basic("FLOAT", Basic.FLOAT);
  public static final Datatype DOUBLE = basic("DOUBLE", Basic.DOUBLE);
  public static final Datatype OBJECT = basic("OBJECT", Basic.OBJECT);
  public static final Datatype PACKED = basic("PACKED", Basic.BYTE);
  public static final Datatype SHORT2 = pair("SHORT2", Basic.SHORT, Basic.SHORT);
  public static final Datatype INT2 = pair("INT2", Basic.INT, Basic.INT);
  public static final Datatype LONG2 = pair("LONG2", Basic.LONG, Basic.LONG);
  public static final Datatype FLOAT2 = pair("FLOAT2", Basic.FLOAT, Basic.FLOAT);
  public static final Datatype DOUBLE2 = pair("DOUBLE2", Basic.DOUBLE, Basic.DOUBLE);
  public static final Datatype SHORT_INT = pair("SHORT_INT", Basic.SHORT, Basic.INT);
  public static final Datatype LONG_INT = pair("LONG_INT", Basic.LONG, Basic.INT);
  public static final Datatype FLOAT_INT = pair("FLOAT_INT", Basic.FLOAT, Basic.INT);
  public static final Datatype DOUBLE_INT = pair("DOUBLE_INT", Basic.DOUBLE, Basic.INT);
  public static final Datatype FLOAT_COMPLEX = pair("FLOAT_COMPLEX", Basic.FLOAT, Basic.FLOAT);
  public static final Datatype DOUBLE_COMPLEX = pair("DOUBLE_COMPLEX", Basic.DOUBLE, Basic.DOUBLE);
  public static final Datatype LB = marker("LB", Bounds.LOW_MARK, State.COMMITTED);
  public static final Datatype UB = marker("UB", Bounds.HIGH_MARK, State.COMMITTED);

  /** The null handle, which no call accepts where the type matters. */
  public static final Datatype NULL = marker("DATATYPE_NULL", Bounds.NONE, State.FREED);

  private enum State {
    NEW,
    COMMITTED,
    FREED
  }

  final TypeMap map;
  private final Placement placement;
  private final int kind;
  private final String name;
  private final boolean predefined;
  private State state;

  @SuppressWarnings("EnumOrdinal")
  private Datatype(String name, TypeMap map, boolean predefined, State state) {
    this.name = name;
    this.map = map;
    this.predefined = predefined;
    this.state = state;
    placement = new Placement(name, map);
    kind = placement.base.ordinal();
  }

  private static Datatype basic(String name, Basic basic) {
    return new Datatype(name, TypeMap.of(basic, name), true, State.COMMITTED);
  }

  private static Datatype pair(String name, Basic first, Basic second) {
    return new Datatype(name, TypeMap.pair(first, second, name), true, State.COMMITTED);
  }

  private static Datatype marker(String name, Bounds bounds, State state) {
    return new Datatype(name, TypeMap.marker(bounds), true, state);
  }

  private static Datatype derived(String constructor, TypeMap map) {
    String unit = map.contents().unit();
    return new Datatype(
        unit == null ? constructor : constructor + " of " + unit, map, false, State.NEW);
  }

  /** Returns {@code count} copies, an extent apart. */
  public static Datatype contiguous(int count, Datatype old) {
    return derived("contiguous", old.live().times(count));
  }

  /** Returns {@code count} blocks whose starts are {@code stride} extents apart. */
  public static Datatype vector(int count, int blockLength, int stride, Datatype old) {
    return hvector(count, blockLength, Bounds.product(stride, old.extent()), old);
  }

  /** As {@link #vector}, with the stride in bytes. */
  public static Datatype hvector(int count, int blockLength, long strideBytes, Datatype old) {
    return derived("vector", old.live().times(blockLength).strided(count, strideBytes));
  }

  /** Returns blocks at displacements that count extents. */
  public static Datatype indexed(int[] blockLengths, int[] displacements, Datatype old) {
    long extent = old.extent();
    long[] bytes = Arrays.stream(displacements).mapToLong(d -> Bounds.product(d, extent)).toArray();
    return hindexed(blockLengths, bytes, old);
  }

  /** As {@link #indexed}, with displacements in bytes. */
  public static Datatype hindexed(int[] blockLengths, long[] displacements, Datatype old) {
    TypeMap map = old.live();
    TypeMap all = TypeMap.blocks(blockLengths, displacements, _ -> map);
    return derived("indexed", new TypeMap(all.layout(), all.bounds(), map.contents()));
  }

  /** As {@link #hindexed}, with a type for each block. */
  public static Datatype struct(int[] blockLengths, long[] displacements, Datatype[] types) {
    TypeMap.checkListed(blockLengths.length, types.length, "types");
    return derived(
        "struct", TypeMap.blocks(blockLengths, displacements, i -> types[i].live()).asRecord());
  }

  /** Returns the same data with other bounds. */
  public static Datatype resized(Datatype old, long lb, long extent) {
    return derived("resized", old.live().resized(lb, extent));
  }

  /** Returns a copy, which is committed if this is, and can be freed. */
  public Datatype dup() {
    return new Datatype(name, live(), false, state);
  }

  /** Allows the type in communication. */
  public void commit() {
    checkLive();
    state = State.COMMITTED;
  }

  /** Ends the type's use. Transfers under way and types built from it are not affected. */
  public void free() {
    checkLive();
    if (predefined) {
      throw new MpiError(ErrorClass.TYPE, "the predefined datatype " + name + " cannot be freed");
    }
    state = State.FREED;
  }

  public boolean isFreed() {
    return state == State.FREED;
  }

  public boolean isPredefined() {
    return predefined;
  }

  /** Returns the constant's name, or a description such as "vector of INT". */
  public String name() {
    return name;
  }

  /** Returns the bytes of data in one item. */
  public long size() {
    return live().layout().size;
  }

  public long lb() {
    return live().bounds().lb();
  }

  public long ub() {
    return live().bounds().ub();
  }

  /** Returns the distance from one item to the next. */
  public long extent() {
    checkLive();
    return placement.extent;
  }

  /** Returns where the data begins, whatever the markers say. */
  public long trueLb() {
    return live().bounds().trueLb();
  }

  /** Returns the distance that the data spans. */
  public long trueExtent() {
    return live().bounds().trueUb() - trueLb();
  }

  /** Returns the size of the type's one kind of element, or 1 if it mixes kinds. */
  public int baseSize() {
    return placement.base.bytes;
  }

  /** Returns the type's one kind of element, such as {@code int.class}, or null if it has none. */
  public @Nullable Class<?> baseClass() {
    return map.contents().basic() == null ? null : placement.base.element;
  }

  /** Returns whether the elements are objects, which travel serialised. */
  public boolean isObject() {
    return placement.base == Basic.OBJECT;
  }

  /** Returns a code for the kind of element, or 0 for bytes and mixtures, which match any kind. */
  public int kind() {
    return kind;
  }

  /** Names the elements that {@link #kind} gave this code for. */
  @SuppressWarnings("EnumOrdinal")
  public static String kindName(int kind) {
    return Basic.values()[kind].name();
  }

  /** Returns the bytes of data in {@code count} items, once it has checked type and count. */
  public long length(int count) {
    return committed().length(count);
  }

  /** Returns the items in a message of this length, or -1 if it ends within one. */
  public int count(long messageBytes) {
    long bytes = dataIn(messageBytes);
    long size = size();
    return size == 0 ? 0 : bytes % size == 0 ? asCount(bytes / size) : -1;
  }

  /** Returns the basic elements in a message of this length, or -1 if it ends within one. */
  public int elements(long messageBytes) {
    return size() == 0 ? 0 : asCount(map.layout().elementsIn(dataIn(messageBytes)));
  }

  private long dataIn(long messageBytes) {
    return isObject() ? ObjectMessage.count(messageBytes) : messageBytes;
  }

  private static int asCount(long count) {
    return count > Integer.MAX_VALUE ? -1 : (int) count;
  }

  /**
   * Checks a buffer and finds the data in it, without allocating.
   *
   * @param offset in the buffer's own elements
   * @return the byte at which the data starts in {@link Memory#segment(Object)}, if it lies there
   *     just as in a message; otherwise -1, and a {@link Region} has to move it
   */
  public long locate(@Nullable Object buffer, int offset, int count, boolean writing) {
    return committed().locate(buffer, offset, count, writing);
  }

  /**
   * Returns the size of a buffer of the usual kind, in which any number of items lie just as in a
   * message and can be written. For any other buffer, right or wrong, it returns -1.
   */
  public long plainBytes(@Nullable Object buffer) {
    return committed().plainBytes(buffer);
  }

  /** Cuts a receive's count of single elements down to what its array has left. */
  public int room(@Nullable Object buffer, int offset, int count) {
    return placement.itemsThatFit(buffer, offset, count);
  }

  /** Returns an array with room for {@code count} items from {@link #newArrayOffset}. */
  public Object newArray(int count) {
    return Array.newInstance(placement.base.element, placement.room(count, baseSize()));
  }

  /** Returns the offset of the first item in {@link #newArray}: 0 unless data lies before it. */
  public int newArrayOffset(int count) {
    return placement.lead(count, baseSize());
  }

  Placement committed() {
    if (state != State.COMMITTED) {
      checkLive();
      throw new MpiError(ErrorClass.TYPE, "the datatype " + name + " has not been committed");
    }
    return placement;
  }

  private TypeMap live() {
    checkLive();
    return map;
  }

  private void checkLive() {
    if (state == State.FREED) {
      throw new MpiError(
          ErrorClass.TYPE,
          predefined ? "the datatype is null" : "the datatype " + name + " has been freed");
    }
  }

  /** Returns a committed copy for work that goes on even if the program frees this type. */
  Datatype pinned() {
    return predefined ? this : dup();
  }

  @Override
  public String toString() {
    return name;
  }
}
