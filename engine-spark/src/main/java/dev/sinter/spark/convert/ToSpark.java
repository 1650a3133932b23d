package dev.sinter.spark.convert;

import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.variant.binary.Variant;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/**
 * Sinter's values as the objects that Spark's expressions take, sharing no memory with their source. {@link VectorView}
 * shows whole flat columns without copying.
 */
public final class ToSpark {
    private ToSpark() {}

    /** A row of a batch. */
    public static InternalRow row(ColumnarBatch batch, int row) {
        return struct(batch.columns, row, new Value());
    }

    /** The value in a holder, or null for NULL. */
    public static @Nullable Object value(Value value, DataType type) {
        if (value.isNull || type == AtomicType.NULL) {
            return null;
        }
        if (type instanceof DecimalType decimal) {
            return decimal(value.high, value.low, decimal);
        }
        return switch (type.layout()) {
            case BOOLEAN -> Boolean.valueOf(value.low != 0);
            case INT -> smallInteger((int) value.low, type);
            case LONG -> Long.valueOf(value.low);
            case FLOAT -> Float.valueOf((float) value.real);
            case DOUBLE -> Double.valueOf(value.real);
            case WIDE ->
                new CalendarInterval(
                        CalendarIntervals.months(value.high), CalendarIntervals.days(value.high), value.low);
            case BYTES -> {
                if (type == AtomicType.VARIANT) {
                    yield variant(value);
                }
                byte[] bytes = Arrays.copyOfRange(value.bytes, value.offset, value.offset + value.length);
                yield type == AtomicType.STRING ? UTF8String.fromBytes(bytes) : bytes;
            }
            case NESTED -> nested((NestedVector) value.vector, value.position);
        };
    }

    private static VariantVal variant(Value value) {
        int root = new Variant().load(value);
        return new VariantVal(
                Arrays.copyOfRange(value.bytes, root, value.offset + value.length),
                Arrays.copyOfRange(value.bytes, value.offset, root));
    }

    private static Object smallInteger(int number, DataType type) {
        if (type == AtomicType.BYTE) {
            return Byte.valueOf((byte) number);
        }
        return type == AtomicType.SHORT ? (Object) Short.valueOf((short) number) : (Object) Integer.valueOf(number);
    }

    /** The high half counts only in a type of over 18 digits. */
    static Decimal decimal(long high, long low, DecimalType type) {
        if (type.layout() == Layout.LONG) {
            return Decimal.createUnsafe(low, type.precision(), type.scale());
        }
        if (high == low >> (Long.SIZE - 1)) {
            return Decimal.apply(low, type.precision(), type.scale());
        }
        return Decimal.apply(new Value().setWide(high, low).decimal(type), type.precision(), type.scale());
    }

    private static Object nested(NestedVector vector, int row) {
        Value cell = new Value();
        if (vector instanceof StructVector) {
            return struct(vector.children, row, cell);
        }
        ArrayData first = array(vector.children[0], vector.start(row), vector.length(row), cell);
        return vector instanceof MapVector map
                ? new ArrayBasedMapData(first, array(map.values, map.start(row), map.length(row), cell))
                : first;
    }

    private static InternalRow struct(ColumnVector[] fields, int row, Value cell) {
        @Nullable Object[] values = new Object[fields.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(fields[i].read(row, cell), fields[i].type);
        }
        return new GenericInternalRow(values);
    }

    private static ArrayData array(ColumnVector elements, int start, int length, Value cell) {
        @Nullable Object[] values = new Object[length];
        for (int i = 0; i < length; i++) {
            values[i] = value(elements.read(start + i, cell), elements.type);
        }
        return new GenericArrayData(values);
    }
}
