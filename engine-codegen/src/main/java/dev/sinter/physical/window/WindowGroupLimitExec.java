package dev.sinter.physical.window;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.physical.FilterExec;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.physical.ProjectExec;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.physical.scan.TableScanExec;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.sort.SortKeys;
import dev.sinter.runtime.window.PartitionThresholds;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Drops, before a window's exchange and sort, rows that are sure to rank below the first few of their partition. It only
 * saves work: it passes on every row that it is not sure of, and the filter above the window stays.
 */
public final class WindowGroupLimitExec extends PhysicalPlan implements Stateful<Morsels> {
    /** The highest limit for which remembering each partition's best rows can pay. */
    public static final int MAX_LIMIT = 1000;

    private static final int MIN_REVERSED_ROWS = 1 << 18;

    private final List<Attribute> partitionKeys;
    private final SortOrder firstKey;
    private final int limit;
    private final boolean dense;

    /** The partition keys are ints or longs. With {@code dense} the limit counts different values, and not rows. */
    public WindowGroupLimitExec(
            List<Attribute> partitionKeys, SortOrder firstKey, int limit, boolean dense, PhysicalPlan child) {
        super(child);
        this.partitionKeys = List.copyOf(partitionKeys);
        this.firstKey = firstKey;
        this.limit = limit;
        this.dense = dense;
    }

    @Override
    public Morsels prepare(PrepareContext driver) {
        return driver.keep(this, child(0).prepare(driver));
    }

    /**
     * Tables mostly grow in the order of time, and the latest rows are mostly wanted. Read from the front, each row would
     * beat all before it, and none could be dropped. A table in memory can as well be read from its end.
     */
    private boolean readsBackwards() {
        PhysicalPlan source = child(0);
        while (source instanceof WholeStageCodegenExec
                || source instanceof ProjectExec
                || source instanceof FilterExec) {

            source = source.child(0);
        }
        return !firstKey.ascending()
                && source instanceof TableScanExec scan
                && scan.needsLoop()
                && scan.rowCount() >= MIN_REVERSED_ROWS;
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        boolean backwards = readsBackwards();
        int last = worker.state(this).count() - 1;
        BatchIterator input = worker.batches(child(0));
        QueryContext context = worker.query(this);
        PartitionThresholds leaders = new PartitionThresholds(
                positionsOf(partitionKeys), SortKeys.of(List.of(firstKey), this), limit, dense, context);
        ColumnarBatch kept = ColumnarBatch.of(Expression.typesOf(output()), 0);
        return new BatchIterator() {
            @Override
            public void open(int morsel) {
                input.open(backwards ? last - morsel : morsel);
            }

            @Override
            public @Nullable ColumnarBatch next() {
                kept.clear();
                while (kept.size == 0) {
                    context.cancellation().check();
                    ColumnarBatch batch = input.next();
                    if (batch == null || !leaders.pays()) {
                        return batch;
                    }
                    int count = leaders.select(batch);
                    kept.appendRows(batch, leaders.selection(), 0, count);
                }
                return kept;
            }

            @Override
            public void close() {
                input.close();
                leaders.release();
            }
        };
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new WindowGroupLimitExec(partitionKeys, firstKey, limit, dense, children.get(0));
    }

    @Override
    public String describe() {
        return "WindowGroupLimit " + partitionKeys + ", " + firstKey + ", " + limit;
    }
}
