package dev.sinter.storage;

import static dev.sinter.storage.TestTables.column;
import static dev.sinter.storage.TestTables.context;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.expression.Comparison;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.chunk.Selections;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanRequest;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScanTest {
    private static final int ROWS = 200_000;
    private static final List<ScanColumn> FIRST = List.of(ScanColumn.plain(0));
    private static final TableSnapshot ASCENDING = table(AtomicType.LONG, row -> (long) row);
    private static final TableSnapshot CYCLIC = table(AtomicType.LONG, row -> row % 1000L);

    @Test
    void skipsRowGroupsByTheirBounds() {
        // An advisory filter that passes every row it is asked about can drop only whole groups.
        long[] words = new long[16];
        Arrays.fill(words, -1);
        assertThat(count(ASCENDING, new ScanFilter.Bloom(0, 10, 20, words))).isBetween(11L, (long) Selections.MAX_ROWS);
        assertThat(count(ASCENDING, new ScanFilter.IsNull(0))).isZero();
        assertThat(count(ASCENDING, new ScanFilter.Bitmap(0, 0, 63, new long[] {0})))
                .isZero();
    }

    @Test
    void gathersTheSurvivorsOfARowGroupIntoOneBatch() {
        BatchIterator iterator = CYCLIC.scan(
                        TestTables.request(FIRST, List.of(new ScanFilter.IntegerRange(0, 0, 1))), context())
                .newIterator();
        iterator.open(0);
        assertThat(iterator.next().size).isEqualTo(132);
        assertThat(iterator.next()).isNull();
    }

    @Test
    void givesTheCodesOfStringsWithThem() {
        BatchIterator iterator = table(AtomicType.STRING, row -> "v" + row % 3)
                .scan(TestTables.request(FIRST, List.of()), context())
                .newIterator();
        iterator.open(0);
        BytesVector strings = (BytesVector) iterator.next().columns[0];
        assertThat(strings.codebook().size).isEqualTo(3);
        assertThat(Arrays.copyOf(strings.codes(), 5)).containsExactly(0, 1, 2, 0, 1);
        strings.clear();
        assertThat(strings.codebook()).isNull();
    }

    @Test
    void keepsRunTimeFiltersThatRejectMuch() {
        long[] words = new long[64];
        words[ScanFilter.Bloom.word(5, words.length)] |= ScanFilter.Bloom.mask(5);
        assertThat(count(CYCLIC, new ScanFilter.Bloom(0, 5, 5, words))).isEqualTo(200);
        assertThat(count(CYCLIC, new ScanFilter.Bitmap(0, 10, 20, new long[] {5})))
                .isEqualTo(400);
    }

    @Test
    void restsAnAdvisoryFilterThatRejectsLittleButNeverAnExactOne() {
        assertThat(count(CYCLIC, new ScanFilter.Threshold(0, new AtomicLong(998), true, false)))
                .isStrictlyBetween(ROWS - 200L, (long) ROWS);
        assertThat(count(CYCLIC, new ScanFilter.IntegerRange(0, 0, 998))).isEqualTo(ROWS - 200);
    }

    @Test
    void readsAThresholdAfreshWithinARowGroup() {
        AtomicLong bound = new AtomicLong(Long.MAX_VALUE);
        BatchIterator iterator = ASCENDING
                .scan(TestTables.request(FIRST, List.of(new ScanFilter.Threshold(0, bound, true, false))), context())
                .newIterator();
        iterator.open(0);
        int rows = iterator.next().size;
        bound.set(9);
        for (ColumnarBatch batch = iterator.next(); batch != null; batch = iterator.next()) {
            rows += batch.size;
        }
        assertThat(rows).isEqualTo(RowSelector.WINDOW);
    }

    @Test
    void testsEachDictionaryEntryOnce() {
        TableSnapshot table = table(AtomicType.STRING, row -> "key" + row % 5000);
        AtomicInteger calls = new AtomicInteger();
        BytesPredicate isShort = (bytes, offset, length) -> calls.incrementAndGet() > 0 && length == 4;
        assertThat(count(table, new ScanFilter.Text(0, isShort, false))).isEqualTo(400);
        assertThat(calls).hasValue(5000);
    }

    @Test
    void comparesNarrowColumnsAtTheEdgesOfTheirFrames() {
        for (long shift : new long[] {-14_000, -1, 0, 1, 14_000, 30_000}) {
            Random random = new Random(shift);
            List<List<Object>> rows = Stream.generate(
                            () -> List.<Object>of(random.nextLong(15) * 1000, shift + random.nextLong(15) * 1000))
                    .limit(3001)
                    .toList();
            MemoryTable table = TestTables.table(AtomicType.LONG, AtomicType.LONG);
            TestTables.append(table, rows, rows.size());
            for (Comparison.Operator operator : EnumSet.complementOf(EnumSet.of(Comparison.Operator.NULL_SAFE_EQUAL))) {
                long expected = rows.stream()
                        .filter(row -> operator.holds(Long.compare((Long) row.get(0), (Long) row.get(1))))
                        .count();
                assertThat(count(table.snapshot(), new ScanFilter.ColumnComparison(0, operator::holds, 1)))
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void stopsWhenCancelled() {
        QueryContext context = context();
        BatchIterator iterator =
                CYCLIC.scan(ScanRequest.of(List.of(0)), context).newIterator();
        iterator.open(0);
        context.cancellation().cancel();
        assertThatThrownBy(iterator::next).hasMessageContaining("57014");
    }

    private static TableSnapshot table(DataType type, IntFunction<Object> value) {
        MemoryTable table = TestTables.table(type);
        TestTables.append(table, column(ROWS, value), ROWS);
        return table.snapshot();
    }

    private static long count(TableSnapshot table, ScanFilter filter) {
        return TestTables.read(table.scan(TestTables.request(List.of(), List.of(filter)), context()))
                .size();
    }
}
