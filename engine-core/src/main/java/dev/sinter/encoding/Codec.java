package dev.sinter.encoding;

import dev.sinter.SinterException;
import dev.sinter.context.UserCode;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Turns the objects that one field holds into values of a SQL type, and back. Thread-safe. */
public abstract class Codec {
    /** Makes objects from the values of one SQL type. Thread-safe. */
    public interface Reader {
        /** The object, which shares no memory with the value. */
        @Nullable
        Object read(Value value);
    }

    private final DataType type;
    private final Class<?> javaClass;
    private final String place;

    /** {@code place} names the field in errors, as in {@code Order.lines.price}. */
    Codec(DataType type, Class<?> javaClass, String place) {
        this.type = type;
        this.javaClass = javaClass;
        this.place = place;
    }

    public final DataType type() {
        return type;
    }

    public final Class<?> javaClass() {
        return javaClass;
    }

    final String place() {
        return place;
    }

    /**
     * Puts an object's value in a holder that serves only this codec.
     *
     * @throws UserCode.Misfit if the type cannot hold it exactly
     */
    public abstract void write(@Nullable Object object, Value out);

    /** Adds an object's value to a vector, with a holder to work in. */
    void append(@Nullable Object object, ColumnVector vector, Value scratch) {
        write(object, scratch);
        vector.append(scratch);
    }

    /** A reader of values that are not NULL, or null if their type does not widen to this codec's. */
    abstract @Nullable Reader presentReader(DataType source, ZoneId zone);

    /** What NULL is read as. */
    @Nullable
    Object absent() {
        if (javaClass.isPrimitive()) {
            throw nullInPrimitive();
        }
        return null;
    }

    /** A reader of a type's values, which must be this codec's type or one that widens to it. */
    public final Reader reader(DataType source, ZoneId zone) {
        if (source == AtomicType.NULL) {
            return value -> absent();
        }
        Reader present = presentReader(source, zone);
        if (present == null) {
            throw new SinterException(
                    "42846",
                    "Cannot read " + source.sql() + " into `" + place + "` (" + javaClass.getSimpleName()
                            + "), since that could lose information: cast the column to " + type.sql() + " first");
        }
        return value -> value.isNull ? absent() : present.read(value);
    }

    final UserCode.Misfit nullInPrimitive() {
        return misfit(
                "22004",
                "is a primitive " + javaClass + " and cannot hold NULL: use a boxed class or Optional, or replace the"
                        + " NULLs");
    }

    final UserCode.Misfit wrongClass(Object object) {
        return misfit(
                "22000",
                "has the type " + type.sql() + ", but holds a "
                        + object.getClass().getName());
    }

    final UserCode.Misfit misfit(String sqlState, String problem) {
        return new UserCode.Misfit(new SinterException(sqlState, "`" + place + "` " + problem));
    }
}
