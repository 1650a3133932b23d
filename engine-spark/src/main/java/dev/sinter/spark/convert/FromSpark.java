package dev.sinter.spark.convert;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.variant.binary.VariantCheck;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import dev.sinter.vector.WideVector;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/**
 * Copies Spark's internal values into vectors, whose types must be those of the values. Nothing is allocated for a flat
 * value of an {@link UnsafeRow}.
 */
public final class FromSpark {
    private FromSpark() {}

    /** Appends a row's first fields, one to each column. */
    public static void append(InternalRow row, ColumnarBatch batch) {
        for (int i = 0; i < batch.columns.length; i++) {
            append(row, i, batch.columns[i]);
        }
        batch.size++;
    }

    /** An internal value, such as a {@code UTF8String} or null, in a holder of its own. It allocates. */
    public static Value value(@Nullable Object internal, DataType type) {
        ColumnVector vector = ColumnVector.of(type, 1);
        append(new GenericInternalRow(new Object[] {internal}), 0, vector);
        return vector.read(0, new Value());
    }

    /** Appends a field of a row, or an element of an array. */
    public static void append(SpecializedGetters source, int ordinal, ColumnVector target) {
        DataType type = target.type;
        if (type == AtomicType.NULL || source.isNullAt(ordinal)) {
            target.appendNull();
            return;
        }
        if (target instanceof NestedVector nested) {
            appendNested(source, ordinal, nested);
            return;
        }
        if (type == AtomicType.VARIANT) {
            VariantVal variant = source.getVariant(ordinal);
            target.append(VariantCheck.admit(variant.getMetadata(), variant.getValue()));
            return;
        }
        target.ensureCapacity(target.size + 1L);
        int row = target.size++;
        if (target instanceof LongVector longs) {
            // An UnsafeRow holds a short decimal as its unscaled value.
            longs.values[row] = type instanceof DecimalType decimal && !(source instanceof UnsafeRow)
                    ? unscaledLong(source.getDecimal(ordinal, decimal.precision(), decimal.scale()), decimal)
                    : source.getLong(ordinal);
        } else if (target instanceof IntVector ints) {
            ints.values[row] = type == AtomicType.BYTE
                    ? source.getByte(ordinal)
                    : type == AtomicType.SHORT ? source.getShort(ordinal) : source.getInt(ordinal);
        } else if (target instanceof BytesVector bytes) {
            setBytes(source, ordinal, bytes, row);
        } else if (target instanceof DoubleVector doubles) {
            doubles.values[row] = source.getDouble(ordinal);
        } else if (target instanceof FloatVector floats) {
            floats.values[row] = source.getFloat(ordinal);
        } else if (target instanceof BooleanVector booleans) {
            booleans.values[row] = source.getBoolean(ordinal);
        } else {
            setWide(source, ordinal, (WideVector) target, row);
        }
    }

    private static long unscaledLong(Decimal value, DecimalType type) {
        return value.scale() == type.scale()
                ? value.toUnscaledLong()
                : unscaled(value, type).longValueExact();
    }

    private static BigInteger unscaled(Decimal value, DecimalType type) {
        return value.toJavaBigDecimal()
                .setScale(type.scale(), RoundingMode.HALF_UP)
                .unscaledValue();
    }

    private static void setBytes(SpecializedGetters source, int ordinal, BytesVector target, int row) {
        if (source instanceof UnsafeRow unsafe) {
            long place = unsafe.getLong(ordinal);
            copy(unsafe.getBaseObject(), unsafe.getBaseOffset() + (place >> Integer.SIZE), (int) place, target, row);
        } else if (target.type == AtomicType.STRING) {
            UTF8String text = source.getUTF8String(ordinal);
            copy(text.getBaseObject(), text.getBaseOffset(), text.numBytes(), target, row);
        } else {
            byte[] bytes = source.getBinary(ordinal);
            target.set(row, bytes, 0, bytes.length);
        }
    }

    private static void copy(Object base, long offset, int length, BytesVector target, int row) {
        int start = target.takeBytes(length);
        Platform.copyMemory(base, offset, target.data, (long) Platform.BYTE_ARRAY_OFFSET + start, length);
        target.starts[row] = start;
        target.lengths[row] = length;
    }

    private static void setWide(SpecializedGetters source, int ordinal, WideVector target, int row) {
        if (!(target.type instanceof DecimalType decimal)) {
            CalendarInterval interval = source.getInterval(ordinal);
            target.highs[row] = (long) interval.months << Integer.SIZE | (interval.days & 0xFFFF_FFFFL);
            target.lows[row] = interval.microseconds;
        } else if (source instanceof UnsafeRow unsafe) {
            // The unscaled value is there in two's complement, highest byte first.
            long place = unsafe.getLong(ordinal);
            long start = unsafe.getBaseOffset() + (place >> Integer.SIZE);
            long high = Platform.getByte(unsafe.getBaseObject(), start) < 0 ? -1 : 0;
            long low = high;
            for (int i = 0; i < (int) place; i++) {
                high = high << Byte.SIZE | low >>> (Long.SIZE - Byte.SIZE);
                low = low << Byte.SIZE | (Platform.getByte(unsafe.getBaseObject(), start + i) & 0xFF);
            }
            target.highs[row] = high;
            target.lows[row] = low;
        } else {
            BigInteger unscaled = unscaled(source.getDecimal(ordinal, decimal.precision(), decimal.scale()), decimal);
            target.highs[row] = unscaled.shiftRight(Long.SIZE).longValue();
            target.lows[row] = unscaled.longValue();
        }
    }

    private static void appendNested(SpecializedGetters source, int ordinal, NestedVector target) {
        int start = target.children.length == 0 ? 0 : target.children[0].size;
        if (target instanceof StructVector) {
            InternalRow struct = source.getStruct(ordinal, target.children.length);
            for (int i = 0; i < target.children.length; i++) {
                append(struct, i, target.children[i]);
            }
        } else if (target instanceof MapVector maps) {
            MapData map = source.getMap(ordinal);
            appendAll(map.keyArray(), maps.keys);
            appendAll(map.valueArray(), maps.values);
        } else {
            appendAll(source.getArray(ordinal), target.children[0]);
        }
        target.appendSince(start);
    }

    private static void appendAll(ArrayData elements, ColumnVector target) {
        for (int i = 0, count = elements.numElements(); i < count; i++) {
            append(elements, i, target);
        }
    }
}
