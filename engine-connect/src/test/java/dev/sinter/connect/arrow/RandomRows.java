package dev.sinter.connect.arrow;

import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.expression.Literal;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.TimeType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.variant.binary.VariantCheck;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.RangeVector;
import dev.sinter.vector.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Random types, nested to some depth, and random rows of them. */
public final class RandomRows {
    private static final List<DataType> KEYS = List.of(AtomicType.INT, AtomicType.STRING, new DecimalType(30, 2));
    private static final List<DataType> OTHERS = List.of(
            new DecimalType(1, 0),
            new DecimalType(18, 4),
            new DecimalType(38, 38),
            TimeType.DEFAULT,
            new TimeType(9),
            DayTimeIntervalType.DAY_TO_SECOND,
            YearMonthIntervalType.YEAR_TO_MONTH);

    private final Random random;

    public RandomRows(Random random) {
        this.random = random;
    }

    public DataType type(int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 6)) {
            case 0, 1 -> pick(List.of(AtomicType.values()));
            case 2 -> pick(OTHERS);
            case 3 -> new ArrayType(type(depth - 1));
            case 4 -> new MapType(pick(KEYS), type(depth - 1));
            default -> struct(depth - 1);
        };
    }

    StructType struct(int depth) {
        StructType struct = new StructType();
        for (int i = random.nextInt(5); i > 0; i--) {
            struct = struct.add("é" + i, type(depth));
        }
        return struct;
    }

    /** Some rows change places, so that the parts of neighbours do not always lie end to end. */
    ColumnarBatch batch(StructType schema, int rows) {
        ColumnarBatch batch = ColumnarBatch.of(schema.children(), rows);
        for (ColumnVector column : batch.columns) {
            int nullsInTen = pick(List.of(0, 0, 1, 5, 10));
            for (int row = 0; row < rows; row++) {
                column.append(random.nextInt(10) < nullsInTen ? new Value().setNull() : value(column.type));
            }
            scramble(column);
        }
        batch.size = rows;
        return batch;
    }

    public Value value(DataType type) {
        Value out = new Value();
        return switch (type.kind()) {
            case NULL, OBJECT -> out.setNull();
            case BOOLEAN -> out.setBoolean(random.nextBoolean());
            case BYTE -> out.setLong((byte) random.nextInt());
            case SHORT -> out.setLong((short) random.nextInt());
            case INT, DATE, YEAR_MONTH_INTERVAL -> out.setLong(random.nextInt());
            case LONG, TIMESTAMP, TIMESTAMP_NTZ, DAY_TIME_INTERVAL -> out.setLong(random.nextLong());
            case FLOAT, DOUBLE -> out.setDouble(pick(List.of(-0f, Float.NaN, random.nextFloat())));
            case DECIMAL -> {
                BigInteger digits =
                        new BigInteger(130, random).mod(BigInteger.TEN.pow(((DecimalType) type).precision()));
                yield out.setUnscaled(random.nextBoolean() ? digits : digits.negate());
            }
            case STRING, BINARY ->
                out.setString(pick(List.of("", "a", "€", "😀x")).repeat(random.nextInt(12)));
            case TIME -> out.setLong(random.nextLong(86_400_000_000L) * 1000 + (type.equals(TimeType.DEFAULT) ? 0 : 7));
            case CALENDAR_INTERVAL -> {
                CalendarIntervals.store(random.nextInt(), random.nextInt(), random.nextLong() / 1000, out);
                yield out;
            }
            // No keys, and an integer of one byte.
            case VARIANT -> VariantCheck.admit(new byte[] {1, 0, 0}, new byte[] {12, (byte) random.nextInt()});
            case ARRAY, MAP, STRUCT -> nested(type);
        };
    }

    private Value nested(DataType type) {
        NestedVector vector = (NestedVector) ColumnVector.of(type, 1);
        Set<Literal> keys = new HashSet<>();
        for (int left = type instanceof StructType ? 1 : random.nextInt(4); left > 0; left--) {
            List<Value> parts = new ArrayList<>();
            for (ColumnVector child : vector.children) {
                boolean key = type instanceof MapType && parts.isEmpty();
                parts.add(!key && random.nextInt(4) == 0 ? new Value().setNull() : value(child.type));
            }
            if (!(type instanceof MapType map) || keys.add(new Literal(parts.get(0), map.key()))) {
                for (int i = 0; i < parts.size(); i++) {
                    vector.children[i].append(parts.get(i));
                }
            }
        }
        vector.appendSince(0);
        return new Value().setNested(vector, 0);
    }

    private void scramble(ColumnVector column) {
        if (column instanceof BytesVector strings) {
            swapSome(column, strings.starts, strings.lengths);
        } else if (column instanceof RangeVector ranges) {
            swapSome(column, ranges.starts, ranges.lengths);
        }
    }

    private void swapSome(ColumnVector column, int[] starts, int[] lengths) {
        for (int row = 1; row < column.size; row++) {
            if (random.nextInt(4) == 0 && !column.isNull(row) && !column.isNull(row - 1)) {
                for (int[] array : List.of(starts, lengths)) {
                    int earlier = array[row - 1];
                    array[row - 1] = array[row];
                    array[row] = earlier;
                }
            }
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
