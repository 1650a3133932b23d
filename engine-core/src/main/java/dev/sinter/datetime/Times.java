package dev.sinter.datetime;

import dev.sinter.SinterException;
import dev.sinter.types.DayTimeIntervalType;
import java.time.Instant;

/** Units of time, and timestamps taken apart into seconds and put together again. */
public final class Times {
    public static final int SECONDS_PER_DAY = 86_400;
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

    private Times() {}

    /** The timestamp that the system's clock shows. */
    public static long now() {
        Instant now = Instant.now();
        return micros(now.getEpochSecond(), now.getNano() / 1000);
    }

    public static long seconds(long micros) {
        return Math.floorDiv(micros, MICROS_PER_SECOND);
    }

    public static int microOfSecond(long micros) {
        return (int) Math.floorMod(micros, MICROS_PER_SECOND);
    }

    /** The timestamp that is some microseconds into a second. */
    public static long micros(long seconds, int microOfSecond) {
        // The earliest timestamp's second begins before the range does, so count back from the next one.
        int ahead = seconds < 0 ? 1 : 0;
        try {
            return Math.addExact(
                    Math.multiplyExact(seconds + ahead, MICROS_PER_SECOND), microOfSecond - ahead * MICROS_PER_SECOND);
        } catch (ArithmeticException e) {
            throw overflow();
        }
    }

    /** The microseconds in one of a day-time interval's units. */
    public static long microsIn(DayTimeIntervalType.Unit unit) {
        return switch (unit) {
            case DAY -> MICROS_PER_DAY;
            case HOUR -> MICROS_PER_HOUR;
            case MINUTE -> MICROS_PER_MINUTE;
            case SECOND -> MICROS_PER_SECOND;
        };
    }

    public static SinterException overflow() {
        return new SinterException("22008", "Datetime overflow: the result is outside the range of its type")
                .named("DATETIME_OVERFLOW");
    }
}
