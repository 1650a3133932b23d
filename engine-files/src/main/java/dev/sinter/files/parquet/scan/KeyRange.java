package dev.sinter.files.parquet.scan;

import dev.sinter.table.ScanFilter;

/** The {@link SortableLongs} from one to another inclusive, which may be none. */
record KeyRange(long min, long max) {
    static final KeyRange ALL = new KeyRange(Long.MIN_VALUE, Long.MAX_VALUE);

    /** The range outside which no value passes a filter just now. */
    static KeyRange of(ScanFilter filter) {
        if (filter instanceof ScanFilter.IntegerRange range) {
            return new KeyRange(range.min(), range.max());
        }
        if (filter instanceof ScanFilter.DoubleRange range) {
            return new KeyRange(range.min(), range.max());
        }
        if (filter instanceof ScanFilter.Bitmap bitmap) {
            return new KeyRange(bitmap.min(), bitmap.max());
        }
        if (filter instanceof ScanFilter.Bloom bloom) {
            return new KeyRange(bloom.min(), bloom.max());
        }
        if (filter instanceof ScanFilter.Threshold threshold) {
            long bound = threshold.bound().get();
            return threshold.ascending() ? new KeyRange(Long.MIN_VALUE, bound) : new KeyRange(bound, Long.MAX_VALUE);
        }
        return ALL;
    }

    boolean overlaps(KeyRange other) {
        return Math.max(min, other.min) <= Math.min(max, other.max);
    }
}
