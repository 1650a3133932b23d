package dev.sinter.storage;

import dev.sinter.storage.chunk.Selections;
import dev.sinter.table.ScanFilter;
import org.jspecify.annotations.Nullable;

/** A range with one end that a top-N keeps moving inwards. */
final class ThresholdFilter extends RangeFilter {
    private final ScanFilter.Threshold filter;

    /** Whether the window's zone has no value within the bound, so that only its NULLs can pass. */
    private boolean onlyNulls;

    ThresholdFilter(ScanFilter.Threshold filter) {
        super(filter.ordinal(), Long.MIN_VALUE, Long.MAX_VALUE, true);
        this.filter = filter;
    }

    @Override
    Verdict judge() {
        if (filter.ascending()) {
            max = filter.bound().get();
        } else {
            min = filter.bound().get();
        }
        Verdict ofValues = super.judge();
        return ofValues == Verdict.NONE && keptNulls() != null ? Verdict.SOME : ofValues;
    }

    @Override
    boolean tightens() {
        return true;
    }

    @Override
    boolean mayPassNear(int row) {
        onlyNulls = !super.mayPassNear(row);
        return !onlyNulls || keptNulls() != null;
    }

    @Override
    boolean canMask() {
        return keptNulls() == null ? super.canMask() : onlyNulls;
    }

    @Override
    void mask(int from, int words, long[] mask) {
        long[] validity = keptNulls();
        if (validity == null) {
            super.mask(from, words, mask);
        } else {
            Selections.retain(mask, words, from, validity, -1);
        }
    }

    @Override
    int refine(int[] selection, int count) {
        long[] validity = keptNulls();
        if (validity == null) {
            return super.refine(selection, count);
        }
        if (onlyNulls) {
            return Selections.refine(selection, count, validity, 1);
        }
        long[] keys = keys(selection, count);
        long low = min;
        long span = max - min;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selection[i];
            selection[kept & (selection.length - 1)] = row;
            kept += Selections.atMost(keys[i] - low, span) | (~(int) (validity[row >>> 6] >>> row) & 1);
        }
        return kept;
    }

    /** The chunk's validity, if it has NULLs and they pass. */
    private long @Nullable [] keptNulls() {
        return filter.keepNulls() ? chunk.validity : null;
    }
}
