package mpi;

import io.fastmessages.mpi.comm.Attributes;
import io.fastmessages.mpi.comm.Keyvals;
import io.fastmessages.mpi.error.ErrorClass;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The layout of a message's items in a buffer. Sizes, bounds and extents are reported in elements
 * of the underlying array, which are bytes for structs and pairs.
 */
public final class Datatype implements Freeable, Cloneable {
  final io.fastmessages.mpi.type.Datatype engine;
  final Element element;

  Datatype(io.fastmessages.mpi.type.Datatype engine, Element element) {
    this.engine = engine;
    this.element = element;
  }

  /** Null stands for DATATYPE_NULL, which the engine refuses where the argument matters. */
  static io.fastmessages.mpi.type.Datatype of(@Nullable Datatype type) {
    return (type == null ? MPI.DATATYPE_NULL : type).engine;
  }

  static io.fastmessages.mpi.type.Datatype @Nullable [] all(Datatype @Nullable [] types) {
    return types == null
        ? null
        : Arrays.stream(types).map(Datatype::of).toArray(io.fastmessages.mpi.type.Datatype[]::new);
  }

  private io.fastmessages.mpi.type.Datatype live() {
    return Errors.given(isNull() ? null : engine, ErrorClass.TYPE, "the datatype");
  }

  private int inElements(long bytes) {
    long elements = bytes / element.bytes;
    return elements == (int) elements ? (int) elements : MPI.UNDEFINED;
  }

  private static long[] widened(int[] displacements) {
    return Arrays.stream(Errors.given(displacements, ErrorClass.ARG, "the array of displacements"))
        .asLongStream()
        .toArray();
  }

  private Attributes attributes() {
    return MPI.communicators().attributes(live());
  }

  /** Returns whether this is DATATYPE_NULL or has been freed. */
  public boolean isNull() {
    return engine.equals(io.fastmessages.mpi.type.Datatype.NULL) || engine.isFreed();
  }

  /** Returns the lower bound, in elements. */
  public int getLb() throws MPIException {
    return Errors.get("Datatype.getLb", () -> inElements(live().lb()));
  }

  /** Returns the distance from one item to the next, in elements. */
  public int getExtent() throws MPIException {
    return Errors.get("Datatype.getExtent", () -> inElements(live().extent()));
  }

  /** Returns where an item's data starts, in elements. */
  public int getTrueLb() throws MPIException {
    return Errors.get("Datatype.getTrueLb", () -> inElements(live().trueLb()));
  }

  /** Returns the span of an item's data, in elements. */
  public int getTrueExtent() throws MPIException {
    return Errors.get("Datatype.getTrueExtent", () -> inElements(live().trueExtent()));
  }

  /** Returns how much data an item has, in elements. */
  public int getSize() throws MPIException {
    return Errors.get("Datatype.getSize", () -> inElements(live().size()));
  }

  /** Makes it usable in communication. */
  public void commit() throws MPIException {
    Errors.run("Datatype.commit", () -> live().commit());
  }

  @Override
  public void free() throws MPIException {
    Errors.run(
        "Datatype.free",
        () -> {
          live().free();
          MPI.communicators().freed(engine);
        });
  }

  /** Returns a copy with the same attributes. */
  public Datatype dup() throws MPIException {
    return Errors.get(
        "Datatype.dup",
        () -> {
          var copy = live().dup();
          MPI.communicators().duplicated(engine, copy);
          return new Datatype(copy, element);
        });
  }

  /** Does what {@link #dup} does, but fails with an unchecked exception. */
  @Override
  public Datatype clone() {
    try {
      return dup();
    } catch (MPIException e) {
      throw Errors.unchecked(e);
    }
  }

  /** Describes {@code count} items in a row. */
  public static Datatype createContiguous(int count, Datatype oldType) throws MPIException {
    return Errors.get(
        "Datatype.createContiguous",
        () ->
            new Datatype(
                io.fastmessages.mpi.type.Datatype.contiguous(count, of(oldType)), oldType.element));
  }

  /** Describes equal blocks, {@code stride} items apart. */
  public static Datatype createVector(int count, int blockLength, int stride, Datatype oldType)
      throws MPIException {
    return Errors.get(
        "Datatype.createVector",
        () ->
            new Datatype(
                io.fastmessages.mpi.type.Datatype.vector(count, blockLength, stride, of(oldType)),
                oldType.element));
  }

  /** Describes equal blocks, {@code stride} bytes apart. */
  public static Datatype createHVector(int count, int blockLength, int stride, Datatype oldType)
      throws MPIException {
    return Errors.get(
        "Datatype.createHVector",
        () ->
            new Datatype(
                io.fastmessages.mpi.type.Datatype.hvector(count, blockLength, stride, of(oldType)),
                oldType.element));
  }

  /** Describes blocks at displacements counted in items. */
  public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
      throws MPIException {
    return Errors.get(
        "Datatype.createIndexed",
        () ->
            new Datatype(
                io.fastmessages.mpi.type.Datatype.indexed(blockLengths, displacements, of(oldType)),
                oldType.element));
  }

  /** Describes blocks at displacements counted in bytes. */
  public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
      throws MPIException {
    return Errors.get(
        "Datatype.createHIndexed",
        () ->
            new Datatype(
                io.fastmessages.mpi.type.Datatype.hindexed(
                    blockLengths, widened(displacements), of(oldType)),
                oldType.element));
  }

  /** Describes blocks of several types at displacements counted in bytes. */
  public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types)
      throws MPIException {
    return Errors.get(
        "Datatype.createStruct",
        () ->
            new Datatype(
                io.fastmessages.mpi.type.Datatype.struct(
                    blockLengths,
                    widened(displacements),
                    Errors.given(all(types), ErrorClass.ARG, "the array of types")),
                Element.BYTE));
  }

  /** Gives the same data a new lower bound and extent, both in bytes. */
  public static Datatype createResized(Datatype oldType, int lb, int extent) throws MPIException {
    return Errors.get(
        "Datatype.createResized",
        () ->
            new Datatype(
                io.fastmessages.mpi.type.Datatype.resized(of(oldType), lb, extent),
                oldType.element));
  }

  /** Names it, for this rank. */
  public void setName(String name) throws MPIException {
    Errors.run("Datatype.setName", () -> MPI.communicators().setName(live(), name));
  }

  /** Returns its name, which may be empty. */
  public String getName() throws MPIException {
    return Errors.get("Datatype.getName", () -> MPI.communicators().name(live()));
  }

  /** Makes a key for attributes, which duplicates inherit. */
  public static int createKeyval() throws MPIException {
    return Errors.get(
        "createKeyval", () -> MPI.communicators().keyvals().create(Keyvals.Kind.DATATYPE));
  }

  /** Gives a key back. */
  public static void freeKeyval(int keyval) throws MPIException {
    Errors.run(
        "freeKeyval", () -> MPI.communicators().keyvals().free(Keyvals.Kind.DATATYPE, keyval));
  }

  /** Attaches a value under a key. */
  public void setAttr(int keyval, Object value) throws MPIException {
    Errors.run("Datatype.setAttr", () -> attributes().set(keyval, value));
  }

  /** Returns a key's value, or null. */
  public @Nullable Object getAttr(int keyval) throws MPIException {
    return Errors.<@Nullable Object>get("Datatype.getAttr", () -> attributes().get(keyval));
  }

  /** Removes a key's value. */
  public void deleteAttr(int keyval) throws MPIException {
    Errors.run("Datatype.deleteAttr", () -> attributes().delete(keyval));
  }
}
