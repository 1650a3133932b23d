package dev.sinter.function.bitmap;

import dev.sinter.function.SqlFunction;
import dev.sinter.vector.Scalar;

/** An integer is a bucket and a position in that bucket's bitmap. */
public final class BitmapFunctions {
    public static final String NAMES = "bitmap_bucket_number bitmap_bit_position bitmap_count";

    private BitmapFunctions() {}

    @SqlFunction(
            names = "bitmap_bucket_number",
            takes = "bigint",
            returns = "bigint",
            description = "Which bitmap of 32,768 bits holds a number.",
            example = "bitmap_bucket_number(40000) => 2")
    @Scalar
    public static long bucket(long number) {
        return number > 0 ? 1 + (number - 1) / BitmapAggregate.BITS : number / BitmapAggregate.BITS;
    }

    @SqlFunction(
            names = "bitmap_bit_position",
            takes = "bigint",
            returns = "bigint",
            description = "The bit that stands for a number in the bitmap of its bucket.",
            example = "bitmap_bit_position(40000) => 7231")
    @Scalar
    public static long position(long number) {
        return (number > 0 ? number - 1 : -number) % BitmapAggregate.BITS;
    }

    @SqlFunction(
            names = "bitmap_count",
            takes = "binary",
            returns = "bigint",
            description = "The number of bits that are set.",
            example = "bitmap_count(X'F001') => 5")
    @Scalar
    public static long count(byte[] bytes, int offset, int length) {
        long count = 0;
        for (int i = offset; i < offset + length; i++) {
            count += Integer.bitCount(bytes[i] & 0xFF);
        }
        return count;
    }
}
