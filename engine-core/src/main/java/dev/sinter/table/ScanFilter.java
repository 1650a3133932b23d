package dev.sinter.table;

import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.LiteralSet;
import dev.sinter.vector.Ordering;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * A test that a scan runs on stored values, before it decodes them. NULL fails every test but {@link IsNull} and a
 * {@link Threshold} that keeps NULLs. The integer tests take booleans as 0 and 1, and on a string column that has a
 * {@link TableSource#dictionary} they test the codes.
 */
public sealed interface ScanFilter {
    /** The column's position in the table. */
    int ordinal();

    /** Whether rows that fail may be let through, as the scan does while the filter rejects little. */
    default boolean advisory() {
        return this instanceof Bitmap || this instanceof Bloom || this instanceof Threshold;
    }

    /** The same test, in a table whose columns have other positions. */
    default ScanFilter renumbered(IntUnaryOperator positions) {
        int column = positions.applyAsInt(ordinal());
        if (this instanceof Mandatory mandatory) {
            return new Mandatory(mandatory.filter.renumbered(positions));
        } else if (this instanceof IntegerRange range) {
            return new IntegerRange(column, range.min, range.max);
        } else if (this instanceof OnIntegers integers) {
            return new OnIntegers(column, integers.set, integers.negated);
        } else if (this instanceof DoubleRange range) {
            return new DoubleRange(column, range.min, range.max);
        } else if (this instanceof Text text) {
            return new Text(column, text.predicate, text.negated);
        } else if (this instanceof ColumnComparison both) {
            return new ColumnComparison(column, both.order, positions.applyAsInt(both.otherOrdinal));
        } else if (this instanceof Bitmap bitmap) {
            return new Bitmap(column, bitmap.min, bitmap.max, bitmap.bits);
        } else if (this instanceof Bloom bloom) {
            return new Bloom(column, bloom.min, bloom.max, bloom.words);
        } else if (this instanceof Threshold threshold) {
            return new Threshold(column, threshold.bound, threshold.ascending, threshold.keepNulls);
        } else if (this instanceof IsNull) {
            return new IsNull(column);
        } else if (this instanceof IsNotNull) {
            return new IsNotNull(column);
        }
        throw new AssertionError(this);
    }

    /** An advisory filter that is applied to every row all the same. */
    record Mandatory(ScanFilter filter) implements ScanFilter {
        @Override
        public int ordinal() {
            return filter.ordinal();
        }
    }

    /** Integers from {@code min} to {@code max} inclusive, which may be none. */
    record IntegerRange(int ordinal, long min, long max) implements ScanFilter {}

    /** Integers that are in a set, or that are not. A NULL in the set is ignored. */
    record OnIntegers(int ordinal, LiteralSet set, boolean negated) implements ScanFilter {}

    /** Floats or doubles whose {@link Ordering#sortableBits} are from {@code min} to {@code max} inclusive. */
    record DoubleRange(int ordinal, long min, long max) implements ScanFilter {}

    /** Strings that pass a test, or that do not. */
    record Text(int ordinal, BytesPredicate predicate, boolean negated) implements ScanFilter {}

    /** NULLs. */
    record IsNull(int ordinal) implements ScanFilter {}

    /** Values other than NULL. */
    record IsNotNull(int ordinal) implements ScanFilter {}

    /** Compares two integer columns of one type. {@code order} gets -1, 0 or 1 as the first is less, equal or greater. */
    record ColumnComparison(int ordinal, IntPredicate order, int otherOrdinal) implements ScanFilter {}

    /** Integers from {@code min} to {@code max} for which bit {@code value - min} is set. */
    @SuppressWarnings("ArrayRecordComponent")
    record Bitmap(int ordinal, long min, long max, long[] bits) implements ScanFilter {}

    /**
     * Integers from {@code min} to {@code max} that may have been added, by {@code words[word(value, words.length)] |=
     * mask(value)}. The number of words is a power of two.
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Bloom(int ordinal, long min, long max, long[] words) implements ScanFilter {
        /** Looking a value's bits up is cheaper than shifting each into place. */
        private static final long[] PATTERNS = new long[1024];

        static {
            for (int i = 0; i < PATTERNS.length; i++) {
                long hash = Hashing.of(i + 1L);
                PATTERNS[i] = 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12) | 1L << (hash >>> 18);
            }
        }

        /** The word that holds a value's bits. */
        public static int word(long value, int words) {
            return (int) (hash(value) >>> 20) & (words - 1);
        }

        /** The bits, at most four, that a value sets in its word. */
        public static long mask(long value) {
            return PATTERNS[(int) (hash(value) >>> 54)];
        }

        /** One multiplication, after a fold that lets keys which differ only in their high half reach every word. */
        private static long hash(long value) {
            return (value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
        }
    }

    /**
     * Values at most {@code bound} if ascending, and at least {@code bound} otherwise. The bound is a stored integer or
     * {@link Ordering#sortableBits}, and is read afresh for each batch; it may only tighten.
     */
    record Threshold(int ordinal, AtomicLong bound, boolean ascending, boolean keepNulls) implements ScanFilter {}
}
