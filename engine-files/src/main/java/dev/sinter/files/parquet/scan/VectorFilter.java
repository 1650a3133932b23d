package dev.sinter.files.parquet.scan;

import dev.sinter.storage.chunk.Selections;
import dev.sinter.table.ScanFilter;
import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.LiteralSet;
import java.util.Arrays;

/** One worker's form of a filter on one column. It tests decoded values, be they rows or a dictionary's entries. */
final class VectorFilter {
    final ScanFilter filter;
    private final SortableLongs keys = new SortableLongs();

    VectorFilter(ScanFilter filter) {
        this.filter = withoutWrapper(filter);
    }

    static ScanFilter withoutWrapper(ScanFilter filter) {
        return filter instanceof ScanFilter.Mandatory mandatory ? mandatory.filter() : filter;
    }

    static boolean passesNull(ScanFilter filter) {
        return filter instanceof ScanFilter.IsNull
                || (filter instanceof ScanFilter.Threshold threshold && threshold.keepNulls());
    }

    boolean testsOnlyNulls() {
        return filter instanceof ScanFilter.IsNull || filter instanceof ScanFilter.IsNotNull;
    }

    /** About how many processor cycles a value takes. */
    double cost() {
        if (filter instanceof ScanFilter.Text) {
            return 40;
        }
        return filter instanceof ScanFilter.Bloom || filter instanceof ScanFilter.OnIntegers ? 7 : 3;
    }

    /** Drops those of a window's wanted rows whose values fail; {@code packed} is as in {@link #mark}. */
    void keepPassing(ColumnVector values, boolean packed, RowWindow window) {
        if (values.nulls == null && filter instanceof ScanFilter.Bitmap bitmap && bitmap.min() <= bitmap.max()) {
            window.keepBits(keys.of(values), bitmap);
        } else {
            mark(values, packed, window.passes);
            window.keepPassing();
        }
    }

    /**
     * Writes 1 for each value that passes, and 0 for the others.
     *
     * @param packed whether the vector's strings lie in their order, with little between them
     */
    void mark(ColumnVector vector, boolean packed, byte[] passes) {
        int count = vector.size;
        if (testsOnlyNulls()) {
            Arrays.fill(passes, 0, count, (byte) (filter instanceof ScanFilter.IsNull ? 0 : 1));
        } else if (filter instanceof ScanFilter.Text text) {
            markText((BytesVector) vector, text.predicate(), text.negated(), packed && vector.nulls == null, passes);
        } else {
            markKeys(keys.of(vector), count, passes);
        }
        if (vector.nulls != null) {
            markNulls(vector.nulls, count, passesNull(filter) ? 1 : 0, passes);
        }
    }

    private void markKeys(long[] values, int count, byte[] passes) {
        KeyRange range = KeyRange.of(filter);
        if (filter instanceof ScanFilter.OnIntegers test) {
            markMembers(values, count, test.set(), test.negated(), passes);
        } else if (range.min() > range.max()) {
            Arrays.fill(passes, 0, count, (byte) 0);
        } else if (filter instanceof ScanFilter.Bloom bloom) {
            markBloom(values, count, bloom.words(), passes);
        } else if (filter instanceof ScanFilter.Bitmap bitmap) {
            markBits(values, count, range.min(), range.max() - range.min(), bitmap.bits(), passes);
        } else {
            markRange(values, count, range.min(), range.max() - range.min(), passes);
        }
    }

    private static void markRange(long[] values, int count, long min, long span, byte[] passes) {
        for (int i = 0; i < count; i++) {
            passes[i] = (byte) Selections.atMost(values[i] - min, span);
        }
    }

    private static void markBits(long[] values, int count, long min, long span, long[] bits, byte[] passes) {
        for (int i = 0; i < count; i++) {
            passes[i] = (byte) RowWindow.bitAt(values[i] - min, span, bits);
        }
    }

    private static void markBloom(long[] values, int count, long[] words, byte[] passes) {
        for (int i = 0; i < count; i++) {
            long missing = ScanFilter.Bloom.mask(values[i]) & ~words[ScanFilter.Bloom.word(values[i], words.length)];
            passes[i] = (byte) (Long.numberOfLeadingZeros(missing) >>> 6);
        }
    }

    private static void markMembers(long[] values, int count, LiteralSet set, boolean negated, byte[] passes) {
        for (int i = 0; i < count; i++) {
            passes[i] = (byte) (set.test(values[i]) != negated ? 1 : 0);
        }
    }

    /** Among packed strings, one search through all their bytes beats a search in each. */
    private static void markText(
            BytesVector strings, BytesPredicate predicate, boolean negated, boolean packed, byte[] passes) {
        byte[] data = strings.data;
        int[] starts = strings.starts;
        int[] lengths = strings.lengths;
        int count = strings.size;
        int last = packed && count > 0 ? starts[count - 1] + lengths[count - 1] : 0;
        int skipped = 0;
        for (int i = 0; i < count; i++) {
            int start = starts[i];
            if (packed && skipped <= start) {
                skipped = predicate.skipFailing(data, start, last);
            }
            boolean matches = start + lengths[i] >= skipped && predicate.test(data, start, lengths[i]);
            passes[i] = (byte) (matches != negated ? 1 : 0);
        }
    }

    private static void markNulls(boolean[] nulls, int count, int outcome, byte[] passes) {
        for (int i = 0; i < count; i++) {
            int isNull = nulls[i] ? 1 : 0;
            passes[i] = (byte) ((passes[i] & ~isNull) | (outcome & isNull));
        }
    }
}
