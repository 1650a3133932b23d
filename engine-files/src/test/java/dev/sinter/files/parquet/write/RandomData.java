package dev.sinter.files.parquet.write;

import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Seeded types and values, rich in extremes, repeats, NULLs and empty collections. */
public final class RandomData {
    public static final List<DataType> PRIMITIVES = primitives();

    private static final double[] REALS = {
        Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Double.MIN_VALUE, Double.MAX_VALUE
    };
    private static final String[] TEXTS = {"", "a", "\0", "é", "\u007F", "日本", "\uDBFF\uDFFF", "\uD7FF", "\""};

    private final Random random;
    private final Value value = new Value();
    private double nullShare;
    private int distinct;

    public RandomData(long seed) {
        random = new Random(seed);
    }

    private static List<DataType> primitives() {
        List<DataType> types = new ArrayList<>(List.of(AtomicType.values()));
        types.removeAll(List.of(AtomicType.NULL, AtomicType.INTERVAL, AtomicType.VARIANT));
        types.add(YearMonthIntervalType.YEAR_TO_MONTH);
        types.add(DayTimeIntervalType.DAY_TO_SECOND);
        types.add(new DayTimeIntervalType(DayTimeIntervalType.Unit.HOUR, DayTimeIntervalType.Unit.MINUTE));
        for (int precision : new int[] {1, 4, 9, 10, 18, 19, 21, 22, 26, 31, 35, 36, 38}) {
            types.add(new DecimalType(precision, precision * (precision % 3) / 2));
        }
        return List.copyOf(types);
    }

    public DataType type(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(5)) {
            case 0 -> PRIMITIVES.get(random.nextInt(PRIMITIVES.size()));
            case 1, 2 -> new ArrayType(type(depth - 1));
            case 3 -> new MapType(random.nextBoolean() ? AtomicType.STRING : AtomicType.INT, type(depth - 1));
            default -> StructType.of(new Field("a", type(depth - 1)), new Field("b.\"c", type(depth - 1)));
        };
    }

    public ColumnarBatch batch(List<DataType> types, int rows) {
        ColumnarBatch batch = ColumnarBatch.of(types, rows);
        for (ColumnVector column : batch.columns) {
            for (int row = 0; row < rows; row++) {
                if (row % 200 == 0) {
                    nullShare = new double[] {0, 0, 0.02, 0.3, 1}[random.nextInt(5)];
                    distinct = new int[] {1, 3, 20, Integer.MAX_VALUE}[random.nextInt(4)];
                }
                append(column);
            }
        }
        batch.size = rows;
        return batch;
    }

    private void append(ColumnVector vector) {
        if (random.nextDouble() < nullShare) {
            vector.appendNull();
        } else if (vector instanceof StructVector struct) {
            for (ColumnVector field : struct.fields) {
                append(field);
            }
            struct.appendStruct();
        } else if (vector instanceof ArrayVector array) {
            if (random.nextInt(10) == 0) {
                // An element that belongs to no array.
                append(array.elements);
            }
            int start = array.elements.size;
            for (int left = random.nextInt(4); left > 0; left--) {
                append(array.elements);
            }
            array.appendArray(start);
        } else if (vector instanceof MapVector map) {
            int start = map.keys.size;
            for (int key = random.nextInt(4); key > 0; key--) {
                map.keys.append(map.keys.type == AtomicType.INT ? value.setLong(key) : value.setString("k" + key));
                append(map.values);
            }
            map.appendMap(start);
        } else {
            vector.append(primitive(vector.type, new SplittableRandom(random.nextInt(distinct))));
        }
    }

    private Value primitive(DataType type, SplittableRandom source) {
        if (type instanceof DecimalType decimal) {
            BigInteger limit = BigInteger.TEN.pow(decimal.precision());
            BigInteger size = source.nextInt(4) == 0
                    ? limit.subtract(BigInteger.ONE)
                    : BigInteger.valueOf(source.nextLong()).pow(3).mod(limit).shiftRight(source.nextInt(70));
            return value.setUnscaled(source.nextBoolean() ? size : size.negate());
        }
        if (type == AtomicType.BINARY) {
            byte[] bytes = new byte[source.nextInt(100)];
            source.nextBytes(bytes);
            return value.setBytes(bytes, 0, bytes.length);
        }
        if (type == AtomicType.STRING) {
            return value.setString(TEXTS[source.nextInt(TEXTS.length)].repeat(source.nextInt(70)));
        }
        if (type.isFloating()) {
            double real = source.nextBoolean() ? REALS[source.nextInt(REALS.length)] : source.nextDouble(-1e9, 1e9);
            return value.setDouble(type == AtomicType.FLOAT ? (float) real : real);
        }
        if (type == AtomicType.BOOLEAN) {
            return value.setBoolean(source.nextBoolean());
        }
        long max = greatest(type);
        return value.setLong(new long[] {max, ~max, 0, source.nextLong(~max, max)}[Math.min(3, source.nextInt(8))]);
    }

    /** DuckDB keeps the very last dates and timestamps for infinity. */
    private static long greatest(DataType type) {
        if (type == AtomicType.TIMESTAMP || type == AtomicType.TIMESTAMP_NTZ) {
            return 9_000_000_000_000_000_000L;
        }
        if (type == AtomicType.DATE) {
            return Integer.MAX_VALUE - 2;
        }
        if (type == AtomicType.BYTE || type == AtomicType.SHORT) {
            return type == AtomicType.BYTE ? Byte.MAX_VALUE : Short.MAX_VALUE;
        }
        return type.layout() == Layout.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }
}
