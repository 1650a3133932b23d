package dev.sinter.runtime.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.context.Settings;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.SortOrder;
import dev.sinter.query.QueryContext;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExternalSorterTest {
    private static final List<DataType> TYPES = List.of(AtomicType.LONG, AtomicType.LONG);
    private static final SortKeys KEYS =
            new SortKeys(new int[] {0}, List.of(new SortOrder(new Attribute("key", AtomicType.LONG), true)));

    private final QueryContext context = QueryContext.serial(Settings.defaults());

    @AfterEach
    void close() {
        context.memory().close();
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 99999", "1, 5, 99999", "60000, 3, 99999", "60000, 9000, 99999", "1, 50, 77", "60000, 50, 5000"})
    void keepsTiesInOrderThroughEveryPass(long threshold, int distinct, int limit) {
        context.memory().spillAbove(threshold);
        try (ExternalSorter sorter = new ExternalSorter(TYPES, KEYS, limit, "a sort", context)) {
            for (int rows : new int[] {20_000, 0, 7, 3000}) {
                List<List<Long>> expected = feed(sorter, rows, distinct);
                expected.sort(Comparator.comparing(row -> row.get(0)));
                sorter.sort();
                List<List<Long>> actual = new ArrayList<>();
                for (ColumnarBatch batch = sorter.next(); batch != null; batch = sorter.next()) {
                    for (int row = 0; row < batch.size; row++) {
                        actual.add(List.of(valueAt(batch, 0, row), valueAt(batch, 1, row)));
                    }
                }
                assertThat(actual).isEqualTo(expected.subList(0, Math.min(rows, limit)));
            }
        }
        assertThat(context.spills().peakBytes()).isPositive();
        assertThat(context.memory().used()).isZero();
    }

    @Test
    void stopsInTheMiddleOfAMerge() {
        context.memory().spillAbove(1);
        try (ExternalSorter sorter = new ExternalSorter(TYPES, KEYS, "a sort", context)) {
            feed(sorter, 5000, 100);
            sorter.sort();
            assertThat(sorter.next()).isNotNull();
            context.cancellation().cancel();
            assertThatThrownBy(sorter::next).hasMessageContaining("cancelled");
        }
        assertThat(context.memory().used()).isZero();
    }

    private static List<List<Long>> feed(ExternalSorter sorter, int count, int distinct) {
        Random random = new Random(count);
        List<List<Long>> rows = new ArrayList<>();
        Value[] row = Value.row(2);
        for (long position = 0; position < count; position++) {
            row[0].setLong(random.nextInt(distinct));
            row[1].setLong(position);
            sorter.add(row);
            rows.add(List.of(row[0].low, position));
        }
        return rows;
    }

    private static long valueAt(ColumnarBatch batch, int column, int row) {
        return ((LongVector) batch.columns[column]).values[row];
    }
}
