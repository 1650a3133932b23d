package dev.sinter.runtime.aggregate;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.sort.ExternalSorter;
import dev.sinter.runtime.sort.SortKeys;
import dev.sinter.spill.SpilledRun;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The groups that have had to leave a table. Those that need no more rows wait on disk as output. The others are written
 * as partial states, split by a hash of their packed keys, and each partition is later merged in the same table, where it may
 * be split again. One that splitting does not shrink is sorted, and then needs room for one group at a time. The states
 * of a key are always merged in the order in which they were written.
 */
final class GroupSpill {
    private static final int FAN_OUT_BITS = 5;
    private static final int FAN_OUT = 1 << FAN_OUT_BITS;
    private static final int MAX_SPLITS = 3;

    /** The ways in which groups leave memory. */
    enum Path {
        OUTPUT,
        SPLIT,
        SPLIT_AGAIN,
        SORT
    }

    private record Partition(SpilledRun states, int splits, boolean needsSorting) {}

    private final GroupTable table;
    private final Grouping grouping;
    private final QueryContext context;
    private final List<Attribute> stateColumns;
    private final GroupWriter stateWriter;
    private final Deque<Partition> waiting = new ArrayDeque<>();
    /** The partitions of the input, or of the partition that is being merged. Empty until a group is written. */
    private final List<SpilledRun> filling = new ArrayList<>();

    private @Nullable GroupUpdater merger;
    private @Nullable SpilledRun output;
    private @Nullable BatchIterator outputReader;
    /** How often the rows that the table is taking have been split. */
    private int splits;

    private final Set<Path> taken = EnumSet.noneOf(Path.class);
    private long firstPackedKey;
    private boolean packedKeysDiffer;

    GroupSpill(GroupTable table, Grouping grouping, QueryContext context) {
        this.table = table;
        this.grouping = grouping;
        this.context = context;
        AggregationSpec partial = grouping.aggregation.as(AggregationSpec.Mode.PARTIAL);
        this.stateColumns = partial.output();
        this.stateWriter = new GroupWriter(table, partial, context);
    }

    /** Empties the table onto disk. */
    void takeGroups() {
        if (table.isSorted() || grouping.aggregation.mode() == AggregationSpec.Mode.PARTIAL) {
            writeOutput();
        } else {
            writePartitions();
        }
        table.release();
    }

    Set<Path> pathsTaken() {
        return taken;
    }

    boolean holdsOutput() {
        return output != null;
    }

    /** Says that the table has had all its rows. If any of its groups are in partitions, the rest join them. */
    void endInput() {
        if (filling.isEmpty()) {
            return;
        }
        takeGroups();
        for (SpilledRun states : filling) {
            if (states.rows() > 0) {
                waiting.push(new Partition(states, splits + 1, !packedKeysDiffer || splits + 1 >= MAX_SPLITS));
            } else {
                states.close();
            }
        }
        filling.clear();
    }

    /** The next of the rows that come before the groups in the table, or null. */
    @Nullable
    ColumnarBatch nextOutput() {
        if (output == null) {
            return null;
        }
        if (outputReader == null) {
            outputReader = output.iterator();
        }
        ColumnarBatch batch = outputReader.next();
        if (batch == null) {
            closeOutput();
        }
        return batch;
    }

    /** Gives the empty table a partition's states, and says whether there was one. */
    boolean mergeNext() {
        Partition partition = waiting.poll();
        if (partition == null) {
            splits = 0;
            table.setSorted(grouping.search == Grouping.Search.ADJACENT);
            return false;
        }
        splits = partition.splits();
        table.setSorted(partition.needsSorting());
        try (SpilledRun states = partition.states()) {
            if (partition.needsSorting()) {
                mergeSorted(states);
            } else {
                BatchIterator reader = states.iterator();
                for (ColumnarBatch batch = reader.next(); batch != null; batch = reader.next()) {
                    merge(batch);
                }
            }
        }
        endInput();
        return true;
    }

    void close() {
        closeOutput();
        stateWriter.close();
        for (SpilledRun states : filling) {
            states.close();
        }
        for (Partition partition : waiting) {
            partition.states().close();
        }
        filling.clear();
        waiting.clear();
    }

    private void closeOutput() {
        if (output != null) {
            output.close();
        }
        output = null;
        outputReader = null;
    }

    private void writeOutput() {
        if (output == null) {
            output = context.spills().run(Expression.typesOf(grouping.aggregation.output()));
        }
        taken.add(Path.OUTPUT);
        write(table.writer, null, 0, table.size(), output);
    }

    private void writePartitions() {
        if (filling.isEmpty()) {
            List<DataType> types = Expression.typesOf(stateColumns);
            for (int i = 0; i < FAN_OUT; i++) {
                filling.add(context.spills().run(types));
            }
            taken.add(splits == 0 ? Path.SPLIT : Path.SPLIT_AGAIN);
            firstPackedKey = table.packedKey(0);
            packedKeysDiffer = false;
        }
        int[] starts = new int[FAN_OUT + 1];
        for (int group = 0; group < table.size(); group++) {
            starts[partitionOf(group)]++;
            packedKeysDiffer |= table.packedKey(group) != firstPackedKey;
        }
        for (int i = 1; i <= FAN_OUT; i++) {
            starts[i] += starts[i - 1];
        }
        int[] order = new int[table.size()];
        for (int group = order.length - 1; group >= 0; group--) {
            order[--starts[partitionOf(group)]] = group;
        }
        for (int i = 0; i < FAN_OUT; i++) {
            write(stateWriter, order, starts[i], starts[i + 1], filling.get(i));
        }
        stateWriter.release();
    }

    private int partitionOf(int group) {
        return (int) (Hashing.of(table.packedKey(group)) >>> (splits * FAN_OUT_BITS)) & (FAN_OUT - 1);
    }

    private static void write(GroupWriter writer, int @Nullable [] order, int from, int to, SpilledRun run) {
        int next = from;
        while (next < to) {
            ColumnarBatch batch = writer.write(order, next, to);
            run.append(batch);
            next += batch.size;
        }
    }

    private void mergeSorted(SpilledRun states) {
        taken.add(Path.SORT);
        List<SortOrder> order = new ArrayList<>();
        for (Attribute key : grouping.aggregation.keys()) {
            order.add(new SortOrder(key, true, true));
        }
        int[] positions = new int[order.size()];
        Arrays.setAll(positions, position -> position);
        SortKeys keys = new SortKeys(positions, order);
        try (ExternalSorter sorter =
                new ExternalSorter(Expression.typesOf(stateColumns), keys, table.memory.holder, context)) {
            BatchIterator reader = states.iterator();
            for (ColumnarBatch batch = reader.next(); batch != null; batch = reader.next()) {
                sorter.add(batch);
            }
            sorter.sort();
            for (ColumnarBatch batch = sorter.next(); batch != null; batch = sorter.next()) {
                merge(batch);
            }
        }
    }

    private void merge(ColumnarBatch batch) {
        if (merger == null) {
            merger = new GroupUpdater(
                    table, grouping, grouping.aggregation.as(AggregationSpec.Mode.FINAL), stateColumns, context);
        }
        context.cancellation().check();
        Value[] state = Value.row(batch.columns.length);
        for (int row = 0; row < batch.size; row++) {
            for (int i = 0; i < state.length; i++) {
                batch.columns[i].read(row, state[i]);
            }
            merger.accept(state);
        }
    }
}
