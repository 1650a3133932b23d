package dev.sinter.storage;

import dev.sinter.table.ScanFilter;
import dev.sinter.vector.LiteralSet;
import java.util.Arrays;

/** Keeps the integers that are in a set too scattered for a bitmap, or that are not. */
final class HashSetFilter extends NumberFilter {
    private final ScanFilter.OnIntegers filter;
    private final long[] sortedMembers;

    HashSetFilter(ScanFilter.OnIntegers filter, long[] sortedMembers) {
        super(filter.ordinal(), false);
        this.filter = filter;
        this.sortedMembers = sortedMembers;
    }

    @Override
    Verdict judge() {
        int found = Arrays.binarySearch(sortedMembers, chunk.min);
        int next = found < 0 ? ~found : found;
        if (next < sortedMembers.length && sortedMembers[next] <= chunk.max) {
            return Verdict.SOME;
        }
        return filter.negated() ? Verdict.ALL : Verdict.NONE;
    }

    @Override
    protected double cost() {
        return 8;
    }

    @Override
    int refine(int[] selection, int count) {
        long[] keys = keys(selection, count);
        LiteralSet set = filter.set();
        boolean negated = filter.negated();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            selection[kept & (selection.length - 1)] = selection[i];
            kept += set.test(keys[i]) != negated ? 1 : 0;
        }
        return kept;
    }
}
