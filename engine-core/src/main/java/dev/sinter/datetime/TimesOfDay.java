package dev.sinter.datetime;

import dev.sinter.SinterException;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.TimeType;
import dev.sinter.vector.Scalar;
import java.time.LocalTime;

/** Arithmetic on times of day, which are nanoseconds since midnight. */
public final class TimesOfDay {
    public static final long NANOS_PER_MICRO = 1000;
    public static final long NANOS_PER_MILLI = 1000 * NANOS_PER_MICRO;
    public static final long NANOS_PER_SECOND = 1000 * NANOS_PER_MILLI;
    public static final long NANOS_PER_MINUTE = 60 * NANOS_PER_SECOND;
    public static final long NANOS_PER_HOUR = 60 * NANOS_PER_MINUTE;
    public static final long NANOS_PER_DAY = 24 * NANOS_PER_HOUR;

    private TimesOfDay() {}

    /** The nanoseconds from one value of a type to the next. */
    public static long step(TimeType type) {
        return Decimals.power(TimeType.MAX_PRECISION - type.precision());
    }

    @Scalar
    public static long truncate(long time, long step) {
        return time - time % step;
    }

    /** Unlike a clock, it does not wrap around at midnight. */
    @Scalar(canFail = true)
    public static long add(long time, long micros, int sign) {
        boolean withinDay = micros > -Times.MICROS_PER_DAY && micros < Times.MICROS_PER_DAY;
        long sum = time + sign * micros * NANOS_PER_MICRO;
        if (!withinDay || sum < 0 || sum >= NANOS_PER_DAY) {
            throw new SinterException(
                            "22008",
                            "Datetime overflow: the interval takes the time " + LocalTime.ofNanoOfDay(time)
                                    + " past midnight")
                    .named("DATETIME_OVERFLOW");
        }
        return sum;
    }

    /** The whole microseconds from one time to another. */
    @Scalar
    public static long subtract(long end, long start) {
        return (end - start) / NANOS_PER_MICRO;
    }

    /** What the zone's clock shows at a timestamp. */
    @Scalar
    public static long ofTimestamp(long timestamp, Zone zone, long step) {
        return truncate(
                zone.secondOfDay(timestamp) * NANOS_PER_SECOND + Times.microOfSecond(timestamp) * NANOS_PER_MICRO,
                step);
    }

    /** The timestamp at which the zone's clock shows a time on a date. */
    @Scalar(canFail = true)
    public static long onDate(int date, long time, Zone zone) {
        long seconds = (long) date * Times.SECONDS_PER_DAY + time / NANOS_PER_SECOND;
        return zone.timestamp(seconds, (int) (time % NANOS_PER_SECOND / NANOS_PER_MICRO));
    }

    /** For a cast that cannot take the query's date as an argument, such as that of an array's elements. */
    @Scalar(canFail = true, deterministic = false)
    public static long today(long time, Zone session, Zone zone) {
        return onDate(session.date(Times.now()), time, zone);
    }
}
