package dev.sinter.text;

import dev.sinter.datetime.TimesOfDay;
import dev.sinter.types.TimeType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** Times of day as text. */
public final class TimeText {
    private static final long INVALID = -1;

    private TimeText() {}

    /** Reads {@code [T]h[h]:m[m][:s[s][.fraction]] [AM|PM]}, and drops the digits that the type lacks. */
    @Scalar(canFail = true)
    public static long parse(byte[] bytes, int offset, int length, TimeType type) {
        long time = read(bytes, offset, offset + length);
        if (time == INVALID) {
            throw CastErrors.malformed(bytes, offset, length, type);
        }
        return TimesOfDay.truncate(time, TimesOfDay.step(type));
    }

    /** Whether {@link #parse} reads the text. */
    public static boolean isTime(byte[] text) {
        return read(text, 0, text.length) != INVALID;
    }

    /** The digits that the text of a time has after its point. */
    public static int fractionDigits(byte[] text) {
        int point = 0;
        while (point < text.length && text[point] != '.') {
            point++;
        }
        return point == text.length ? 0 : skipDigits(text, point + 1, text.length) - point - 1;
    }

    private static long read(byte[] bytes, int start, int limit) {
        int end = TextParsers.trimEnd(bytes, start, limit);
        boolean morning = end - start > 2 && TextParsers.spells(bytes, end - 2, end, "am");
        boolean afternoon = end - start > 2 && TextParsers.spells(bytes, end - 2, end, "pm");
        if (!morning && !afternoon) {
            return clock(bytes, start, end);
        }
        long time = clock(bytes, start, TextParsers.trimEnd(bytes, start, end - 2));
        long noon = 12 * TimesOfDay.NANOS_PER_HOUR;
        if (time < TimesOfDay.NANOS_PER_HOUR || time >= noon + TimesOfDay.NANOS_PER_HOUR) {
            return INVALID;
        }
        return time % noon + (afternoon ? noon : 0);
    }

    private static long clock(byte[] bytes, int start, int end) {
        boolean marked = start < end && bytes[start] == 'T';
        int at = marked ? start + 1 : TextParsers.trimStart(bytes, start, end);
        long time = 0;
        for (long unit = TimesOfDay.NANOS_PER_HOUR; unit >= TimesOfDay.NANOS_PER_SECOND; unit /= 60) {
            boolean hours = unit == TimesOfDay.NANOS_PER_HOUR;
            int next = skipDigits(bytes, at, end);
            long count = next == at || next > at + 2 ? INVALID : Digits.read(bytes, at, next - at);
            if (count < 0 || count >= (hours ? 24 : 60)) {
                return INVALID;
            }
            time += count * unit;
            if (next == end) {
                return hours && !marked ? INVALID : time;
            }
            if (bytes[next] != (unit == TimesOfDay.NANOS_PER_SECOND ? '.' : ':')) {
                return INVALID;
            }
            at = next + 1;
        }
        if (skipDigits(bytes, at, end) != end) {
            return INVALID;
        }
        for (long unit = TimesOfDay.NANOS_PER_SECOND / 10; at < end && unit > 0; unit /= 10) {
            time += (bytes[at++] - '0') * unit;
        }
        return time;
    }

    private static int skipDigits(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at;
    }

    /** The fraction has no trailing zeros, and is left out if it is zero. */
    @Scalar
    public static void format(long time, Value out) {
        byte[] text = out.buffer(TextFormatters.CAPACITY);
        int at = Digits.write(text, 0, time / TimesOfDay.NANOS_PER_HOUR, 2);
        text[at] = ':';
        at = Digits.write(text, at + 1, time / TimesOfDay.NANOS_PER_MINUTE % 60, 2);
        text[at] = ':';
        at = Digits.write(text, at + 1, time / TimesOfDay.NANOS_PER_SECOND % 60, 2);
        long fraction = time % TimesOfDay.NANOS_PER_SECOND;
        if (fraction != 0) {
            text[at] = '.';
            at = Digits.write(text, at + 1, fraction, TimeType.MAX_PRECISION);
            while (text[at - 1] == '0') {
                at--;
            }
        }
        out.setBytes(text, 0, at);
    }
}
