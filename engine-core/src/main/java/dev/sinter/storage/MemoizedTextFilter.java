package dev.sinter.storage;

import dev.sinter.table.ScanFilter;
import dev.sinter.vector.dictionary.Dictionary;

/** Tests the codes of a large dictionary, running the predicate on each entry when some worker first meets it. */
final class MemoizedTextFilter extends NumberFilter {
    private static final byte FAILS = 1;
    private static final byte PASSES = 2;

    private final ScanFilter.Text filter;
    private final Dictionary dictionary;

    /** An outcome for each entry, or 0. Workers share it without locks, since a race only repeats the work. */
    private final byte[] outcomes;

    MemoizedTextFilter(ScanFilter.Text filter, Dictionary dictionary, byte[] outcomes) {
        super(filter.ordinal(), false);
        this.filter = filter;
        this.dictionary = dictionary;
        this.outcomes = outcomes;
    }

    @Override
    Verdict judge() {
        return Verdict.SOME;
    }

    @Override
    protected double cost() {
        return 5;
    }

    @Override
    int refine(int[] selection, int count) {
        long[] codes = keys(selection, count);
        byte[] known = outcomes;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int code = (int) codes[i];
            int outcome = known[code];
            if (outcome == 0) {
                outcome = evaluate(code);
            }
            selection[kept & (selection.length - 1)] = selection[i];
            kept += outcome >>> 1;
        }
        return kept;
    }

    private byte evaluate(int code) {
        boolean matches = filter.predicate().test(dictionary.data, dictionary.offsets[code], dictionary.length(code));
        byte outcome = matches != filter.negated() ? PASSES : FAILS;
        outcomes[code] = outcome;
        return outcome;
    }
}
