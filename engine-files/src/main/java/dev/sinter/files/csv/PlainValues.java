package dev.sinter.files.csv;

import dev.sinter.datetime.Dates;
import dev.sinter.datetime.Times;
import dev.sinter.numeric.Decimals;
import dev.sinter.serde.csv.SwarSearch;

/**
 * One column of a batch, read as numbers or as times in their plainest spellings. Each field gets a value and a shape:
 *
 * <pre>
 * -315.30              -31530                 3 whole digits, 2 after the point
 * 2025-01-01 00:00:01  1735689601000000       LOCAL_TIME
 * 1e6                                         ODD, which is left to slower readers
 * </pre>
 *
 * All fields of one shape but {@link #ODD} say the same about their column's type. So a survey looks only at the first of
 * each, and a scan that checks a guess reads its text once for both purposes.
 */
final class PlainValues {
    /** The bits of a number's shape that count the digits after its point. In any other shape all are set. */
    static final int FRACTION = 31;

    static final int WHOLE_SHIFT = 5;

    /** Marks a whole number beyond an int, and a fraction below 1 with more digits than a double keeps. */
    static final int LARGE = 1 << 10;

    static final int SHAPES = 2 * LARGE;

    static final int BARE_EMPTY = FRACTION;
    static final int QUOTED_EMPTY = 1 << WHOLE_SHIFT | FRACTION;
    static final int ODD = 2 << WHOLE_SHIFT | FRACTION;

    /** The value counts days. */
    static final int DATE = 3 << WHOLE_SHIFT | FRACTION;

    /** The value counts microseconds on the wall clock. */
    static final int LOCAL_TIME = 4 << WHOLE_SHIFT | FRACTION;

    /** The value counts microseconds since the epoch. */
    static final int ZONED_TIME = 5 << WHOLE_SHIFT | FRACTION;

    private static final int MAX_DIGITS = 19;
    private static final long ZEROS = '0' * SwarSearch.ONES;
    private static final long BEYOND_DOUBLE = 100_000_000_000_000_000L;
    private static final int DATE_BYTES = "yyyy-mm-dd".length();
    private static final int TIME_BYTES = "yyyy-mm-dd hh:mm:ss".length();
    private static final int MICRO_DIGITS = 6;
    private static final int MAX_OFFSET = 18 * 3600;

    /** The words {@code 0000-00-} and {@code 00:00:00}, and where they have their marks. */
    private static final long MONTH_FORM = 0x2D30_302D_3030_3030L;

    private static final long MONTH_MARKS = 0xFF00_00FF_0000_0000L;
    private static final long CLOCK_FORM = 0x3030_3A30_303A_3030L;
    private static final long CLOCK_MARKS = 0x0000_FF00_00FF_0000L;

    final long[] values;
    final short[] shapes;

    /** Whether they were read as times rather than as numbers. */
    boolean times;

    /** The tokenizer's count of batches when they were read. */
    long batch = -1;

    PlainValues(int capacity) {
        values = new long[capacity];
        shapes = new short[capacity];
    }

    /** The digits before a number's point, of which a lone zero has none. */
    static int wholeDigits(int shape) {
        return shape >> WHOLE_SHIFT & FRACTION;
    }

    /** Reads fields as the tokenizer gives them, and says whether any is odd. The text has 32 bytes to spare. */
    boolean read(byte[] data, long[] fields, int first, int rows) {
        return times ? readTimes(data, fields, first, rows) : readNumbers(data, fields, first, rows);
    }

    private boolean readNumbers(byte[] data, long[] fields, int first, int rows) {
        boolean odd = false;
        for (int row = 0; row < rows; row++) {
            long field = fields[first + row];
            int length = (int) field;
            int shape = length > 0 ? number(data, (int) (field >>> 32), length, row) : empty(length, row);
            shapes[row] = (short) shape;
            odd |= shape == ODD;
        }
        return odd;
    }

    private boolean readTimes(byte[] data, long[] fields, int first, int rows) {
        boolean odd = false;
        for (int row = 0; row < rows; row++) {
            long field = fields[first + row];
            int length = (int) field;
            int shape = length > 0 ? time(data, (int) (field >>> 32), length, row) : empty(length, row);
            shapes[row] = (short) shape;
            odd |= shape == ODD;
        }
        return odd;
    }

    private int empty(int length, int row) {
        values[row] = 0;
        return length == 0 ? BARE_EMPTY : QUOTED_EMPTY;
    }

    /** Takes up to eight digits at a time, so that numbers of varying length cost few mispredicted branches. */
    private int number(byte[] data, int start, int length, int row) {
        int minus = data[start] == '-' ? 1 : 0;
        int first = start + minus;
        int count = length - minus;
        long word = SwarSearch.at(data, first) ^ ZEROS;
        int written = Math.min(digitsIn(word), count);
        long value = valueOf(word, written);
        if (written == Long.BYTES) {
            value = count > MAX_DIGITS ? -1 : digits(data, first, count);
            written = value >= 0 ? count : SwarSearch.find(data, first, first + count, '.', '.') - first;
            value = value >= 0 || written > MAX_DIGITS ? value : digits(data, first, written);
        }
        int zero = (word & 0xFF) == 0 ? 1 : 0;
        int whole = written - zero;
        int fraction = 0;
        if (written < count) {
            fraction = count - written - 1;
            if (fraction == 0 || whole + fraction > MAX_DIGITS || data[first + written] != '.') {
                return ODD;
            }
            long tail = digits(data, first + written + 1, fraction);
            // The last power is beyond a long, and only a zero is multiplied by it.
            value = (value * Decimals.power(Math.min(fraction, MAX_DIGITS - 1)) + tail) | ((value | tail) >> 63);
        }
        // A zero after a minus is odd too, since a double keeps its sign.
        if (written == 0 || whole * zero != 0 || value < minus) {
            return ODD;
        }
        values[row] = (value ^ -minus) + minus;
        long limit = fraction == 0 ? (long) Integer.MAX_VALUE + minus : BEYOND_DOUBLE - 1;
        return (int) ((limit - value) >>> 63) * LARGE | whole << WHOLE_SHIFT | fraction;
    }

    /**
     * The value of 1 to 19 digits, and a negative number for any other text. They stay below 2 to the 64th, so a number too
     * large for a long comes out negative too.
     */
    private static long digits(byte[] data, int start, int count) {
        int leading = ((count - 1) & 7) + 1;
        long word = (SwarSearch.at(data, start) ^ ZEROS) << (Long.SIZE - Byte.SIZE * leading);
        long faults = faults(word);
        long value = valueOf(word);
        if (count > Long.BYTES) {
            word = SwarSearch.at(data, start + leading) ^ ZEROS;
            faults |= faults(word);
            value = value * 100_000_000 + valueOf(word);
        }
        if (count > 2 * Long.BYTES) {
            word = SwarSearch.at(data, start + leading + Long.BYTES) ^ ZEROS;
            faults |= faults(word);
            value = value * 100_000_000 + valueOf(word);
        }
        return faults == 0 ? value : -1;
    }

    /** The top bits of bytes that are not 0 to 9. Only the lowest is exact. */
    private static long faults(long word) {
        return (word | (word + 0x76 * SwarSearch.ONES)) & SwarSearch.TOPS;
    }

    /** How many of the first bytes are 0 to 9. */
    private static int digitsIn(long word) {
        return Long.numberOfTrailingZeros(faults(word)) >>> 3;
    }

    /** The number that the first bytes spell. Two shifts can push out all eight. */
    private static long valueOf(long word, int count) {
        int half = 4 * (Long.BYTES - count);
        return valueOf(word << half << half);
    }

    private static long valueOf(long digits) {
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF_00FF_00FF_00FFL;
        long quads = (pairs * 100 + (pairs >>> 16)) & 0x0000_FFFF_0000_FFFFL;
        return (quads * 10_000 + (quads >>> 32)) & 0xFFFF_FFFFL;
    }

    private int time(byte[] data, int start, int length, int row) {
        if (length != DATE_BYTES && length < TIME_BYTES) {
            return ODD;
        }
        long head = pairs(data, start, MONTH_FORM, MONTH_MARKS);
        int year = byteOf(head, 0) * 100 + byteOf(head, 2);
        int month = byteOf(head, 5);
        int day = pair(data, start + 8);
        if (head == -1 || month < 1 || month > 12 || day < 1 || (day > 28 && day > Dates.lengthOfMonth(year, month))) {
            return ODD;
        }
        long date = Dates.of(year, month, day);
        values[row] = date;
        return length == DATE_BYTES ? DATE : clock(data, start + DATE_BYTES, start + length, date, row);
    }

    private int clock(byte[] data, int start, int end, long date, int row) {
        long clock = pairs(data, start + 1, CLOCK_FORM, CLOCK_MARKS);
        int hour = byteOf(clock, 0);
        int minute = byteOf(clock, 3);
        int second = byteOf(clock, 6);
        if (hour > 23 || minute > 59 || second > 59 || (data[start] != ' ' && data[start] != 'T')) {
            return ODD;
        }
        long micros = (date * Times.SECONDS_PER_DAY + hour * 3600L + minute * 60L + second) * 1_000_000;
        int at = start + TIME_BYTES - DATE_BYTES;
        if (at < end && data[at] == '.') {
            long word = SwarSearch.at(data, ++at) ^ ZEROS;
            int run = Math.min(digitsIn(word), end - at);
            if (run == 0 || run > MICRO_DIGITS) {
                return ODD;
            }
            micros += valueOf(word, run) * Decimals.power(MICRO_DIGITS - run);
            at += run;
        }
        values[row] = micros;
        return at == end ? LOCAL_TIME : offset(data, at, end - at, row);
    }

    /** Reads {@code Z}, {@code +hh} or {@code +hh:mm}. */
    private int offset(byte[] data, int at, int length, int row) {
        if (length == 1 && data[at] == 'Z') {
            return ZONED_TIME;
        }
        if ((data[at] != '+' && data[at] != '-') || !(length == 3 || (length == 6 && data[at + 3] == ':'))) {
            return ODD;
        }
        int hours = pair(data, at + 1);
        int minutes = length == 3 ? 0 : pair(data, at + 4);
        int seconds = hours * 3600 + minutes * 60;
        values[row] -= (data[at] == '-' ? -seconds : seconds) * 1_000_000L;
        return (hours | minutes) < 0 || minutes > 59 || seconds > MAX_OFFSET ? ODD : ZONED_TIME;
    }

    /** In each byte the value of the two digits that start there; or -1 if the eight bytes do not have the form. */
    private static long pairs(byte[] data, int at, long form, long marks) {
        long word = SwarSearch.at(data, at) ^ form;
        return (word & marks) == 0 && faults(word) == 0 ? word * 10 + (word >>> 8) : -1;
    }

    private static int byteOf(long word, int index) {
        return (int) (word >>> (8 * index)) & 0xFF;
    }

    /** The value of two digits, and a negative number for any other text. */
    private static int pair(byte[] data, int at) {
        int tens = data[at] - '0';
        int ones = data[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) >> 31 | (tens * 10 + ones);
    }
}
