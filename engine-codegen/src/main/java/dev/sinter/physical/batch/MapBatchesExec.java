package dev.sinter.physical.batch;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Facts;
import dev.sinter.expression.SortOrder;
import dev.sinter.function.batch.BatchCode;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the rows that a batch function makes of each morsel that has any, or of the groups in it. */
public final class MapBatchesExec extends PhysicalPlan {
    private final BatchFunction function;
    private final List<Attribute> arguments;

    /** The arguments are columns of the child. */
    public MapBatchesExec(
            BatchFunction function, List<Attribute> arguments, List<Attribute> output, PhysicalPlan child) {
        super(List.of(child), output, Facts.NONE);
        this.function = function;
        this.arguments = List.copyOf(arguments);
    }

    private boolean groups() {
        return function.shape() == BatchFunction.Shape.GROUPS;
    }

    private List<Attribute> keys() {
        return arguments.stream().limit(function.keys()).distinct().toList();
    }

    @Override
    public Partitioning requiredPartitioning() {
        return groups() ? Partitioning.clusteredBy(keys()) : Partitioning.Plain.ANY;
    }

    @Override
    public List<SortOrder> requiredOrdering() {
        return arguments.stream()
                .limit((long) function.keys() + function.sortKeys())
                .distinct()
                .map(key -> new SortOrder(key, true))
                .toList();
    }

    @Override
    public Partitioning outputPartitioning() {
        return child(0).outputPartitioning().within(List.of());
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        return new Mapping(worker.batches(child(0)), worker.query(this));
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new MapBatchesExec(function, arguments, output(), children.get(0));
    }

    @Override
    public String describe() {
        return (groups() ? "MapGroups " + keys() + ", " : "MapBatches ") + function.name()
                + arguments.subList(function.keys(), arguments.size()) + " AS " + output();
    }

    /** One worker's runs. */
    private final class Mapping implements BatchIterator {
        private final int[] positions = child(0).positionsOf(arguments);
        private final int[] keys = child(0).positionsOf(keys());
        private final int batchRows = function.code().batchRows();
        private final LargeBatches input;
        private final QueryContext context;
        private final MemoryBudget.Reservation memory;
        private BatchCode.@Nullable Run run;
        private @Nullable ColumnarBatch first;
        private @Nullable ColumnarBatch previous;
        private long group;

        Mapping(BatchIterator batches, QueryContext context) {
            this.input = new LargeBatches(batches, context.cancellation());
            this.context = context;
            this.memory = context.memory().reservation("the rows of " + function.name());
            context.memory().onClose(this::stop);
        }

        @Override
        public void open(int morsel) {
            stop();
            input.open(morsel);
        }

        @Override
        public @Nullable ColumnarBatch next() {
            if (run == null) {
                first = nextArguments();
                if (first == null) {
                    return null;
                }
                run = function.code().start(function, first.types(), this::pull, context.cancellation());
            }
            ColumnVector rows = run.next();
            while (rows != null && rows.size == 0) {
                rows = run.next();
            }
            if (rows == null) {
                return null;
            }
            memory.resize(rows.retainedBytes() + (previous == null ? 0 : previous.retainedBytes()));
            return new ColumnarBatch(((StructVector) rows).fields, rows.size);
        }

        private @Nullable ColumnarBatch pull() {
            ColumnarBatch rows = first != null ? first : nextArguments();
            first = null;
            return rows;
        }

        private @Nullable ColumnarBatch nextArguments() {
            ColumnarBatch rows = input.next(batchRows);
            if (rows == null) {
                return null;
            }
            List<ColumnVector> columns = new ArrayList<>();
            if (groups()) {
                columns.add(groupNumbers(rows));
            }
            for (int position : positions) {
                columns.add(rows.columns[position]);
            }
            previous = rows;
            return new ColumnarBatch(columns.toArray(new ColumnVector[0]), rows.size);
        }

        private ColumnVector groupNumbers(ColumnarBatch rows) {
            ColumnVector numbers = ColumnVector.of(AtomicType.LONG, rows.size);
            Value number = new Value();
            for (int row = 0; row < rows.size; row++) {
                boolean same = row > 0
                        ? agree(rows, row - 1, rows, row)
                        : previous != null && agree(previous, previous.size - 1, rows, 0);
                numbers.append(number.setLong(same ? group : ++group));
            }
            return numbers;
        }

        private boolean agree(ColumnarBatch left, int leftRow, ColumnarBatch right, int rightRow) {
            for (int key : keys) {
                ColumnVector one = left.columns[key];
                ColumnVector other = right.columns[key];
                if (one.isNull(leftRow) != other.isNull(rightRow)
                        || (!one.isNull(leftRow) && one.compare(leftRow, other, rightRow) != 0)) {
                    return false;
                }
            }
            return true;
        }

        private void stop() {
            BatchCode.Run stopped = run;
            run = null;
            first = null;
            previous = null;
            if (stopped != null) {
                stopped.close();
            }
        }

        @Override
        public void close() {
            stop();
            input.close();
            memory.release();
        }
    }
}
