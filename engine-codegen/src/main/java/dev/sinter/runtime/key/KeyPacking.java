package dev.sinter.runtime.key;

import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Primitive;
import dev.sinter.vector.Scalar;

/** The scalar methods of which a {@link KeyCoding}'s packed key is made. */
public final class KeyPacking {
    private KeyPacking() {}

    @Scalar(source = "$0", primitive = Primitive.SAME)
    public static long asLong(long value) {
        return value;
    }

    @Scalar
    public static long bits(double value) {
        return Ordering.sortableBits(value);
    }

    @Scalar(source = "$0 - $1", primitive = Primitive.SUBTRACT)
    public static long offset(long value, long min) {
        return value - min;
    }

    /** Appends one digit, in a base that is its own span. */
    @Scalar(source = "$0 * $3 + ($1 - $2)", primitive = Primitive.PACK)
    public static long pack(long before, long value, long min, long span) {
        return before * span + (value - min);
    }

    @Scalar
    public static long hashWide(long high, long low) {
        return Hashing.of(high, low);
    }

    @Scalar(primitive = Primitive.HASH_BYTES)
    public static long hashBytes(byte[] bytes, int offset, int length) {
        return Hashing.of(bytes, offset, length);
    }

    @Scalar
    public static long hashNested(ColumnVector vector, int position) {
        return Hashing.of(vector, position);
    }

    @Scalar(primitive = Primitive.COMBINE_HASHES)
    public static long combine(long before, long next) {
        return Hashing.of(before) + next;
    }
}
