package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.memory.MemoryPool;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.Pushdown;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanDescription;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.StoredSize;
import dev.sinter.table.StoredStrings;
import dev.sinter.table.TableSource;
import dev.sinter.table.filter.AdaptiveFilter;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of a table in memory at one moment. Immutable. */
public final class TableSnapshot implements TableSource {
    private final Schema schema;
    private final List<RowGroup> groups;
    private final List<StoredColumn> columns;
    private final long rowCount;
    private final long bytes;
    private final Object identity = new Object();
    private final SnapshotMemory memory;

    /** {@code before} is the snapshot that this one extends, if any. */
    TableSnapshot(
            Schema schema,
            List<RowGroup> groups,
            List<StoredColumn> columns,
            @Nullable TableSnapshot before,
            MemoryPool pool) {
        this.schema = schema;
        this.groups = List.copyOf(groups);
        this.columns = columns;
        long rows = 0;
        long held = 0;
        for (RowGroup group : groups) {
            rows += group.rows();
            held += group.retainedBytes();
        }
        long replaced = 0;
        for (int i = 0; rows > 0 && i < columns.size(); i++) {
            Dictionary dictionary = columns.get(i).dictionary();
            held += dictionary.retainedBytes() + columns.get(i).sketch().retainedBytes();
            if (before != null && !dictionary.sharesArraysWith(before.column(i).dictionary())) {
                replaced += before.column(i).dictionary().retainedBytes();
            }
        }
        rowCount = rows;
        bytes = held;
        memory = before == null || before.rowCount == 0
                ? new SnapshotMemory(pool, held)
                : before.memory.extended(held, replaced);
    }

    /** The bytes of the heap that the rows take. */
    public long bytes() {
        return bytes;
    }

    public StoredSize size() {
        return new StoredSize(rowCount, bytes);
    }

    /** Stands for this snapshot in comparisons, without keeping its rows in memory. */
    public Object identity() {
        return identity;
    }

    SnapshotMemory memory() {
        return memory;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public ColumnStatistics statistics(int ordinal) {
        return columns.get(ordinal).statistics();
    }

    @Override
    public String describe() {
        return "memory";
    }

    @Override
    public @Nullable Dictionary dictionary(int ordinal) {
        StoredColumn column = columns.get(ordinal);
        return column.hasPlainChunks() || column.dictionary().size() == 0 ? null : column.dictionary();
    }

    @Override
    public @Nullable StoredStrings storedStrings(int ordinal) {
        return ChunkedStrings.of(this, ordinal);
    }

    @Override
    public Pushdown pushdown(ScanFilter kernel) {
        return Pushdown.EXACT;
    }

    @Override
    public boolean takesRuntimeFilters(ScanColumn column) {
        return true;
    }

    @Override
    public boolean hasCheapBatches() {
        return true;
    }

    @Override
    public String explain(ScanDescription scan) {
        return "InMemoryScan " + scan.table() + " " + scan.output()
                + (scan.conditions().isEmpty() ? "" : ", PushedFilters: " + scan.conditions());
    }

    @Override
    public boolean canClusterBy(int ordinal) {
        ColumnStatistics statistics = statistics(ordinal);
        return schema.field(ordinal).type().layout().isInteger()
                && statistics.ascending()
                && statistics.distinctCount() >= 4L * groups.size();
    }

    /** Each row group is a morsel, but for those at either end that a range rules out. A vector has NULL marks only while its chunk has NULLs. */
    @Override
    public BatchSource scan(ScanRequest request, QueryContext context) {
        List<ScanColumn> output = request.columns();
        int clusterOrdinal = request.clusterOrdinal();
        for (ScanColumn column : output) {
            if (column.codes() && dictionary(column.ordinal()) == null) {
                throw SinterException.internal("codes were asked of a column that has no dictionary");
            }
        }
        memory.hold();
        context.memory().onClose(memory::release);
        List<Supplier<ChunkFilter>> tests = new ChunkFilters(this).prepare(request.kernels());
        // A look-up that is left with one morsel wakes no worker.
        int from = 0;
        int to = groups.size();
        if (clusterOrdinal < 0 && !tests.isEmpty()) {
            List<ChunkFilter> bounds = new ArrayList<>();
            for (Supplier<ChunkFilter> test : tests) {
                if (test.get() instanceof RangeFilter range) {
                    bounds.add(range);
                }
            }
            while (to - from > 1 && rulesOut(bounds, groups.get(from))) {
                from++;
            }
            while (to - from > 1 && rulesOut(bounds, groups.get(to - 1))) {
                to--;
            }
        }
        int firstGroup = from;
        int morsels = to - from;
        return new BatchSource() {
            @Override
            public int morsels() {
                return morsels;
            }

            @Override
            public BatchIterator newIterator() {
                ScanIterator rows = new ScanIterator(
                        TableSnapshot.this, firstGroup, output, new RowSelector(tests), context.cancellation());
                return clusterOrdinal < 0 ? rows : new ClusteredScan(rows, groups, clusterOrdinal);
            }
        };
    }

    private static boolean rulesOut(List<ChunkFilter> tests, RowGroup group) {
        for (int i = 0; i < tests.size(); i++) {
            if (tests.get(i).bind(group.chunks()) == AdaptiveFilter.Verdict.NONE) {
                return true;
            }
        }
        return false;
    }

    List<RowGroup> groups() {
        return groups;
    }

    StoredColumn column(int ordinal) {
        return columns.get(ordinal);
    }
}
