package dev.sinter.vector;

import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A reusable holder of one value of any layout. Each call site and worker owns one, and overwrites it for every row,
 * so whoever keeps a value copies it.
 */
public final class Value implements GrowthPolicy {
    static final byte[] NO_BYTES = {};

    /** Well under a millisecond of a function's innermost loop. */
    private static final int STEPS_BETWEEN_POLLS = 1 << 16;

    /** Smaller arrays are not worth counting. */
    private static final int COUNTED_BYTES = 1 << 16;

    public boolean isNull;
    /** A BOOLEAN (0 or 1), an INT, a LONG, or the low half of a WIDE. */
    public long low;
    /** The high half of a WIDE. */
    public long high;
    /** A FLOAT or a DOUBLE. */
    public double real;

    public byte[] bytes = NO_BYTES;
    public int offset;
    public int length;

    /** With {@link #position}, a NESTED value. */
    public ColumnVector vector = BooleanVector.NONE;

    public int position;
    /** Whatever the function that fills this holder keeps between rows, such as a matcher. */
    public @Nullable Object state;

    private byte[] buffer = NO_BYTES;
    private @Nullable ColumnVector ownVector;
    private final @Nullable EvaluationContext evaluation;
    private int steps;
    private long ownBytes;

    public Value() {
        this(null);
    }

    /** A holder for a function's results, through which the function's query stops it and counts its memory. */
    public Value(@Nullable EvaluationContext evaluation) {
        this.evaluation = evaluation;
    }

    /** A new holder for a part of the same function's work, which counts against the same query. */
    public Value sibling() {
        return new Value(evaluation);
    }

    public @Nullable EvaluationContext evaluation() {
        return evaluation;
    }

    /** {@code count} new holders. */
    public static Value[] row(int count) {
        Value[] row = new Value[count];
        for (int i = 0; i < count; i++) {
            row[i] = new Value();
        }
        return row;
    }

    /** Whether this holds the boolean true, as opposed to false or NULL. */
    public boolean isTrue() {
        return !isNull && low != 0;
    }

    public Value setBoolean(boolean value) {
        return setLong(value ? 1 : 0);
    }

    public Value setLong(long value) {
        isNull = false;
        low = value;
        return this;
    }

    public Value setDouble(double value) {
        isNull = false;
        real = value;
        return this;
    }

    public Value setWide(long highHalf, long lowHalf) {
        isNull = false;
        high = highHalf;
        low = lowHalf;
        return this;
    }

    /** Points at bytes without copying them. */
    public Value setBytes(byte[] array, int start, int count) {
        isNull = false;
        // Storing a reference costs a collector barrier, and the array seldom changes.
        if (bytes != array) {
            bytes = array;
        }
        offset = start;
        length = count;
        return this;
    }

    /** Encodes text, which allocates: for literals and slow paths. */
    public Value setString(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        return setBytes(encoded, 0, encoded.length);
    }

    /** Points at a nested value without copying it. */
    public Value setNested(ColumnVector source, int row) {
        isNull = false;
        if (vector != source) {
            vector = source;
        }
        position = row;
        return this;
    }

    public Value setNull() {
        isNull = true;
        return this;
    }

    /** Decodes BYTES as text, which allocates: for results, errors and slow paths. */
    public String string() {
        return new String(bytes, offset, length, StandardCharsets.UTF_8);
    }

    /** The number that a decimal of this type stands for. */
    public BigDecimal decimal(DecimalType type) {
        if (type.layout() == Layout.LONG || high == low >> 63) {
            return BigDecimal.valueOf(low, type.scale());
        }
        BigInteger lowHalf = BigInteger.valueOf(low & Long.MAX_VALUE);
        BigInteger unscaled = BigInteger.valueOf(high).shiftLeft(64).or(low < 0 ? lowHalf.setBit(63) : lowHalf);
        return new BigDecimal(unscaled, type.scale());
    }

    /** Takes a decimal's unscaled value, which must fit 128 bits, in both layouts at once. */
    public Value setUnscaled(BigInteger unscaled) {
        return setWide(unscaled.shiftRight(64).longValue(), unscaled.longValue());
    }

    /** This holder's own array for building BYTES, grown to {@code capacity} with its contents kept. */
    public byte[] buffer(long capacity) {
        if (capacity > buffer.length) {
            growBuffer(capacity);
        }
        return buffer;
    }

    private void growBuffer(long capacity) {
        buffer = Arrays.copyOf(buffer, grown(buffer.length, capacity + (evaluation == null ? 0 : slack(capacity)), 1));
    }

    /** A function's short results get room after them, so that they are written and read by whole words. */
    private static int slack(long capacity) {
        return capacity < COUNTED_BYTES / 4 ? 4 * Long.BYTES : 0;
    }

    /** This holder's own vector for building a NESTED value, emptied. */
    public ColumnVector ownVector(DataType type) {
        if (ownVector == null) {
            ownVector = ColumnVector.of(type, 1);
            ownVector.growBy(this);
        }
        ownVector.clear();
        return ownVector;
    }

    /** Becomes a copy of {@code source} that stays valid when the source's memory is reused. */
    public Value copyFrom(Value source, Layout layout) {
        isNull = source.isNull;
        if (isNull) {
            return this;
        }
        if (layout == Layout.BYTES) {
            copyBytes(source.bytes, source.offset, source.length);
        } else if (layout == Layout.NESTED) {
            copyNested(source.vector, source.position);
        } else {
            low = source.low;
            high = source.high;
            real = source.real;
        }
        return this;
    }

    /** Copies bytes into this holder's own array. */
    public void copyBytes(byte[] array, int start, int count) {
        if (array != buffer || start != 0) {
            System.arraycopy(array, start, buffer(count), 0, count);
        }
        setBytes(buffer, 0, count);
    }

    /** Copies a nested value into this holder's own vector. */
    public void copyNested(ColumnVector source, int row) {
        if (source != ownVector) {
            ColumnVector own = ownVector(source.type);
            own.appendRange(source, row, 1);
            setNested(own, 0);
        } else {
            setNested(source, row);
        }
    }

    /** Counts steps of work, and now and then throws if the query has been stopped. For functions slower than linear. */
    public void spend(int work) {
        if (work < STEPS_BETWEEN_POLLS - steps) {
            steps += work;
        } else {
            steps = 0;
            if (evaluation != null) {
                evaluation.poll();
            }
        }
    }

    /** The length for a new array that a function works in, in place of one of {@code length}, if there is room. */
    public int scratch(int length, long needed, int width) {
        ValueLimits.checkScratch(needed * width);
        return held(
                length, ColumnVector.grown(needed * width < COUNTED_BYTES ? length : length * 2 / 3, needed), width);
    }

    @Override
    public int grown(int length, long needed, int width) {
        ValueLimits.checkValue(needed * width);
        int next = Math.min(ColumnVector.grown(length, needed), ValueLimits.VALUE_BYTES / width);
        if (evaluation != null) {
            // Each field of a struct has arrays of its own, so there is a limit for them all too.
            ValueLimits.checkScratch(ownBytes + (long) (next - length) * width);
            ownBytes += (long) (next - length) * width;
        }
        return held(length, next, width);
    }

    private int held(int length, int next, int width) {
        if (evaluation != null && (long) next * width >= COUNTED_BYTES) {
            evaluation.hold((long) (next - length) * width);
        }
        return next;
    }
}
