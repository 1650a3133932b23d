package dev.sinter.runtime.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.SortOrder;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RowSorterTest {
    private static final long[] EDGES = {0, 1, -1, Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE
    };
    private static final double[] REALS = {
        0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, -1.5
    };

    static List<DataType> types() {
        return List.of(
                AtomicType.BOOLEAN,
                AtomicType.INT,
                AtomicType.LONG,
                AtomicType.FLOAT,
                AtomicType.DOUBLE,
                new DecimalType(38, 0),
                AtomicType.STRING,
                new ArrayType(AtomicType.INT));
    }

    @ParameterizedTest
    @MethodSource("types")
    void agreesWithAStableComparisonSort(DataType first) {
        Random random = new Random(first.layout().ordinal());
        for (int trial = 0; trial < 64; trial++) {
            List<DataType> types = new ArrayList<>(List.of(first));
            List<SortOrder> order = new ArrayList<>(List.of(orderOf(first, trial)));
            for (int more = random.nextInt(3); more > 0; more--) {
                types.add(types().get(random.nextInt(types().size())));
                order.add(orderOf(types.get(types.size() - 1), random.nextInt(4)));
            }
            check(types, order, random, random.nextInt(30), random.nextInt(3000));
        }
    }

    @ParameterizedTest
    @MethodSource("types")
    void ordersShortTiesByTheNextKey(DataType second) {
        Random random = new Random(second.layout().ordinal());
        for (int trial = 0; trial < 16; trial++) {
            List<DataType> types = List.of(AtomicType.LONG, second, AtomicType.INT);
            ColumnarBatch batch = ColumnarBatch.of(types, 0);
            fill(batch.columns[0], 3000, 1000, false, random);
            fill(batch.columns[1], 3000, trial < 8 ? 9 : 3000, false, random);
            fill(batch.columns[2], 3000, 9, true, random);
            batch.size = 3000;
            List<SortOrder> order = List.of(orderOf(types.get(0), 1), orderOf(second, trial), orderOf(types.get(2), 0));
            SortKeys keys = new SortKeys(new int[] {0, 1, 2}, order);
            assertSorts(new RowSorter(keys, new Cancellation()), batch, order);
        }
    }

    @Test
    void sortsMoreRowsThanOnePassTakes() {
        List<DataType> types = List.of(AtomicType.LONG, AtomicType.DOUBLE);
        check(types, List.of(orderOf(types.get(0), 0), orderOf(types.get(1), 1)), new Random(1), 70_000, 90_000);
    }

    @ParameterizedTest
    @MethodSource("types")
    void placesRowsAmongBoundsAsComparisonsDo(DataType first) {
        Random random = new Random(first.layout().ordinal());
        for (int trial = 0; trial < 48; trial++) {
            List<DataType> types = List.of(first, types().get(trial % types().size()));
            ColumnarBatch batch = ColumnarBatch.of(types, 0);
            fill(batch.columns[0], 400, trial % 3 == 0 ? 5 : 100, random.nextBoolean(), random);
            fill(batch.columns[1], 400, 30, random.nextBoolean(), random);
            batch.size = 400;
            SortKeys keys = new SortKeys(
                    new int[] {0, 1}, List.of(orderOf(first, trial), orderOf(types.get(1), random.nextInt(4))));
            int[] order = new RowSorter(keys, new Cancellation()).sort(batch);
            ColumnarBatch bounds = batch.emptyLike(0);
            for (int place = 3; place < batch.size; place += 1 + random.nextInt(12)) {
                bounds.appendRange(batch, order[place], 1);
            }
            SortedBounds sorted = new SortedBounds(keys, bounds);
            long[] leading = new long[batch.size];
            keys.leadingPrefixes(batch, leading);
            for (int row = 0; row < batch.size; row++) {
                int expected = 0;
                while (expected < bounds.size && keys.compare(bounds, expected, batch, row, 0) < 0) {
                    expected++;
                }
                assertThat(sorted.countBefore(batch, row, leading[row], 0, bounds.size))
                        .isEqualTo(expected);
            }
        }
    }

    private static SortOrder orderOf(DataType type, int flags) {
        return new SortOrder(new Attribute("key", type), (flags & 1) == 0, (flags & 2) == 0);
    }

    /** One sorter takes batches of each size in turn. */
    private static void check(List<DataType> types, List<SortOrder> order, Random random, int... sizes) {
        SortKeys keys = new SortKeys(IntStream.range(0, types.size()).toArray(), order);
        RowSorter sorter = new RowSorter(keys, new Cancellation());
        for (int size : sizes) {
            ColumnarBatch batch = ColumnarBatch.of(types, 0);
            for (ColumnVector column : batch.columns) {
                int[] distinct = {3, 40, size / 3 + 1, 1 << 30};
                fill(column, size, distinct[random.nextInt(distinct.length)], random.nextBoolean(), random);
            }
            batch.size = size;
            assertSorts(sorter, batch, order);
        }
    }

    private static void assertSorts(RowSorter sorter, ColumnarBatch batch, List<SortOrder> order) {
        Comparator<Integer> comparator = (left, right) -> 0;
        for (int key = 0; key < order.size(); key++) {
            ColumnVector column = batch.columns[key];
            Comparator<Integer> values = (left, right) -> column.compare(left, column, right);
            Comparator<Integer> directed = order.get(key).ascending() ? values : values.reversed();
            boolean nullsFirst = order.get(key).nullsFirst();
            comparator = comparator
                    .thenComparing(row -> column.isNull(row) != nullsFirst)
                    .thenComparing((left, right) -> column.isNull(left) ? 0 : directed.compare(left, right));
        }
        int[] expected = IntStream.range(0, batch.size)
                .boxed()
                .sorted(comparator)
                .mapToInt(Integer::intValue)
                .toArray();
        assertThat(Arrays.copyOf(sorter.sort(batch), batch.size))
                .as("%s rows by %s", batch.size, order)
                .isEqualTo(expected);
    }

    private static void fill(ColumnVector column, int size, int distinct, boolean nulls, Random random) {
        long salt = random.nextLong();
        for (int row = 0; row < size; row++) {
            if (nulls && random.nextInt(8) == 0) {
                column.appendNull();
            } else {
                column.append(valueOf(column.type, new SplittableRandom(salt + random.nextInt(distinct))));
            }
        }
    }

    private static Value valueOf(DataType type, SplittableRandom random) {
        Value value = new Value();
        boolean edge = random.nextInt(16) == 0;
        long number = edge ? EDGES[random.nextInt(EDGES.length)] : random.nextLong() >> random.nextInt(56);
        double real = edge ? REALS[random.nextInt(REALS.length)] : number / 7.0;
        return switch (type.layout()) {
            case BOOLEAN -> value.setLong(number & 1);
            case INT -> value.setLong((int) number);
            case LONG -> value.setLong(number);
            case FLOAT -> value.setDouble((float) real);
            case DOUBLE -> value.setDouble(real);
            case WIDE -> value.setWide(random.nextBoolean() ? number >> 63 : random.nextInt(-2, 3), number);
            case BYTES -> value.setString(textOf(random));
            case NESTED -> {
                ArrayVector array = (ArrayVector) value.ownVector(type);
                for (int length = random.nextInt(4); length > 0; length--) {
                    array.elements.append(
                            random.nextInt(5) == 0 ? new Value().setNull() : new Value().setLong(random.nextInt(3)));
                }
                array.appendArray(0);
                yield value.setNested(array, 0);
            }
        };
    }

    /** Strings that end around the edges of a prefix, or agree for longer than prefixes are taken. */
    private static String textOf(SplittableRandom random) {
        int[] shared = {0, 6, 7, 13, 240};
        StringBuilder text = new StringBuilder("a".repeat(shared[random.nextInt(shared.length)]));
        for (int length = random.nextInt(5); length > 0; length--) {
            text.append("\0abé".charAt(random.nextInt(4)));
        }
        return text.toString();
    }
}
