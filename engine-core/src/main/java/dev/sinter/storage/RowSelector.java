package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.NumberChunk;
import dev.sinter.storage.chunk.Selections;
import dev.sinter.table.filter.AdaptiveFilter.Verdict;
import dev.sinter.table.filter.FilterChain;
import dev.sinter.vector.Apart;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Selects the rows that pass one worker's tests, a window at a time. While many rows are left, tests that
 * can work on a mask do so, several rows to an instruction; the rest work on the selection of rows still left.
 */
final class RowSelector {
    /** The rows that are filtered at once: a multiple of 64 and a power of two. */
    static final int WINDOW = NumberChunk.ZONE;

    /** The rows that passed the last {@link #select}. */
    int[] selection = {};

    private final long[] mask = new long[WINDOW / 64];
    private final FilterChain<RowSelector, ChunkFilter> tests;
    private final Application application = new Application();
    private final Runnable task = application;

    /** The chunks of the row group. */
    Chunk[] chunks = {};

    /** Its rows that are not deleted, if some are. */
    private long @Nullable [] live;

    /** The rows of the group outside of which none can pass. */
    int firstRow;

    int endRow;

    private int from;
    private int rows;

    /** Whether the window's rows have gone from the mask to the selection. */
    private boolean listed;

    RowSelector(List<Supplier<ChunkFilter>> prepared) {
        List<ChunkFilter> made = new ArrayList<>();
        for (Supplier<ChunkFilter> test : prepared) {
            made.add(test.get());
        }
        tests = new FilterChain<>(made);
    }

    /** Whether some test gains from what becomes of the rows that it has passed so far. */
    boolean tightens() {
        boolean any = false;
        for (int i = 0; i < tests.size(); i++) {
            any |= tests.get(i).tightens();
        }
        return any;
    }

    /** Turns to a row group, and says which rows from {@link #firstRow} up to {@link #endRow} pass, deleted or not. */
    Verdict bind(RowGroup group, int first, int end) {
        chunks = group.chunks();
        live = group.live();
        firstRow = first;
        endRow = end;
        Verdict overall = Verdict.ALL;
        for (int i = 0; i < tests.size(); i++) {
            ChunkFilter test = tests.get(i);
            test.verdict = test.bind(chunks);
            if (test.verdict == Verdict.NONE) {
                return Verdict.NONE;
            }
            firstRow = Math.max(firstRow, test.firstRow);
            endRow = Math.min(endRow, test.endRow);
            if (test.verdict == Verdict.SOME || test.tightens()) {
                overall = Verdict.SOME;
            }
        }
        return firstRow < endRow ? overall : Verdict.NONE;
    }

    /** Where the window that starts at a row ends. */
    int endOfWindow(int first) {
        return Math.min(endRow, (first & -WINDOW) + WINDOW);
    }

    /** Counts the rows that pass in the window that starts at a row. */
    int count(int first) {
        from = first & -64;
        rows = endOfWindow(first) - from;
        listed = false;
        Selections.fill(mask, rows);
        mask[0] &= -1L << first;
        if (live == null) {
            return tests.run(this, rows - (first - from));
        }
        Selections.retain(mask, Selections.words(rows), from, live, 0);
        int count = Selections.count(mask, Selections.words(rows));
        return count == 0 ? 0 : tests.run(this, count);
    }

    /** As {@link #count}, and fills {@link #selection} with them. */
    int select(int first) {
        int count = count(first);
        if (count > 0 && !listed) {
            list(count);
        }
        return count;
    }

    /** Applies one test to the {@code count} rows that are left in the window, and counts those that pass. */
    int apply(ChunkFilter test, int count) {
        application.test = test;
        application.count = count;
        Apart.run(task);
        return application.count;
    }

    /** Keeps the tests out of the code of their chain, which the JIT then compiles once. */
    private final class Application implements Runnable {
        @Nullable
        ChunkFilter test;

        int count;

        @Override
        public void run() {
            count = countPassing(Objects.requireNonNull(test), count);
        }
    }

    private int countPassing(ChunkFilter test, int count) {
        if (!test.mayPassNear(from)) {
            return 0;
        }
        if (!listed) {
            if (test.canMask() && count * test.listedCost() >= rows * test.cost()) {
                int words = Selections.words(rows);
                test.mask(from, words, mask);
                return Selections.count(mask, words);
            }
            list(count);
        }
        return test.refine(selection, count);
    }

    private void list(int count) {
        listed = true;
        // A look-up has a word or two of rows, and needs no room for a window's.
        int room = Math.min(WINDOW, Integer.highestOneBit(rows + 64) * 2);
        if (selection.length < room) {
            selection = new int[room];
        }
        if (rows - count < rows / 32) {
            Selections.listRuns(mask, Selections.words(rows), from, selection);
        } else {
            Selections.list(mask, Selections.words(rows), from, selection);
        }
    }
}
