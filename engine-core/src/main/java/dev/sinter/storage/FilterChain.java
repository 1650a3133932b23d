package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.Selections;
import java.util.List;
import java.util.function.Supplier;

/**
 * One worker's tests, in the order that has lately rejected rows most cheaply. While many rows are left, tests that
 * can work on a mask do so, several rows to an instruction; the rest work on the selection of rows still left.
 */
final class FilterChain {
    /** The rows that are filtered at once: a multiple of 64 and a power of two. */
    static final int WINDOW = 2048;

    private static final int WINDOWS_BETWEEN_REVIEWS = 8;

    /** What it costs to list a row and test it there, in the units of {@link ChunkFilter#cost()}. */
    private static final int COST_OF_A_LISTED_ROW = 7;

    /** The rows that passed the last {@link #run}. */
    final int[] selection;

    private final long[] mask = new long[WINDOW / 64];
    private final ChunkFilter[] tests;
    private Chunk[] chunks = {};
    private int windows;

    FilterChain(List<Supplier<ChunkFilter>> prepared) {
        tests = new ChunkFilter[prepared.size()];
        for (int i = 0; i < tests.length; i++) {
            tests[i] = prepared.get(i).get();
        }
        selection = new int[tests.length == 0 ? 0 : WINDOW];
    }

    boolean isEmpty() {
        return tests.length == 0;
    }

    /** Turns to a row group, and says which of its rows can pass. */
    ChunkFilter.Verdict bind(Chunk[] groupChunks) {
        chunks = groupChunks;
        ChunkFilter.Verdict overall = ChunkFilter.Verdict.ALL;
        for (ChunkFilter test : tests) {
            test.verdict = test.bind(chunks);
            if (test.verdict == ChunkFilter.Verdict.NONE) {
                return ChunkFilter.Verdict.NONE;
            }
            if (test.verdict == ChunkFilter.Verdict.SOME || test.tightens()) {
                overall = ChunkFilter.Verdict.SOME;
            }
        }
        if (windows == 0) {
            sort();
        }
        return overall;
    }

    /** Fills {@link #selection} with those that pass of the {@code rows} rows at {@code from}, and counts them. */
    int run(int from, int rows) {
        if (++windows % WINDOWS_BETWEEN_REVIEWS == 2) {
            review();
        }
        int words = Selections.words(rows);
        int count = rows;
        boolean listed = false;
        Selections.fill(mask, rows);
        for (ChunkFilter test : tests) {
            if (test.tightens()) {
                test.verdict = test.bind(chunks);
                if (test.verdict == ChunkFilter.Verdict.NONE) {
                    return 0;
                }
            }
            if (test.verdict == ChunkFilter.Verdict.ALL || test.history.isResting()) {
                continue;
            }
            int before = count;
            if (listed) {
                count = test.refine(selection, count);
            } else if (test.canMask() && count * COST_OF_A_LISTED_ROW >= rows * test.cost()) {
                test.mask(from, words, mask);
                count = Selections.count(mask, words);
            } else {
                listed = true;
                list(from, rows, count);
                count = test.refine(selection, count);
            }
            test.history.record(before, count);
            if (count == 0) {
                return 0;
            }
        }
        if (!listed) {
            list(from, rows, count);
        }
        return count;
    }

    private void list(int from, int rows, int count) {
        if (rows - count < rows / 32) {
            Selections.listRuns(mask, Selections.words(rows), from, selection);
        } else {
            Selections.list(mask, Selections.words(rows), from, selection);
        }
    }

    private void review() {
        for (ChunkFilter test : tests) {
            test.history.review(test.advisory, test.cost());
        }
        sort();
    }

    /** An insertion sort, since the order seldom changes. */
    private void sort() {
        for (int i = 1; i < tests.length; i++) {
            ChunkFilter test = tests[i];
            int at = i;
            while (at > 0 && tests[at - 1].costPerRejection() > test.costPerRejection()) {
                tests[at] = tests[at - 1];
                at--;
            }
            tests[at] = test;
        }
    }
}
