package dev.sinter.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.table.FoldingScan;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanFolds;
import dev.sinter.table.ScanRequest;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Primitive;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The scan's short cuts against plain lists, on seeded tables that are made to take them. */
class ScanWaysTest {
    private static final List<ScanColumn> ROW = List.of(ScanColumn.plain(0));

    static IntStream seeds() {
        return IntStream.range(0, 12);
    }

    /** A table whose first column numbers the rows. */
    private static TableSnapshot table(DataType type, List<?> values, int groupRows) {
        MemoryTable table = TestTables.table(AtomicType.LONG, type);
        List<List<Object>> rows = IntStream.range(0, values.size())
                .mapToObj(row -> Arrays.<Object>asList((long) row, values.get(row)))
                .toList();
        TestTables.append(table, rows, groupRows);
        return table.snapshot();
    }

    private static void check(TableSnapshot table, IntPredicate passes, ScanFilter... filters) {
        int[] kept =
                TestTables.read(table.scan(TestTables.request(ROW, List.of(filters)), TestTables.context())).stream()
                        .mapToInt(row -> ((Long) row.get(0)).intValue())
                        .toArray();
        assertThat(kept)
                .isEqualTo(IntStream.range(0, (int) table.rowCount())
                        .filter(passes)
                        .toArray());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void keepsTheMembersOfSetsWithFewRunsOrFewMembers(int seed) {
        Random random = new Random(seed * 7919L);
        int span = new int[] {6, 127, 255, 2500, 32_767, 70_000}[seed % 6];
        LongStream drawn = random.longs(20_000, -3, span - 2);
        List<Long> values = (seed < 6 ? drawn : drawn.sorted()).boxed().toList();
        TableSnapshot table = table(AtomicType.LONG, values, 11_000);
        for (int runs : new int[] {1, 2, 3, 5, 6, 7, 8, 300}) {
            BitSet set = new BitSet();
            for (int run = 0; run < runs; run++) {
                int start = random.nextInt(span + 1);
                set.set(start, Math.min(span + 1, start + 1 + random.nextInt(1 + span / runs / 2)));
            }
            if (random.nextBoolean()) {
                set.flip(0, span + 1);
            }
            long[] bits = Arrays.copyOf(set.toLongArray(), span / 64 + 1);
            int first = random.nextBoolean() ? 0 : random.nextInt(9000);
            int last = first + random.nextInt(20_000);
            check(
                    table,
                    row -> row >= first && row <= last && set.get((int) (values.get(row) + 3)),
                    new ScanFilter.Mandatory(new ScanFilter.Bitmap(1, -3, span - 3, bits)),
                    new ScanFilter.IntegerRange(0, first, last));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4095, 4096, 8191, 8192, 8999})
    void findsAnOutlierAtTheEdgeOfAZone(int place) {
        for (long far : new long[] {-1000, 1000, 100_000, Long.MIN_VALUE / 2}) {
            List<Long> integers = IntStream.range(0, 9000)
                    .mapToObj(row -> row == place ? (Long) far : row % 11 == 1 ? null : (Long) (row % 7L))
                    .toList();
            List<Double> reals = integers.stream()
                    .map(value -> value == null ? null : (Double) value.doubleValue())
                    .toList();
            long key = Ordering.sortableBits((double) far);
            check(
                    table(AtomicType.LONG, integers, 9000),
                    row -> row == place,
                    new ScanFilter.IntegerRange(1, far, far));
            check(
                    table(AtomicType.DOUBLE, reals, 9000),
                    row -> row == place || reals.get(row) == null,
                    new ScanFilter.Mandatory(new ScanFilter.Threshold(1, new AtomicLong(key), far < 0, true)));
            check(table(AtomicType.DOUBLE, reals, 9000), row -> row == place, new ScanFilter.DoubleRange(1, key, key));
            check(table(AtomicType.FLOAT, reals, 9000), row -> row == place, new ScanFilter.DoubleRange(1, key, key));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void findsInfixesWhereverTheyLie(int seed) {
        Random random = new Random(seed * 7919L);
        List<String> values = new ArrayList<>();
        for (int row = 0; row < 9000; row++) {
            String text = text(random.nextInt(row % 1000 == 7 ? 9000 : 12), random);
            values.add(row % 97 == seed ? null : row % 50 == 0 ? "" : text + row + text(random.nextInt(4), random));
        }
        TableSnapshot table = table(AtomicType.STRING, values, 100_000);
        assertThat(table.dictionary(1)).isNull();
        for (int length : new int[] {1, 2, 3, 5, 9}) {
            String infix = text(length, random);
            BytesPredicate contains = new BytesPredicate() {
                @Override
                public boolean test(byte[] bytes, int offset, int count) {
                    return new String(bytes, offset, count, StandardCharsets.UTF_8).contains(infix);
                }

                @Override
                public byte[] infix() {
                    return infix.getBytes(StandardCharsets.UTF_8);
                }
            };
            boolean negated = random.nextBoolean();
            int first = random.nextInt(100);
            check(
                    table,
                    row -> row >= first
                            && values.get(row) != null
                            && values.get(row).contains(infix) != negated,
                    new ScanFilter.Text(1, contains, negated),
                    new ScanFilter.IntegerRange(0, first, Long.MAX_VALUE));
        }
    }

    private static String text(int length, Random random) {
        StringBuilder text = new StringBuilder();
        random.ints(length, 0, 4).forEach(letter -> text.append("ab\0é".charAt(letter)));
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 255, 256, 2047, 32_767, 46_340, 65_536, (1L << 31) - 1, 1L << 31})
    void foldsExactlyWhereIntsHoldTheResults(long span) {
        Random random = new Random(span);
        for (int rows : new int[] {3, 64, 2048, 4100, 8192 + 67}) {
            for (Primitive operator : List.of(Primitive.ADD, Primitive.SUBTRACT, Primitive.MULTIPLY)) {
                long[] a = column(rows, random.nextBoolean() ? 0 : -span / 2, span, random);
                long[] b = column(rows, -1, random.nextBoolean() ? 3 : span, random);
                checkFolds(a, operator, b);
            }
        }
    }

    /** Values that reach both bounds, in their first rows. */
    private static long[] column(int rows, long base, long span, Random random) {
        long[] values = random.longs(rows, base, base + span + 1).toArray();
        values[0] = base;
        values[1] = base + span;
        return values;
    }

    private static long apply(long a, Primitive operator, long b) {
        return operator == Primitive.ADD ? a + b : operator == Primitive.SUBTRACT ? a - b : a * b;
    }

    private static void checkFolds(long[] a, Primitive operator, long[] b) {
        MemoryTable table = TestTables.table(AtomicType.LONG, AtomicType.LONG);
        TestTables.append(
                table,
                IntStream.range(0, a.length)
                        .mapToObj(i -> List.<Object>of(a[i], b[i]))
                        .toList(),
                a.length);
        List<ScanFolds.Fold> folds = new ArrayList<>();
        List<Long> expected = new ArrayList<>();
        long[] computed = IntStream.range(0, a.length)
                .mapToLong(i -> apply(a[i], operator, b[i]))
                .toArray();
        long[] sevens = LongStream.generate(() -> 7).limit(a.length).toArray();
        List<long[]> terms = List.of(a, b, computed, sevens);
        for (int term = 0; term < terms.size(); term++) {
            for (Primitive fold : List.of(Primitive.ADD, Primitive.MIN, Primitive.MAX)) {
                folds.add(new ScanFolds.Fold(fold, term));
            }
            var all = LongStream.of(terms.get(term)).summaryStatistics();
            expected.addAll(List.of(all.getSum(), all.getMin(), all.getMax()));
        }
        ScanFolds request = new ScanFolds(
                List.of(
                        new ScanFolds.Column(0),
                        new ScanFolds.Column(1),
                        new ScanFolds.Operation(operator, 0, 1),
                        new ScanFolds.Constant(7)),
                folds);
        FoldingScan scan = (FoldingScan) table.snapshot()
                .scan(ScanRequest.of(List.of(0, 1)), TestTables.context())
                .newIterator();
        scan.fold(request);
        scan.open(0);
        long[] corners = IntStream.range(0, 4)
                .mapToLong(i -> apply(a[i / 2], operator, b[i % 2]))
                .sorted()
                .toArray();
        boolean fits = fitInts(a[0], a[1]) && fitInts(b[0], b[1]) && fitInts(corners[0], corners[3]);
        assertThat(scan.next() == request.batch).isEqualTo(fits);
        if (fits) {
            assertThat(LongStream.of(request.results).boxed().toList()).isEqualTo(expected);
            assertThat(request.batch.size).isEqualTo(a.length);
            assertThat(scan.next()).isNull();
        }
    }

    private static boolean fitInts(long min, long max) {
        return min >= Integer.MIN_VALUE && max <= Integer.MAX_VALUE && max - min <= Integer.MAX_VALUE;
    }
}
