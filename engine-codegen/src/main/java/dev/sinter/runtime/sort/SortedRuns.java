package dev.sinter.runtime.sort;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.spill.Block;
import dev.sinter.spill.SpillFile;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.RowBytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sorted runs of one external sort. Only neighbours are merged, so ties stay in the order of the input. */
final class SortedRuns {
    private static final int MAX_FAN_IN = 64;
    private static final long MIN_PAGE_BYTES = 1 << 10;
    private static final long MAX_PAGE_BYTES = 1 << 17;

    /** A merge holds each run's page, a copy of it, and the arrays that sort the copy, all with room to spare. */
    private static final int PAGES_PER_RUN = 5;

    private final List<DataType> types;
    private final SortKeys keys;
    private final long limit;
    private final QueryContext context;
    private final MemoryBudget.Reservation memory;
    private final long pageBytes;
    private final ColumnarBatch page;
    private List<List<Block>> runs = new ArrayList<>();
    private SpillFile file;
    private @Nullable SpillFile nextFile;
    private @Nullable RunMerge merge;

    /** More than {@link #pageBytes} if a single row is. */
    private long largestPage;

    /** No run is kept, and no merge taken, beyond its first {@code limit} rows. */
    SortedRuns(List<DataType> types, SortKeys keys, long limit, String holder, QueryContext context) {
        this.types = types;
        this.keys = keys;
        this.limit = limit;
        this.context = context;
        this.memory = context.memory().reservation(holder);
        long affordable = context.memory().share() / (2 * PAGES_PER_RUN * MAX_FAN_IN);
        this.pageBytes = Math.max(MIN_PAGE_BYTES, Math.min(MAX_PAGE_BYTES, affordable));
        this.largestPage = pageBytes;
        this.page = ColumnarBatch.of(types, 0);
        this.file = context.spills().create(types);
    }

    /** Adds a run of a batch's rows in the given order. */
    void write(ColumnarBatch rows, int[] order) {
        List<Block> run = new ArrayList<>();
        int total = (int) Math.min(limit, rows.size);
        for (int from = 0; from < total; from += page.size) {
            context.cancellation().check();
            int count = RowBytes.fitting(rows, order, from, Math.min(ColumnarBatch.ROWS, total - from), pageBytes);
            page.clear();
            page.appendRows(rows, order, from, count);
            largestPage = Math.max(largestPage, RowBytes.used(page));
            run.add(file.write(page, 0, count));
        }
        runs.add(run);
    }

    /** Merges in passes until one merge can take all the runs that are left. */
    void startMerge() {
        int fanIn = reserveFanIn();
        while (runs.size() > fanIn) {
            SpillFile target = context.spills().create(types);
            nextFile = target;
            List<List<Block>> longer = new ArrayList<>();
            for (int first = 0; first < runs.size(); first += fanIn) {
                RunMerge group = mergeOf(runs.subList(first, Math.min(runs.size(), first + fanIn)));
                longer.add(writeMerged(group, target));
            }
            file.close();
            file = target;
            nextFile = null;
            runs = longer;
        }
        merge = mergeOf(runs);
    }

    /** Takes only half a share, since the operator that reads the merge runs at the same time. */
    private int reserveFanIn() {
        long perRun = PAGES_PER_RUN * largestPage;
        long affordable = Math.min(MAX_FAN_IN, context.memory().share() / 2 / perRun);
        for (int fanIn = (int) Math.min(affordable, runs.size()); fanIn > 2; fanIn /= 2) {
            if (memory.tryResize(fanIn * perRun)) {
                return fanIn;
            }
        }
        memory.resize(Math.min(2, runs.size()) * 2L * largestPage);
        return 2;
    }

    private RunMerge mergeOf(List<List<Block>> group) {
        return new RunMerge(file, group, page, keys, limit, pageBytes, context.cancellation());
    }

    private static List<Block> writeMerged(RunMerge group, SpillFile target) {
        List<Block> run = new ArrayList<>();
        for (ColumnarBatch rows = group.next(); rows != null; rows = group.next()) {
            run.add(target.write(rows, 0, rows.size));
        }
        return run;
    }

    /** The next rows of the last merge. */
    @Nullable
    ColumnarBatch next() {
        return merge == null ? null : merge.next();
    }

    void close() {
        memory.release();
        file.close();
        if (nextFile != null) {
            nextFile.close();
        }
    }
}
