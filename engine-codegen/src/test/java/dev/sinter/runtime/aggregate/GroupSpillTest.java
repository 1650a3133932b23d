package dev.sinter.runtime.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.aggregate.AggregateBuffer;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.context.Settings;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.plan.LocalRelation;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.Morsels;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;

class GroupSpillTest {
    private final Attribute first = new Attribute("first", AtomicType.LONG);
    private final Attribute second = new Attribute("second", AtomicType.LONG);
    private final Attribute value = new Attribute("value", AtomicType.LONG);

    @Test
    void aTableThatFitsWritesNothing() {
        assertThat(pathsOf(AggregationSpec.Mode.COMPLETE, Long.MAX_VALUE, 5000, key -> new long[] {key, 0}))
                .isEmpty();
    }

    @Test
    void partitionsThatFitAreMergedAtOnce() {
        assertThat(pathsOf(AggregationSpec.Mode.COMPLETE, 1 << 18, 10_000, key -> new long[] {key, 0}))
                .containsExactly(GroupSpill.Path.SPLIT);
    }

    @Test
    void partitionsThatDoNotFitAreSplitAgain() {
        assertThat(pathsOf(AggregationSpec.Mode.COMPLETE, 0, 50_000, key -> new long[] {key, 0}))
                .containsExactly(GroupSpill.Path.SPLIT, GroupSpill.Path.SPLIT_AGAIN);
    }

    @Test
    void keysWhosePackedKeysCollideAreSorted() {
        assertThat(pathsOf(AggregationSpec.Mode.COMPLETE, 0, 1500, key -> new long[] {key, -Hashing.of(key)}))
                .containsExactly(GroupSpill.Path.OUTPUT, GroupSpill.Path.SPLIT, GroupSpill.Path.SORT);
    }

    @Test
    void aPartialTableThatCannotFlushKeepsItsOutputOnDisk() {
        assertThat(pathsOf(AggregationSpec.Mode.PARTIAL, 0, 50_000, key -> new long[] {key, 0}))
                .containsExactly(GroupSpill.Path.OUTPUT);
    }

    /** Finds each key's last value, with no pause between batches, in two morsels, and checks the answers. */
    private Set<GroupSpill.Path> pathsOf(
            AggregationSpec.Mode mode, long threshold, int groups, LongFunction<long[]> keyOf) {
        List<Attribute> columns = List.of(first, second, value);
        AggregateBuffer buffer = new AggregateBuffer(Facts.NONE, Long.MAX_VALUE, true);
        buffer.declare(Aggregates.pick("last", value, true, true));
        AggregationSpec aggregation = new AggregationSpec(
                mode, List.of(first, second), List.of(), buffer.accumulators(), List.of(), List.of(), 1e6, 1e6);
        ColumnarBatch extremes = ColumnarBatch.of(Expression.typesOf(columns), 2);
        for (long extreme : new long[] {Long.MIN_VALUE, Long.MAX_VALUE}) {
            Value cell = new Value().setLong(extreme);
            extremes.append(new Value[] {cell, cell, cell});
        }
        Grouping grouping = new Grouping(aggregation, new LocalRelation(columns, extremes).facts(), List.of());
        QueryContext context = QueryContext.serial(Settings.defaults().with("memory_limit", "32MB"));
        context.memory().spillAbove(threshold);
        try (MemoryBudget memory = context.memory();
                GroupTable table = grouping.newTable(context)) {
            GroupUpdater updater = new GroupUpdater(table, grouping, aggregation, columns, context);
            Random random = new Random(groups);
            for (int morsel = 0; morsel < 2; morsel++) {
                Map<Long, Long> expected = new HashMap<>();
                Value[] row = Value.row(3);
                table.open(morsel);
                for (long i = 0; i < 2L * groups; i++) {
                    long[] key = keyOf.apply(random.nextInt(groups));
                    row[0].setLong(key[0]);
                    row[1].setLong(key[1]);
                    row[2].setLong(i);
                    updater.accept(row);
                    expected.put(key[0], i);
                }
                table.endInput();
                assertThat(drain(table, mode).equals(expected)).isTrue();
            }
            table.close();
            assertThat(memory.used()).isZero();
            return table.spillPaths();
        }
    }

    private static Map<Long, Long> drain(GroupTable table, AggregationSpec.Mode mode) {
        if (mode == AggregationSpec.Mode.PARTIAL) {
            table.open(Morsels.DRAIN);
        }
        Map<Long, Long> found = new HashMap<>();
        for (ColumnarBatch batch = table.next(); batch != null; batch = table.next()) {
            for (int row = 0; row < batch.size; row++) {
                Long earlier = found.put(
                        ((LongVector) batch.columns[0]).values[row], ((LongVector) batch.columns[2]).values[row]);
                assertThat(earlier == null || mode == AggregationSpec.Mode.PARTIAL)
                        .isTrue();
            }
        }
        return found;
    }
}
