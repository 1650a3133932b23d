package dev.sinter.text;

import dev.sinter.SinterException;
import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.datetime.Times;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;

/** Calendar intervals as text, such as {@code 1 years 2 months 3 days 4.5 seconds}. */
public final class CalendarIntervalText {
    private static final int CAPACITY = 128;

    private CalendarIntervalText() {}

    @Scalar
    public static void format(long high, long low, Value out) {
        byte[] text = out.buffer(CAPACITY);
        int at = part(text, 0, CalendarIntervals.months(high) / 12, " years ");
        at = part(text, at, CalendarIntervals.months(high) % 12, " months ");
        at = part(text, at, CalendarIntervals.days(high), " days ");
        at = part(text, at, low / Times.MICROS_PER_HOUR, " hours ");
        at = part(text, at, low / Times.MICROS_PER_MINUTE % 60, " minutes ");
        long micros = low % Times.MICROS_PER_MINUTE;
        if (micros != 0 || at == 0) {
            at = Digits.write(text, IntervalText.write(text, at, micros < 0 ? "-" : ""), micros / 1_000_000, 1);
            at = IntervalText.write(text, TextFormatters.writeFraction(text, at, micros % 1_000_000), " seconds ");
        }
        out.setBytes(text, 0, at - 1);
    }

    private static int part(byte[] text, int at, long count, String unit) {
        if (count == 0) {
            return at;
        }
        int digits = IntervalText.write(text, at, count < 0 ? "-" : "");
        return IntervalText.write(text, Digits.write(text, digits, count, 1), unit);
    }

    /** As in Spark, text that is no interval gives NULL. */
    @Scalar(returnsNull = true)
    public static void parse(byte[] bytes, int offset, int length, Value out) {
        try {
            IntervalUnits.calendarInterval(new String(bytes, offset, length, StandardCharsets.UTF_8), out);
        } catch (SinterException malformed) {
            if (malformed.sqlState().equals("54000")) {
                throw malformed;
            }
            out.setNull();
        }
    }
}
