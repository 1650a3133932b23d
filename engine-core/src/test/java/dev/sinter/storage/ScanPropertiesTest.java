package dev.sinter.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.Comparison;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.LiteralSet;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;
import dev.sinter.vector.dictionary.Dictionary;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random tables, built by several appends, against plain lists. */
class ScanPropertiesTest {
    static final DataType[] TYPES = {
        AtomicType.LONG,
        AtomicType.LONG,
        AtomicType.INT,
        AtomicType.BOOLEAN,
        AtomicType.DOUBLE,
        AtomicType.FLOAT,
        AtomicType.STRING,
        new DecimalType(38, 2),
        new ArrayType(AtomicType.LONG)
    };
    static final int STRING = 6;
    static final int ROW_NUMBER = TYPES.length;

    /** A filter and the rows that it must keep. Only an advisory one may keep others. */
    private record Case(ScanFilter filter, Predicate<List<Object>> must) {}

    static IntStream seeds() {
        return IntStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void scansAndStatisticsAgreeWithTheRows(int seed) {
        Random random = new Random(seed * 7919L);
        DataType[] types = Arrays.copyOf(TYPES, TYPES.length + 1);
        types[ROW_NUMBER] = AtomicType.LONG;
        MemoryTable table = TestTables.table(types);
        List<List<Object>> rows = new ArrayList<>();
        for (int appends = 1 + random.nextInt(3); appends > 0; appends--) {
            List<List<Object>> added =
                    rows(rows.size(), new int[] {1, 64, 131, 2049, 8500, 9000}[random.nextInt(6)], random);
            TestTables.append(table, added, new int[] {700, 8200, 100_000}[random.nextInt(3)]);
            rows.addAll(added);
        }
        TableSnapshot snapshot = table.snapshot();
        assertThat(TestTables.all(snapshot).equals(rows))
                .as("the rows come back")
                .isTrue();
        for (int ordinal = 0; ordinal < types.length; ordinal++) {
            checkStatistics(snapshot, rows, ordinal);
        }
        for (int scan = 0; scan < 60; scan++) {
            checkScan(snapshot, rows, random);
        }
    }

    /** Random values, and last a number that counts from {@code before}. */
    static List<List<Object>> rows(int before, int count, Random random) {
        List<List<Object>> columns = Stream.of(TYPES)
                .map(type -> RandomColumns.of(type, count, random))
                .toList();
        List<List<Object>> rows = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            List<Object> values = new ArrayList<>();
            for (List<Object> column : columns) {
                values.add(column.get(row));
            }
            values.add((long) before + row);
            rows.add(values);
        }
        return rows;
    }

    private static void checkStatistics(TableSnapshot table, List<List<Object>> rows, int ordinal) {
        ColumnStatistics statistics = table.statistics(ordinal);
        List<Object> present = rows.stream()
                .map(row -> row.get(ordinal))
                .filter(Objects::nonNull)
                .toList();
        int distinct = new HashSet<>(present).size();
        assertThat(statistics.nullCount()).isEqualTo(rows.size() - present.size());
        if (table.dictionary(ordinal) != null) {
            assertThat(statistics.distinctCount()).isEqualTo(distinct);
        } else if (ordinal != 7) {
            assertThat(statistics.distinctCount()).isBetween((long) (0.9 * distinct) - 2, (long) (1.1 * distinct) + 2);
        }
        assertThat(statistics.unique() && distinct < rows.size()).isFalse();
        DataType type = table.schema().field(ordinal).type();
        if ((type.layout().isInteger() || type.isFloating()) && !present.isEmpty()) {
            long[] keys = present.stream().mapToLong(ScanPropertiesTest::key).toArray();
            long[] sorted = Arrays.stream(keys).sorted().toArray();
            assertThat(key(statistics.min(), type)).isEqualTo(sorted[0]);
            assertThat(key(statistics.max(), type)).isEqualTo(sorted[sorted.length - 1]);
            assertThat(statistics.ascending())
                    .isEqualTo(!type.isFloating() && keys.length == rows.size() && Arrays.equals(keys, sorted));
        }
    }

    static void checkScan(TableSnapshot table, List<List<Object>> rows, Random random) {
        List<Case> cases = Stream.generate(() -> filter(table, rows, random))
                .limit(1 + random.nextInt(3))
                .toList();
        List<ScanFilter> filters = cases.stream().map(Case::filter).toList();
        int ordinal = random.nextInt(TYPES.length);
        List<ScanColumn> output = List.of(ScanColumn.plain(ROW_NUMBER), ScanColumn.plain(ordinal));
        List<List<Object>> actual =
                TestTables.read(table.scan(TestTables.request(output, filters), TestTables.context()));
        int next = 0;
        for (List<Object> row : rows) {
            boolean kept = next < actual.size() && actual.get(next).get(0).equals(row.get(ROW_NUMBER));
            boolean right = !kept || Objects.equals(actual.get(next++).get(1), row.get(ordinal));
            boolean must = true;
            for (Case test : cases) {
                boolean passes = test.must.test(row);
                must &= passes;
                right &= passes || !kept || test.filter.advisory();
            }
            if (!right || (must && !kept)) {
                throw new AssertionError((kept ? "kept " : "lost ") + row + " under " + filters);
            }
        }
        assertThat(next).isEqualTo(actual.size());
    }

    private static Case filter(TableSnapshot table, List<List<Object>> rows, Random random) {
        int integer = new int[] {0, 1, 2, 3, ROW_NUMBER}[random.nextInt(5)];
        int floating = 4 + random.nextInt(2);
        int any = random.nextInt(TYPES.length);
        boolean flag = random.nextBoolean();
        long low = sample(rows, integer, random);
        long high = random.nextInt(4) == 0 ? Long.MAX_VALUE : sample(rows, integer, random);
        switch (random.nextInt(11)) {
            case 0:
                return new Case(new ScanFilter.IsNull(any), row -> row.get(any) == null);
            case 1:
                return new Case(new ScanFilter.IsNotNull(any), row -> row.get(any) != null);
            case 2:
                return onKeys(new ScanFilter.IntegerRange(integer, low, high), key -> key >= low && key <= high);
            case 3:
                long min = sample(rows, floating, random);
                long max = sample(rows, floating, random);
                return onKeys(new ScanFilter.DoubleRange(floating, min, max), key -> key >= min && key <= max);
            case 4:
                Set<Long> members = samples(rows, integer, random);
                return onKeys(
                        new ScanFilter.OnIntegers(integer, literals(members), flag),
                        key -> members.contains(key) != flag);
            case 5:
                int digit = '0' + random.nextInt(10);
                BytesPredicate ending = (bytes, offset, length) -> length > 0 && bytes[offset + length - 1] == digit;
                return new Case(
                        new ScanFilter.Text(STRING, ending, flag),
                        row -> row.get(STRING) instanceof String text && text.endsWith("" + (char) digit) != flag);
            case 6:
                Comparison.Operator operator = Comparison.Operator.values()[random.nextInt(6)];
                int other = flag ? 1 : ROW_NUMBER;
                return new Case(
                        new ScanFilter.ColumnComparison(0, operator::holds, other),
                        row -> row.get(0) instanceof Long left
                                && row.get(other) instanceof Long right
                                && operator.holds(left.compareTo(right)));
            case 7:
                return bitmap(integer, Math.min(low, Long.MAX_VALUE - 70_000), random);
            case 8:
                return bloom(integer, samples(rows, integer, random));
            case 9:
                return threshold(flag ? integer : floating, rows, random);
            default:
                return codes(table.dictionary(STRING), random);
        }
    }

    private static Case bitmap(int ordinal, long min, Random random) {
        int span = random.nextInt(random.nextBoolean() ? 130 : 70_000);
        BitSet set = new BitSet();
        random.ints(random.nextInt(span + 2), 0, span + 1).forEach(set::set);
        long[] bits = Arrays.copyOf(set.toLongArray(), span / 64 + 1);
        return onKeys(
                new ScanFilter.Bitmap(ordinal, min, min + span, bits),
                key -> key >= min && key <= min + span && set.get((int) (key - min)));
    }

    private static Case bloom(int ordinal, Set<Long> members) {
        long[] words = new long[8];
        members.forEach(key -> words[ScanFilter.Bloom.word(key, words.length)] |= ScanFilter.Bloom.mask(key));
        return onKeys(
                new ScanFilter.Bloom(ordinal, Collections.min(members), Collections.max(members), words),
                members::contains);
    }

    private static Case threshold(int ordinal, List<List<Object>> rows, Random random) {
        long bound = sample(rows, ordinal, random);
        boolean ascending = random.nextBoolean();
        boolean keepNulls = random.nextBoolean();
        return new Case(
                new ScanFilter.Threshold(ordinal, new AtomicLong(bound), ascending, keepNulls),
                row -> row.get(ordinal) == null
                        ? keepNulls
                        : ascending ? key(row.get(ordinal)) <= bound : key(row.get(ordinal)) >= bound);
    }

    private static Case codes(Dictionary dictionary, Random random) {
        if (dictionary == null) {
            return new Case(new ScanFilter.IsNotNull(STRING), row -> row.get(STRING) != null);
        }
        Set<Long> codes = random.longs(3, 0, dictionary.size()).boxed().collect(Collectors.toSet());
        boolean negated = random.nextBoolean();
        return new Case(new ScanFilter.OnIntegers(STRING, literals(codes), negated), row -> {
            if (!(row.get(STRING) instanceof String text)) {
                return false;
            }
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            return codes.contains((long) dictionary.find(bytes, 0, bytes.length)) != negated;
        });
    }

    private static Case onKeys(ScanFilter filter, Predicate<Long> test) {
        return new Case(filter, row -> row.get(filter.ordinal()) != null && test.test(key(row.get(filter.ordinal()))));
    }

    private static LiteralSet literals(Set<Long> members) {
        return In.setOf(
                AtomicType.LONG,
                members.stream().map(member -> Literal.of((long) member)).toList());
    }

    private static Set<Long> samples(List<List<Object>> rows, int ordinal, Random random) {
        return Stream.generate(() -> sample(rows, ordinal, random))
                .limit(1 + random.nextInt(5))
                .collect(Collectors.toSet());
    }

    /** A key at or next to one in the column. */
    private static long sample(List<List<Object>> rows, int ordinal, Random random) {
        Object value = rows.get(random.nextInt(rows.size())).get(ordinal);
        return (value == null ? 0 : key(value)) + new int[] {-1, 0, 0, 1}[random.nextInt(4)];
    }

    static long key(Object value) {
        return value instanceof Double real ? Ordering.sortableBits(real) : (Long) value;
    }

    static long key(Value value, DataType type) {
        return type.isFloating() ? Ordering.sortableBits(value.real) : value.low;
    }
}
