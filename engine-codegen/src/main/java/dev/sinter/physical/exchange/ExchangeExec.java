package dev.sinter.physical.exchange;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.exchange.ExchangeWriter;
import dev.sinter.runtime.exchange.HashPartitioner;
import dev.sinter.runtime.exchange.PageSink;
import dev.sinter.runtime.exchange.PartitionedPages;
import dev.sinter.runtime.exchange.Partitioner;
import dev.sinter.runtime.exchange.RangePartitioner;
import dev.sinter.runtime.exchange.RoundRobinPartitioner;
import dev.sinter.runtime.meter.OperatorMeter;
import dev.sinter.runtime.sort.SortKeys;
import dev.sinter.table.BatchSource;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Spreads rows over morsels anew. Into one morsel they stream, in order; into several they are first all collected. */
public final class ExchangeExec extends PhysicalPlan implements Stateful<BatchSource> {
    private static final int MIN_HASH_PARTITIONS = 128;
    private static final int HASH_PARTITIONS_PER_THREAD = 16;
    private static final int MIN_RANGE_SAMPLES = 64;
    private static final int MIN_RANGE_ROWS = 64;
    private static final int MAX_RANGE_PARTITIONS = 256;
    private static final int RANGE_PARTITION_ROWS = 1 << 14;

    private final Partitioning partitioning;

    public ExchangeExec(Partitioning partitioning, PhysicalPlan child) {
        super(child);
        this.partitioning = partitioning;
    }

    @Override
    public Morsels prepare(PrepareContext driver) {
        BatchSource rows;
        if (partitioning instanceof Partitioning.Clustered clustered) {
            rows = byHash(positionsOf(clustered.keys()), driver);
        } else if (partitioning instanceof Partitioning.Hashed hashed) {
            int[] keys = positionsOf(hashed.columns());
            int count = hashed.partitions();
            rows = scatter(count, () -> new HashPartitioner(keys, count), driver)
                    .sealEach(count);
        } else if (partitioning instanceof Partitioning.RoundRobin dealt) {
            int count = dealt.partitions();
            rows = scatter(count, () -> new RoundRobinPartitioner(count), driver)
                    .sealEach(count);
        } else if (partitioning instanceof Partitioning.Ranges ranges) {
            rows = byRange(SortKeys.of(ranges.order(), this), driver);
        } else {
            rows = gather(driver);
        }
        return Morsels.of(driver.keep(this, rows).morsels());
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        return worker.state(this).newIterator();
    }

    /** How many rows a prepared exchange into several morsels holds. */
    public long rowCount(WorkerContext worker) {
        PartitionedPages pages = pagesOf(worker);
        return pages.rows(0, pages.firstPartition(pages.morsels()));
    }

    /** How many of those are in one morsel. */
    public long rowCount(int morsel, WorkerContext worker) {
        PartitionedPages pages = pagesOf(worker);
        return pages.rows(pages.firstPartition(morsel), pages.firstPartition(morsel + 1));
    }

    /** About how many bytes one morsel's rows take in memory. */
    public long byteCount(int morsel, WorkerContext worker) {
        PartitionedPages pages = pagesOf(worker);
        return pages.bytes(pages.firstPartition(morsel), pages.firstPartition(morsel + 1));
    }

    /** Whether the rows are on disk, where {@link #column} has to read them all, and reserves what it returns. */
    public boolean hasSpilled(WorkerContext worker) {
        return pagesOf(worker).hasSpilled();
    }

    /** One column of all rows, in pieces, of a prepared exchange into several morsels. */
    public ColumnVector[] column(int position, WorkerContext worker) {
        PartitionedPages pages = pagesOf(worker);
        return pages.column(position, pages.reservation());
    }

    private PartitionedPages pagesOf(WorkerContext worker) {
        return (PartitionedPages) worker.state(this);
    }

    /** A worker's share of the budget shrinks as threads are added, and partitions have to shrink with it. */
    private BatchSource byHash(int[] keys, PrepareContext driver) {
        int threads = driver.query().workers().threads();
        int partitions = Math.max(MIN_HASH_PARTITIONS, Integer.highestOneBit(threads) * HASH_PARTITIONS_PER_THREAD);
        return scatter(partitions, () -> new HashPartitioner(keys, partitions), driver)
                .seal(partitions);
    }

    private PartitionedPages scatter(int partitions, Supplier<Partitioner> partitioners, PrepareContext driver) {
        PartitionedPages pages = new PartitionedPages(driver.query(this));
        driver.run(
                child(0),
                () -> driver.meter(this)
                        .timingSink(new ExchangeWriter(pages, pages.scatterer(partitioners.get(), partitions))));
        return pages;
    }

    private BatchSource byRange(SortKeys keys, PrepareContext driver) {
        QueryContext context = driver.query(this);
        OperatorMeter meter = driver.meter(this);
        PartitionedPages unsorted = new PartitionedPages(context);
        driver.run(child(0), () -> meter.timingSink(new ExchangeWriter(unsorted, unsorted::addWhole)));
        long rows = unsorted.rows(0, 1);
        long bytes = unsorted.bytes(0, 1);
        long share = context.memory().share();
        // Each range should be sorted within half a share, and the sample that finds the ranges should fit in one.
        long samples = Math.max(MIN_RANGE_SAMPLES, share / (bytes / Math.max(1, rows) + 1));
        long toFit = Math.min(4 * bytes / share, rows / MIN_RANGE_ROWS);
        long wanted = Math.min(Math.max(rows / RANGE_PARTITION_ROWS + 1, toFit), samples / 4);
        int partitions = (int) Long.highestOneBit(Math.min(MAX_RANGE_PARTITIONS, wanted));
        if (partitions == 1) {
            return unsorted.seal(1);
        }
        ColumnarBatch bounds =
                RangePartitioner.sampleBounds(unsorted, samples, keys, partitions, context.cancellation());
        PartitionedPages pages = new PartitionedPages(context);
        AtomicInteger next = new AtomicInteger();
        context.workers().forEach(context.workers().threads(), worker -> {
            long start = meter.start();
            PageSink scatter = pages.rearranger(new RangePartitioner(keys, bounds), partitions, bounds.types());
            MemoryBudget.Reservation memory = pages.reservation();
            for (int i = next.getAndIncrement(); i < unsorted.pageCount(); i = next.getAndIncrement()) {
                context.cancellation().check();
                ColumnarBatch page = unsorted.takePage(i);
                memory.resize(2 * page.retainedBytes());
                scatter.take(page);
            }
            memory.release();
            meter.stop(start);
        });
        unsorted.release();
        return pages.seal(partitions);
    }

    private BatchSource gather(PrepareContext driver) {
        Morsels morsels = child(0).prepare(driver);
        if (morsels.drains()) {
            return driver.collect(this, child(0), morsels, true);
        }
        return new BatchSource() {
            @Override
            public int morsels() {
                return 1;
            }

            @Override
            public BatchIterator newIterator() {
                return driver.stream(child(0), morsels);
            }
        };
    }

    @Override
    public Partitioning outputPartitioning() {
        return partitioning;
    }

    /** Sorted ranges that stream into one morsel stay sorted. */
    @Override
    public List<SortOrder> outputOrdering() {
        boolean kept = partitioning == Partitioning.Plain.SINGLE
                && child(0).outputPartitioning() instanceof Partitioning.Ranges ranges
                && ranges.order().equals(child(0).outputOrdering());
        return kept ? child(0).outputOrdering() : List.of();
    }

    @Override
    public PhysicalPlan withRuntimeFilter(Attribute column, RuntimeFilter filter) {
        return filterChild(column, filter);
    }

    @Override
    public boolean isUniqueBy(List<Attribute> keys) {
        return child(0).isUniqueBy(keys);
    }

    @Override
    public boolean keepsRows() {
        return true;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new ExchangeExec(partitioning, children.get(0));
    }

    @Override
    public String describe() {
        if (partitioning instanceof Partitioning.Clustered clustered) {
            return "Exchange hashpartitioning(" + Expression.join(clustered.keys(), ", ", Expression::toString) + ")";
        }
        if (partitioning instanceof Partitioning.Hashed hashed) {
            return "Exchange hashpartitioning(" + Expression.join(hashed.columns(), ", ", Expression::toString) + ", "
                    + hashed.partitions() + ")";
        }
        if (partitioning instanceof Partitioning.RoundRobin dealt) {
            return "Exchange RoundRobinPartitioning(" + dealt.partitions() + ")";
        }
        return partitioning instanceof Partitioning.Ranges ranges
                ? "Exchange rangepartitioning(" + ranges.order() + ")"
                : "Exchange SinglePartition";
    }
}
