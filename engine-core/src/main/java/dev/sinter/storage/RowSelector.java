package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.Selections;
import dev.sinter.table.filter.AdaptiveFilter.Verdict;
import dev.sinter.table.filter.FilterChain;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Selects the rows that pass one worker's tests, a window at a time. While many rows are left, tests that
 * can work on a mask do so, several rows to an instruction; the rest work on the selection of rows still left.
 */
final class RowSelector {
    /** The rows that are filtered at once: a multiple of 64 and a power of two. */
    static final int WINDOW = 2048;

    /** What it costs to list a row and test it there, in the units of {@link ChunkFilter#cost()}. */
    private static final int COST_OF_A_LISTED_ROW = 7;

    /** The rows that passed the last {@link #run}. */
    final int[] selection;

    private final long[] mask = new long[WINDOW / 64];
    private final FilterChain<RowSelector, ChunkFilter> tests;

    /** The chunks of the row group. */
    Chunk[] chunks = {};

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
        selection = new int[made.isEmpty() ? 0 : WINDOW];
    }

    boolean isEmpty() {
        return tests.size() == 0;
    }

    /** Turns to a row group, and says which of its rows can pass. */
    Verdict bind(Chunk[] groupChunks) {
        chunks = groupChunks;
        Verdict overall = Verdict.ALL;
        for (int i = 0; i < tests.size(); i++) {
            ChunkFilter test = tests.get(i);
            test.verdict = test.bind(chunks);
            if (test.verdict == Verdict.NONE) {
                return Verdict.NONE;
            }
            if (test.verdict == Verdict.SOME || test.tightens()) {
                overall = Verdict.SOME;
            }
        }
        return overall;
    }

    /** The first row from {@code from} on that the order of the group's values leaves a chance. */
    int firstRow(int from) {
        int first = from;
        for (int i = 0; i < tests.size(); i++) {
            first = tests.get(i).verdict == Verdict.SOME
                    ? Math.max(first, tests.get(i).firstRow())
                    : first;
        }
        return first;
    }

    /** Likewise the end of those rows, up to {@code to}. */
    int endRow(int to) {
        int end = to;
        for (int i = 0; i < tests.size(); i++) {
            end = tests.get(i).verdict == Verdict.SOME
                    ? Math.min(end, tests.get(i).endRow())
                    : end;
        }
        return end;
    }

    /** Fills {@link #selection} with those that pass of the {@code rows} rows at {@code from}, and counts them. */
    int run(int from, int rows) {
        this.from = from;
        this.rows = rows;
        listed = false;
        Selections.fill(mask, rows);
        int count = tests.run(this, rows);
        if (count > 0 && !listed) {
            list(count);
        }
        return count;
    }

    /** Applies one test to the {@code count} rows that are left in the window, and counts those that pass. */
    int apply(ChunkFilter test, int count) {
        if (!listed) {
            if (test.canMask() && count * COST_OF_A_LISTED_ROW >= rows * test.cost()) {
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
        if (rows - count < rows / 32) {
            Selections.listRuns(mask, Selections.words(rows), from, selection);
        } else {
            Selections.list(mask, Selections.words(rows), from, selection);
        }
    }
}
