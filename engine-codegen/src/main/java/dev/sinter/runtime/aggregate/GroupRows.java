package dev.sinter.runtime.aggregate;

import dev.sinter.context.CancellationPoller;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import dev.sinter.vectorized.BatchInterpreter;
import dev.sinter.vectorized.StepContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Adds batches to a table of groups a row at a time, for what {@link GroupSteps} has no loops for. */
public final class GroupRows implements Consumer<ColumnarBatch> {
    private final GroupTable table;
    private final GroupUpdater updater;
    private final StepContext context;
    private final CancellationPoller poller;
    private final int[] positions;
    private final Value[] row;
    private final int nodes;

    /** Of the input's columns, only those that are read need hold anything. */
    public GroupRows(
            GroupTable table, Grouping grouping, List<Attribute> input, Set<Attribute> read, StepContext context) {
        List<Attribute> columns = new ArrayList<>(input);
        columns.retainAll(read);
        positions = new int[columns.size()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = input.indexOf(columns.get(i));
        }
        int count = positions.length + 2;
        for (Expression expression : GroupSteps.expressionsOf(grouping)) {
            count += BatchInterpreter.innerNodes(expression);
        }
        this.nodes = count;
        this.table = table;
        this.row = Value.row(positions.length);
        this.context = context;
        this.poller = new CancellationPoller(context.query.cancellation());
        this.updater = new GroupUpdater(table, grouping, grouping.aggregation, columns, context.query);
    }

    @Override
    public void accept(ColumnarBatch batch) {
        context.interpreted((long) nodes * batch.size);
        for (int position = 0; position < batch.size; position++) {
            updater.accept(read(batch, position));
        }
    }

    /**
     * Adds rows whose groups have been found to only some accumulators. Returns the first row that it has left out because the
     * groups must be spilled first, or {@code to}.
     */
    int update(ColumnarBatch batch, int[] bases, int from, int to, boolean[] accumulators) {
        int position = from;
        for (; position < to && (position == from || !table.isOverfull() || !table.canSpillUnfinished()); position++) {
            updater.update(read(batch, position), bases[position] / table.layout.stride, accumulators);
        }
        context.interpreted((long) nodes * (position - from));
        return position;
    }

    private Value[] read(ColumnarBatch batch, int position) {
        poller.tick();
        for (int i = 0; i < row.length; i++) {
            batch.columns[positions[i]].read(position, row[i]);
        }
        return row;
    }
}
