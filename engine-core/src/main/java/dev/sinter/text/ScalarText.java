package dev.sinter.text;

import dev.sinter.datetime.Dates;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.numeric.Decimals;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Writes numbers and times into an array, eight digits at a time. Each method gives the position after its text, and may
 * overwrite up to {@link #OVERRUN} bytes beyond that.
 */
public final class ScalarText {
    public static final int OVERRUN = 24;

    /** The most bytes of each kind of text. */
    public static final int INTEGER_BYTES = 20;

    public static final int DECIMAL_BYTES = 22;
    public static final int DATE_BYTES = 14;
    public static final int TIMESTAMP_BYTES = DATE_BYTES + 25;

    static final long ZEROS = 0x3030_3030_3030_3030L;
    static final long EIGHT_DIGITS = 100_000_000;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private ScalarText() {}

    /** Stores eight bytes, the lowest first. */
    public static void put(byte[] text, int at, long word) {
        WORDS.set(text, at, word);
    }

    /**
     * The digits of a number below 100,000,000 as bytes from 0 to 9, the first lowest. Each step halves all the pieces at
     * once: 12345678, then 1234 5678, then 12 34 56 78.
     */
    static long spread(long number) {
        long upper = (number * 109_951_163L) >>> 40;
        long quads = upper | ((number - upper * 10_000) << 32);
        long hundreds = ((quads * 10_486) >>> 20) & 0x7F_0000_007FL;
        long pairs = hundreds | ((quads - hundreds * 100) << 16);
        long tens = ((pairs * 103) >>> 10) & 0x000F_000F_000F_000FL;
        return tens | ((pairs - tens * 10) << 8);
    }

    public static int writeInteger(byte[] text, int at, long number) {
        text[at] = '-';
        int start = at + (int) (number >>> 63);
        return number == Long.MIN_VALUE
                ? Digits.write(text, start, number, 1)
                : writeMagnitude(text, start, Math.abs(number));
    }

    private static int writeMagnitude(byte[] text, int at, long number) {
        if (number < EIGHT_DIGITS) {
            return writeShort(text, at, number);
        }
        long upper = number / EIGHT_DIGITS;
        int end;
        if (upper < EIGHT_DIGITS) {
            end = writeShort(text, at, upper);
        } else {
            long top = upper / EIGHT_DIGITS;
            end = writeEight(text, writeShort(text, at, top), upper - top * EIGHT_DIGITS);
        }
        return writeEight(text, end, number - upper * EIGHT_DIGITS);
    }

    private static int writeShort(byte[] text, int at, long number) {
        long digits = spread(number);
        int unused = Long.numberOfTrailingZeros(digits | (1L << 56)) & ~7;
        put(text, at, (digits | ZEROS) >>> unused);
        return at + Long.BYTES - (unused >>> 3);
    }

    private static int writeEight(byte[] text, int at, long number) {
        put(text, at, spread(number) | ZEROS);
        return at + Long.BYTES;
    }

    /** For a scale of up to 18, and any number but the least long. */
    public static int writeDecimal(byte[] text, int at, long unscaled, int scale) {
        text[at] = '-';
        long magnitude = Math.abs(unscaled);
        long power = Decimals.power(scale);
        long whole = magnitude / power;
        int point = writeMagnitude(text, at + (int) (unscaled >>> 63), whole);
        if (scale == 0) {
            return point;
        }
        text[point] = '.';
        if (scale > Long.BYTES) {
            return Digits.write(text, point + 1, magnitude - whole * power, scale);
        }
        put(text, point + 1, (spread(magnitude - whole * power) | ZEROS) >>> (Byte.SIZE * (Long.BYTES - scale)));
        return point + 1 + scale;
    }

    /** A year beyond 0 to 9999 has a sign. */
    public static int writeDate(byte[] text, int at, int date) {
        long civil = Dates.civil(date);
        long year = civil >> 9;
        boolean usual = year >= 0 && year <= 9999;
        long digits = spread((usual ? year * 10_000 : 0) + ((civil >> 5) & 15) * 100 + (civil & 31)) | ZEROS;
        int end = at + 4;
        if (usual) {
            put(text, at, digits);
        } else {
            text[at] = (byte) (year < 0 ? '-' : '+');
            end = Digits.write(text, at + 1, year, 4);
        }
        put(text, end, '-' | ((digits >>> 24) & 0xFF_FF00L) | ((long) '-' << 24) | ((digits >>> 48) << 32));
        return end + 6;
    }

    /** Writes a wall clock's date and its time to the second, with a mark between. */
    static int writeClock(byte[] text, int at, long wallSeconds, char mark) {
        long date = Math.floorDiv(wallSeconds, Times.SECONDS_PER_DAY);
        int second = (int) (wallSeconds - date * Times.SECONDS_PER_DAY);
        int end = writeDate(text, at, (int) date);
        text[end] = (byte) mark;
        long digits = spread(second / 3600 * 1_000_000L + second / 60 % 60 * 10_000L + second % 60 * 100L) | ZEROS;
        long time = (digits & 0xFFFF) | ((digits & 0xFFFF_0000L) << 8) | ((digits & 0xFFFF_0000_0000L) << 16);
        put(text, end + 1, time | ((long) ':' << 16) | ((long) ':' << 40));
        return end + 1 + Long.BYTES;
    }

    /**
     * Spark's default pattern for files, but with the microseconds and the offset's seconds where there are any.
     *
     * @param zone null for a timestamp without one
     */
    public static int writeIsoTimestamp(byte[] text, int at, long timestamp, @Nullable Zone zone) {
        int offset = zone == null ? 0 : zone.offsetSeconds(timestamp);
        int point = writeClock(text, at, Times.seconds(timestamp) + offset, 'T');
        int micros = Times.microOfSecond(timestamp);
        put(text, point, '.' | (((spread(micros) | ZEROS) >>> 16) << 8));
        int end = point + (micros % 1000 == 0 ? 4 : 7);
        return zone == null ? end : writeOffset(text, end, offset);
    }

    private static int writeOffset(byte[] text, int at, int offset) {
        if (offset == 0) {
            text[at] = 'Z';
            return at + 1;
        }
        int seconds = Math.abs(offset);
        int end = writePair(text, at, offset < 0 ? '-' : '+', seconds / 3600);
        end = writePair(text, end, ':', seconds / 60 % 60);
        return seconds % 60 == 0 ? end : writePair(text, end, ':', seconds % 60);
    }

    private static int writePair(byte[] text, int at, char before, int value) {
        text[at] = (byte) before;
        text[at + 1] = (byte) ('0' + value / 10);
        text[at + 2] = (byte) ('0' + value % 10);
        return at + 3;
    }
}
