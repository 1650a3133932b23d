package dev.sinter.vector;

import dev.sinter.SinterException;
import dev.sinter.types.ObjectType;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** References to Java objects. It has no children, and its rows can be neither compared nor hashed. */
public final class ObjectVector extends NestedVector {
    public @Nullable Object[] values;

    public ObjectVector(ObjectType type, int capacity) {
        super(type, capacity);
        values = new Object[capacity];
    }

    /** The object in a row, which is not NULL, of a vector of this class. */
    public static Object at(ColumnVector vector, int row) {
        return Objects.requireNonNull(((ObjectVector) vector).values[row]);
    }

    /** The object in a holder, or null for NULL. */
    public static @Nullable Object in(Value holder) {
        return holder.isNull ? null : ((ObjectVector) holder.vector).values[holder.position];
    }

    /** Puts an object, or NULL for null, in a holder that is used for nothing else. */
    public static void hold(@Nullable Object object, Value holder) {
        if (!(holder.vector instanceof ObjectVector)) {
            holder.vector = new ObjectVector(new ObjectType(Object.class), 1);
            holder.vector.size = 1;
        }
        ((ObjectVector) holder.vector).values[0] = object;
        holder.isNull = object == null;
    }

    @Override
    public void set(int row, ColumnVector source, int sourceRow) {
        values[row] = ((ObjectVector) source).values[sourceRow];
    }

    @Override
    public int start(int row) {
        return row;
    }

    @Override
    public int length(int row) {
        return 0;
    }

    @Override
    public void appendSince(int start) {
        throw SinterException.internal("an object has no parts");
    }

    @Override
    public int capacity() {
        return values.length;
    }

    @Override
    public long retainedBytes() {
        return 8L * values.length + nullBytes();
    }

    @Override
    public int compare(int row, ColumnVector other, int otherRow) {
        throw SinterException.internal("objects have no order");
    }

    @Override
    public long hash(int row) {
        throw SinterException.internal("objects are not keys");
    }

    @Override
    void resize(int capacity) {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    void blank(int row) {
        values[row] = null;
    }
}
