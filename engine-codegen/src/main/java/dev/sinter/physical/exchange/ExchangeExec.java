package dev.sinter.physical.exchange;

import dev.sinter.context.QueryContext;
import dev.sinter.execution.Execution;
import dev.sinter.execution.OrderedStream;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.RuntimeFilter;
import dev.sinter.physical.sort.SortKeys;
import dev.sinter.runtime.Morsels;
import dev.sinter.source.BatchSource;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Spreads rows over morsels anew. Into one morsel they stream, in order; into several they are first all collected. */
public final class ExchangeExec extends PhysicalPlan {
    private static final int MIN_HASH_PARTITIONS = 128;
    private static final int MAX_RANGE_PARTITIONS = 256;
    private static final int RANGE_PARTITION_ROWS = 1 << 14;

    private final Partitioning partitioning;

    public ExchangeExec(Partitioning partitioning, PhysicalPlan child) {
        super(child);
        this.partitioning = partitioning;
    }

    @Override
    public Morsels prepare(Execution execution) {
        BatchSource rows;
        if (partitioning instanceof Partitioning.Clustered clustered) {
            rows = byHash(positionsOf(clustered.keys()), execution);
        } else if (partitioning instanceof Partitioning.Hashed hashed) {
            int[] keys = positionsOf(hashed.columns());
            int count = hashed.partitions();
            rows = scatter(count, () -> new HashPartitioner(keys, count), execution)
                    .sealEach(count);
        } else if (partitioning instanceof Partitioning.RoundRobin dealt) {
            int count = dealt.partitions();
            rows = scatter(count, () -> new RoundRobinPartitioner(count), execution)
                    .sealEach(count);
        } else if (partitioning instanceof Partitioning.Ranges ranges) {
            rows = byRange(SortKeys.of(ranges.order(), this), execution);
        } else {
            rows = gather(execution);
        }
        return Morsels.of(execution.keep(this, rows).morsels());
    }

    @Override
    public BatchIterator batches(Execution execution) {
        return execution.state(this, BatchSource.class).newIterator();
    }

    /** One column of all rows, in pieces, of a prepared exchange into several morsels. */
    public ColumnVector[] column(int position, Execution execution) {
        return execution.state(this, PartitionedPages.class).column(position);
    }

    private BatchSource byHash(int[] keys, Execution execution) {
        int threads = execution.context().workers().threads();
        int partitions = Math.max(MIN_HASH_PARTITIONS, Integer.highestOneBit(threads) * 8);
        return scatter(partitions, () -> new HashPartitioner(keys, partitions), execution)
                .seal(partitions);
    }

    private PartitionedPages scatter(int partitions, Supplier<Partitioner> partitioners, Execution execution) {
        PartitionedPages pages = new PartitionedPages(execution.context().memory());
        execution.run(
                child(0),
                () -> new PageWriter(
                        PartitionedPages.PAGE_ROWS,
                        pages.reservation(),
                        pages.scatterer(partitioners.get(), partitions)));
        return pages;
    }

    private BatchSource byRange(SortKeys keys, Execution execution) {
        QueryContext context = execution.context();
        PartitionedPages pages = new PartitionedPages(context.memory());
        List<ColumnarBatch> unsorted = Collections.synchronizedList(new ArrayList<>());
        execution.run(
                child(0),
                () -> new PageWriter(PartitionedPages.PAGE_ROWS, pages.reservation(), page -> {
                    unsorted.add(page);
                    return page;
                }));
        long rows = 0;
        for (ColumnarBatch page : unsorted) {
            rows += page.size;
        }
        int partitions = (int) Long.highestOneBit(Math.min(MAX_RANGE_PARTITIONS, rows / RANGE_PARTITION_ROWS + 1));
        if (partitions == 1) {
            unsorted.forEach(pages::addWhole);
            return pages.seal(1);
        }
        ColumnarBatch bounds = RangePartitioner.sampleBounds(unsorted, rows, keys, partitions, context.cancellation());
        AtomicInteger next = new AtomicInteger();
        context.workers().forEach(context.workers().threads(), worker -> {
            UnaryOperator<ColumnarBatch> scatter = pages.scatterer(new RangePartitioner(keys, bounds), partitions);
            for (int i = next.getAndIncrement(); i < unsorted.size(); i = next.getAndIncrement()) {
                context.cancellation().check();
                // The copy takes the place of the page, and with it the page's share of the budget.
                unsorted.set(i, scatter.apply(unsorted.get(i)));
            }
        });
        return pages.seal(partitions);
    }

    private BatchSource gather(Execution execution) {
        Morsels morsels = child(0).prepare(execution);
        if (morsels.drains()) {
            return PageList.collect(child(0), morsels, true, execution);
        }
        return new BatchSource() {
            @Override
            public int morsels() {
                return 1;
            }

            @Override
            public BatchIterator newIterator() {
                OrderedStream stream = new OrderedStream(child(0), morsels, execution);
                return new BatchIterator() {
                    @Override
                    public void open(int morsel) {}

                    @Override
                    public @Nullable ColumnarBatch next() {
                        return stream.next();
                    }

                    @Override
                    public void close() {
                        stream.close();
                    }
                };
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
