package dev.sinter.spark.convert;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.WideVector;
import java.util.Arrays;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** One of Sinter's flat vectors as one of Spark's, from which Spark's generated code reads in place. */
public final class VectorView extends org.apache.spark.sql.vectorized.ColumnVector {
    private ColumnVector vector;

    /** An empty view of a type that it {@link #shows}. */
    public VectorView(DataType type) {
        super(SparkTypes.toSpark(type));
        vector = ColumnVector.of(type, 0);
    }

    /** Whether a type is flat in both engines. */
    public static boolean shows(DataType type) {
        return type.layout() != Layout.NESTED
                && type != AtomicType.NULL
                && type != AtomicType.INTERVAL
                && type != AtomicType.VARIANT;
    }

    /** Turns to another vector of the same type. */
    public void show(ColumnVector next) {
        vector = next;
    }

    @Override
    public void close() {}

    @Override
    public boolean hasNull() {
        return numNulls() > 0;
    }

    @Override
    public int numNulls() {
        int count = 0;
        for (int row = 0; vector.nulls != null && row < vector.size; row++) {
            count += vector.nulls[row] ? 1 : 0;
        }
        return count;
    }

    @Override
    public boolean isNullAt(int row) {
        return vector.isNull(row);
    }

    @Override
    public boolean getBoolean(int row) {
        return ((BooleanVector) vector).values[row];
    }

    @Override
    public byte getByte(int row) {
        return (byte) getInt(row);
    }

    @Override
    public short getShort(int row) {
        return (short) getInt(row);
    }

    @Override
    public int getInt(int row) {
        return ((IntVector) vector).values[row];
    }

    @Override
    public long getLong(int row) {
        return ((LongVector) vector).values[row];
    }

    @Override
    public float getFloat(int row) {
        return ((FloatVector) vector).values[row];
    }

    @Override
    public double getDouble(int row) {
        return ((DoubleVector) vector).values[row];
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        if (isNullAt(row)) {
            return null;
        }
        return vector instanceof WideVector wide
                ? ToSpark.decimal(wide.highs[row], wide.lows[row], (DecimalType) wide.type)
                : Decimal.createUnsafe(getLong(row), precision, scale);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        BytesVector bytes = (BytesVector) vector;
        if (isNullAt(row)) {
            return null;
        }
        // Spark hands out the array of a string that fills it, and this one is written over by the next batch.
        return bytes.lengths[row] == bytes.data.length
                ? UTF8String.fromBytes(bytes.data.clone())
                : UTF8String.fromBytes(bytes.data, bytes.starts[row], bytes.lengths[row]);
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        BytesVector bytes = (BytesVector) vector;
        return isNullAt(row)
                ? null
                : Arrays.copyOfRange(bytes.data, bytes.starts[row], bytes.starts[row] + bytes.lengths[row]);
    }

    @Override
    public ColumnarArray getArray(int row) {
        throw flat();
    }

    @Override
    public ColumnarMap getMap(int row) {
        throw flat();
    }

    @Override
    public org.apache.spark.sql.vectorized.ColumnVector getChild(int ordinal) {
        throw flat();
    }

    private SinterException flat() {
        return SinterException.internal("a column of " + vector.type.sql() + " has no parts");
    }
}
