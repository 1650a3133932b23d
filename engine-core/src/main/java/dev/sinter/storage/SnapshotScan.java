package dev.sinter.storage;

import dev.sinter.context.Cancellation;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.filter.AdaptiveFilter.Verdict;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DebugFlags;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The morsels of one scan. Each row group is one, but for those that a range rules out. If the ranges leave few rows, they
 * are all one morsel, so a look-up wakes no worker even when updates have spread its candidates over several groups.
 */
final class SnapshotScan implements BatchSource {
    private final TableSnapshot table;
    private final ScanRequest request;
    private final Cancellation cancellation;
    private final List<Supplier<ChunkFilter>> tests;

    /** Starts with the positions of the groups that are read. */
    private final int[] chosen;

    private final int chosenCount;
    private final long candidates;
    private final boolean oneMorsel;

    SnapshotScan(TableSnapshot table, ScanRequest request, Cancellation cancellation) {
        this.table = table;
        this.request = request;
        this.cancellation = cancellation;
        tests = new ChunkFilters(table).prepare(request.kernels());
        List<RangeFilter> ranges = new ArrayList<>();
        for (int i = 0; request.clusterOrdinal() < 0 && i < tests.size(); i++) {
            if (tests.get(i).get() instanceof RangeFilter range) {
                ranges.add(range);
            }
        }
        List<RowGroup> groups = table.groups();
        chosen = new int[groups.size()];
        int count = 0;
        long total = 0;
        for (int i = 0; i < chosen.length; i++) {
            int rows = rowsWithin(ranges, groups.get(i));
            if (rows > 0) {
                chosen[count++] = i;
                total += rows;
            }
        }
        chosenCount = count;
        candidates = total;
        oneMorsel = !ranges.isEmpty() && count != 1 && candidates <= DebugFlags.MORSEL_ROWS;
    }

    /** No more of a group's rows are within all the ranges. */
    private static int rowsWithin(List<RangeFilter> ranges, RowGroup group) {
        int first = 0;
        int end = group.rows();
        for (int i = 0; i < ranges.size(); i++) {
            RangeFilter range = ranges.get(i);
            if (range.bind(group.chunks()) == Verdict.NONE) {
                return 0;
            }
            first = Math.max(first, range.firstRow);
            end = Math.min(end, range.endRow);
        }
        return end - first;
    }

    /** The rows that bounds and searches leave to be tested. */
    long candidates() {
        return candidates;
    }

    @Override
    public int morsels() {
        return oneMorsel ? 1 : chosenCount;
    }

    @Override
    public BatchIterator newIterator() {
        ScanIterator rows = new ScanIterator(
                table.schema(), table::values, table.groups(), request.columns(), new RowSelector(tests), cancellation);
        if (request.clusterOrdinal() >= 0) {
            return new ClusteredScan(rows, table.groups(), request.clusterOrdinal());
        }
        rows.confine(chosen);
        return oneMorsel ? new AllGroups(rows) : rows;
    }

    private final class AllGroups implements BatchIterator {
        private final ScanIterator rows;
        private int opened;

        AllGroups(ScanIterator rows) {
            this.rows = rows;
        }

        @Override
        public void open(int morsel) {
            opened = 0;
        }

        @Override
        public @Nullable ColumnarBatch next() {
            ColumnarBatch batch = opened == 0 ? null : rows.next();
            while (batch == null && opened < chosenCount) {
                rows.open(opened++);
                batch = rows.next();
            }
            return batch;
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
