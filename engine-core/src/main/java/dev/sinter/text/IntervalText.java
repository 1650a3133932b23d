package dev.sinter.text;

import dev.sinter.datetime.Times;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DayTimeIntervalType.Unit;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.Locale;

/** Intervals as text: the SQL literal, which is also what a cast gives, and the form that {@code spark-sql} prints. */
public final class IntervalText {
    private static final Unit[] UNITS = Unit.values();
    private static final String OPENING = "INTERVAL '";

    private IntervalText() {}

    /** Such as {@code INTERVAL '1 02' DAY TO HOUR}. */
    public static String literal(long interval, DataType type) {
        Value text = new Value();
        format(interval, type, closing(type), text);
        return text.string();
    }

    /** What follows the number in a literal of this type. */
    public static String closing(DataType type) {
        return "' " + fields(type);
    }

    /** Such as {@code DAY TO HOUR}. */
    static String fields(DataType type) {
        return type.sql().substring("interval ".length()).toUpperCase(Locale.ROOT);
    }

    @Scalar
    public static void format(long interval, DataType type, String closing, Value out) {
        byte[] text = out.buffer(TextFormatters.CAPACITY);
        int at = write(text, write(text, 0, OPENING), interval < 0 ? "-" : "");
        if (type instanceof DayTimeIntervalType dayTime) {
            at = writeDayTime(text, at, interval, dayTime);
        } else if (type instanceof YearMonthIntervalType yearMonth) {
            at = Digits.write(
                    text, at, yearMonth.start() == YearMonthIntervalType.Unit.YEAR ? interval / 12 : interval, 1);
            if (yearMonth.start() != yearMonth.end()) {
                at = Digits.write(text, write(text, at, "-"), interval % 12, 1);
            }
        }
        out.setBytes(text, 0, write(text, at, closing));
    }

    private static int writeDayTime(byte[] text, int start, long micros, DayTimeIntervalType type) {
        int at = start;
        long rest = micros;
        for (Unit unit : UNITS) {
            if (unit.compareTo(type.start()) >= 0 && unit.compareTo(type.end()) <= 0) {
                at = write(text, at, unit == type.start() ? "" : unit == Unit.HOUR ? " " : ":");
                at = Digits.write(text, at, rest / Times.microsIn(unit), unit == Unit.DAY ? 1 : 2);
                rest %= Times.microsIn(unit);
            }
        }
        return type.end() == Unit.SECOND ? TextFormatters.writeFraction(text, at, rest) : at;
    }

    static int write(byte[] text, int at, String ascii) {
        for (int i = 0; i < ascii.length(); i++) {
            text[at + i] = (byte) ascii.charAt(i);
        }
        return at + ascii.length();
    }

    /** Such as {@code 1-2} or {@code 1 02:00:00.000000000}, whatever the type's fields. */
    public static String printed(long interval, DataType type) {
        String sign = interval < 0 ? "-" : "";
        if (type instanceof YearMonthIntervalType) {
            return sign + Math.abs(interval / 12) + "-" + Math.abs(interval % 12);
        }
        long seconds = Math.abs(interval / Times.MICROS_PER_SECOND);
        return String.format(
                Locale.ROOT,
                "%s%d %02d:%02d:%02d.%06d000",
                sign,
                seconds / Times.SECONDS_PER_DAY,
                seconds / 3600 % 24,
                seconds / 60 % 60,
                seconds % 60,
                Math.abs(interval % Times.MICROS_PER_SECOND));
    }
}
