package dev.sinter.function.hash;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.List;

/** Hashes of any values, equal to Spark's because users store them. A NULL leaves the hash so far unchanged. */
public final class ValueHashes {
    public static final String NAMES = "hash xxhash64";

    private static final long SEED = 42;

    private ValueHashes() {}

    /** What {@code xxhash64} gives for one value. */
    public static long xxHashOf(Value value, DataType type, Value scratch) {
        return of(XxHash64.INSTANCE, value, type, SEED, scratch);
    }

    @SqlFunction(
            names = "hash",
            takes = "any, any...",
            returns = "int",
            description = "The 32-bit Murmur3 hash of the arguments, as Spark computes it.",
            example = "hash(1) => -559580957")
    public static Expression hash(Arguments call) {
        return hashOf(call, "murmur", AtomicType.INT);
    }

    @SqlFunction(
            names = "xxhash64",
            takes = "any, any...",
            returns = "bigint",
            description = "The 64-bit xxHash of the arguments, as Spark computes it.",
            example = "xxhash64(NULL) => 42")
    public static Expression xxhash64(Arguments call) {
        return hashOf(call, "xxHash", AtomicType.LONG);
    }

    private static Expression hashOf(Arguments call, String method, DataType result) {
        if (holdsMap(Expression.typesOf(call.list()))) {
            throw call.mismatch("equal maps may have their entries in different orders, so a map has no hash")
                    .named("DATATYPE_MISMATCH.HASH_MAP_TYPE");
        }
        if (call.list().stream().anyMatch(argument -> argument.type().holdsVariant())) {
            throw call.mismatch("equal variants may differ in their bytes, so a variant has no hash");
        }
        return call.call(
                result, Implementation.of(ValueHashes.class, method, new Types(Expression.typesOf(call.list()))));
    }

    private static boolean holdsMap(List<DataType> types) {
        for (DataType type : types) {
            if (type instanceof MapType || holdsMap(type.children())) {
                return true;
            }
        }
        return false;
    }

    /** The arguments' types, which holders do not carry. */
    public record Types(List<DataType> list) {}

    @Scalar(returnsNull = true, nulls = "present")
    public static int murmur(Value[] values, Types types, Value out) {
        return (int) ofAll(Murmur3.INSTANCE, values, types, out);
    }

    @Scalar(returnsNull = true, nulls = "present")
    public static long xxHash(Value[] values, Types types, Value out) {
        return ofAll(XxHash64.INSTANCE, values, types, out);
    }

    /** Nested values are read into the result's holder, of which only the NULL flag is part of the result. */
    private static long ofAll(SeededHash algorithm, Value[] values, Types types, Value out) {
        long hash = SEED;
        for (int i = 0; i < values.length; i++) {
            hash = of(algorithm, values[i], types.list().get(i), hash, out);
        }
        out.isNull = false;
        return hash;
    }

    private static long of(SeededHash algorithm, Value value, DataType type, long seed, Value scratch) {
        if (value.isNull) {
            return seed;
        }
        if (type == AtomicType.INTERVAL) {
            long ofDays = algorithm.ofInt((int) value.high, algorithm.ofLong(value.low, seed));
            return algorithm.ofInt((int) (value.high >> 32), ofDays);
        }
        // Adding zero turns -0.0 into 0.0.
        return switch (type.layout()) {
            case BOOLEAN, INT -> algorithm.ofInt((int) value.low, seed);
            case LONG -> algorithm.ofLong(value.low, seed);
            case FLOAT -> algorithm.ofInt(Float.floatToIntBits((float) value.real + 0.0f), seed);
            case DOUBLE -> algorithm.ofLong(Double.doubleToLongBits(value.real + 0.0), seed);
            case WIDE -> ofWide(algorithm, value.high, value.low, seed, scratch);
            case BYTES -> algorithm.ofBytes(value.bytes, value.offset, value.length, seed);
            case NESTED -> ofNested(algorithm, value.vector, value.position, seed, scratch);
        };
    }

    /** Hashes the fewest bytes that hold the number in two's complement, highest first. */
    private static long ofWide(SeededHash algorithm, long high, long low, long seed, Value scratch) {
        byte[] bytes = scratch.buffer(2 * Long.BYTES);
        SeededHash.LONGS.set(bytes, 0, Long.reverseBytes(high));
        SeededHash.LONGS.set(bytes, Long.BYTES, Long.reverseBytes(low));
        int first = 0;
        while (first < 2 * Long.BYTES - 1 && bytes[first] == bytes[first + 1] >> 7) {
            first++;
        }
        return algorithm.ofBytes(bytes, first, 2 * Long.BYTES - first, seed);
    }

    private static long ofNested(SeededHash algorithm, ColumnVector vector, int row, long seed, Value scratch) {
        long hash = seed;
        if (vector instanceof StructVector struct) {
            for (ColumnVector field : struct.fields) {
                hash = of(algorithm, field.read(row, scratch), field.type, hash, scratch);
            }
            return hash;
        }
        ArrayVector array = (ArrayVector) vector;
        for (int i = array.starts[row]; i < array.starts[row] + array.lengths[row]; i++) {
            hash = of(algorithm, array.elements.read(i, scratch), array.elements.type, hash, scratch);
        }
        return hash;
    }
}
