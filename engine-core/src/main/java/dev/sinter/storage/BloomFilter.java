package dev.sinter.storage;

import dev.sinter.table.ScanFilter;

/** Keeps the integers that a Bloom filter may hold. */
final class BloomFilter extends NumberFilter {
    private final ScanFilter.Bloom filter;

    BloomFilter(ScanFilter.Bloom filter) {
        super(filter.ordinal(), true);
        this.filter = filter;
    }

    @Override
    Verdict judge() {
        return Math.max(chunk.min, filter.min()) > Math.min(chunk.max, filter.max()) ? Verdict.NONE : Verdict.SOME;
    }

    @Override
    protected double cost() {
        return 5;
    }

    @Override
    int refine(int[] selection, int count) {
        long[] keys = keys(selection, count);
        long[] words = filter.words();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long key = keys[i];
            long missing = ScanFilter.Bloom.mask(key) & ~words[ScanFilter.Bloom.word(key, words.length)];
            selection[kept & (selection.length - 1)] = selection[i];
            kept += Long.numberOfLeadingZeros(missing) >>> 6;
        }
        return kept;
    }
}
