package dev.sinter.storage;

import dev.sinter.table.ScanFilter;
import dev.sinter.vector.Value;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/** Chooses the tests that carry out a scan's filters, and prepares what the workers' copies of them share. */
final class ChunkFilters {
    /** A dictionary this small has a text filter run on all its entries at once, which lets chunks be skipped. */
    private static final int SMALL_DICTIONARY = 1024;

    private static final int LARGE_BITMAP = 1 << 21;

    private final TableSnapshot table;

    /** The largest bitmap that is worth making for one scan of this table. */
    private final long maxBits;

    ChunkFilters(TableSnapshot table) {
        this.table = table;
        maxBits = Math.min(1 << 26, 4096 + 8 * table.rowCount());
    }

    /** A maker for each test. */
    List<Supplier<ChunkFilter>> prepare(List<ScanFilter> filters) {
        List<Supplier<ChunkFilter>> tests = new ArrayList<>();
        BitSet notNull = new BitSet();
        for (ScanFilter filter : filters) {
            int ordinal = filter.ordinal();
            if (filter instanceof ScanFilter.IsNull) {
                tests.add(() -> new NullFilter(ordinal, true));
                continue;
            }
            ScanFilter tested = filter instanceof ScanFilter.Mandatory mandatory ? mandatory.filter() : filter;
            if (!(tested instanceof ScanFilter.Threshold threshold && threshold.keepNulls())) {
                notNull.set(ordinal);
            }
            if (filter instanceof ScanFilter.ColumnComparison comparison) {
                notNull.set(comparison.otherOrdinal());
            }
            if (!(filter instanceof ScanFilter.IsNotNull)) {
                tests.add(ofValues(filter));
            }
        }
        for (int next = notNull.nextSetBit(0); next >= 0; next = notNull.nextSetBit(next + 1)) {
            int ordinal = next;
            if (table.statistics(ordinal).nullCount() > 0) {
                tests.add(0, () -> new NullFilter(ordinal, false));
            }
        }
        return tests;
    }

    private Supplier<ChunkFilter> ofValues(ScanFilter filter) {
        int ordinal = filter.ordinal();
        if (filter instanceof ScanFilter.Mandatory mandatory) {
            Supplier<ChunkFilter> tests = ofValues(mandatory.filter());
            return () -> {
                ChunkFilter test = tests.get();
                test.advisory = false;
                return test;
            };
        }
        if (filter instanceof ScanFilter.IntegerRange range) {
            return range(ordinal, range.min(), range.max());
        }
        if (filter instanceof ScanFilter.DoubleRange range) {
            return range(ordinal, range.min(), range.max());
        }
        if (filter instanceof ScanFilter.OnIntegers test) {
            return ofSet(test);
        }
        if (filter instanceof ScanFilter.Text text) {
            Supplier<ChunkFilter> ofCodes = ofCodes(text);
            return table.column(ordinal).hasPlainChunks() ? () -> new TextFilter(text, ofCodes.get()) : ofCodes;
        }
        if (filter instanceof ScanFilter.ColumnComparison comparison) {
            return () -> new ColumnComparisonFilter(comparison);
        }
        if (filter instanceof ScanFilter.Bitmap bitmap) {
            long span = bitmap.max() - bitmap.min();
            return bitmap.min() > bitmap.max() || span >>> 31 != 0
                    ? range(ordinal, bitmap.min(), bitmap.max())
                    : bitmap(ordinal, new IntegerSet(bitmap.min(), bitmap.max(), bitmap.bits(), false), true);
        }
        if (filter instanceof ScanFilter.Bloom bloom) {
            return () -> new BloomFilter(bloom);
        }
        return () -> new ThresholdFilter((ScanFilter.Threshold) filter);
    }

    private Supplier<ChunkFilter> ofSet(ScanFilter.OnIntegers filter) {
        long[] members = filter.set().integers();
        Arrays.sort(members);
        if (members.length > 0 && Long.compareUnsigned(members[members.length - 1] - members[0], maxBits) > 0) {
            return () -> new HashSetFilter(filter, members);
        }
        return ofMembers(filter.ordinal(), members, members.length, filter.negated());
    }

    private Supplier<ChunkFilter> ofCodes(ScanFilter.Text filter) {
        Dictionary dictionary = table.column(filter.ordinal()).dictionary();
        if (dictionary.size() > SMALL_DICTIONARY) {
            byte[] outcomes = new byte[dictionary.size()];
            return () -> new MemoizedTextFilter(filter, dictionary, outcomes);
        }
        long[] passing = new long[dictionary.size()];
        int count = 0;
        for (int code = 0; code < passing.length; code++) {
            boolean matches =
                    filter.predicate().test(dictionary.data, dictionary.offsets[code], dictionary.length(code));
            if (matches != filter.negated()) {
                passing[count++] = code;
            }
        }
        return ofMembers(filter.ordinal(), passing, count, false);
    }

    /** A test for the first {@code count} members, which are distinct, sorted and near each other. */
    private Supplier<ChunkFilter> ofMembers(int ordinal, long[] members, int count, boolean negated) {
        if (count == 0) {
            return negated ? range(ordinal, Long.MIN_VALUE, Long.MAX_VALUE) : range(ordinal, 1, 0);
        }
        long min = members[0];
        long max = members[count - 1];
        if (!negated && max - min == count - 1) {
            return range(ordinal, min, max);
        }
        long[] bits = new long[(int) ((max - min) >>> 6) + 1];
        for (int i = 0; i < count; i++) {
            bits[(int) ((members[i] - min) >>> 6)] |= 1L << (members[i] - min);
        }
        IntegerSet set = new IntegerSet(min, max, bits, false);
        return bitmap(ordinal, negated ? set.complement() : set, false);
    }

    private Supplier<ChunkFilter> bitmap(int ordinal, IntegerSet set, boolean advisory) {
        if (table.statistics(ordinal).ascending() && set.max() - set.min() > LARGE_BITMAP) {
            // Only the chunks at its two ends reach past it, which does not repay a copy.
            return () -> new BitmapFilter(ordinal, set, advisory);
        }
        Value min = table.statistics(ordinal).min();
        Value max = table.statistics(ordinal).max();
        IntegerSet covering = min == null || max == null
                ? set.covering(0, table.column(ordinal).dictionary().size(), maxBits)
                : set.covering(min.low, max.low, maxBits);
        return () -> new BitmapFilter(ordinal, covering, advisory);
    }

    private static Supplier<ChunkFilter> range(int ordinal, long min, long max) {
        return () -> new RangeFilter(ordinal, min, max, false);
    }
}
