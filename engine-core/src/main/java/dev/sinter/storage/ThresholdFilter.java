package dev.sinter.storage;

import dev.sinter.storage.chunk.Selections;
import dev.sinter.table.ScanFilter;
import org.jspecify.annotations.Nullable;

/** A range with one end that a top-N keeps moving inwards. */
final class ThresholdFilter extends RangeFilter {
    private final ScanFilter.Threshold filter;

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
        return keptNulls() != null || super.mayPassNear(row);
    }

    @Override
    boolean canMask() {
        return keptNulls() == null && super.canMask();
    }

    @Override
    int refine(int[] selection, int count) {
        long[] validity = keptNulls();
        if (validity == null) {
            return super.refine(selection, count);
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
