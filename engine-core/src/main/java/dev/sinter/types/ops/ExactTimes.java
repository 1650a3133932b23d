package dev.sinter.types.ops;

import dev.sinter.SinterException;
import dev.sinter.datetime.Times;
import dev.sinter.types.DataType;

/** The checks by which a Java date, time or length of time becomes the integer that stores it. */
final class ExactTimes {
    private static final int NANOS_PER_MICRO = 1000;

    private ExactTimes() {}

    static long micros(long seconds, int nanos, Object value, DataType type) {
        try {
            return Times.micros(seconds, nanos / NANOS_PER_MICRO);
        } catch (SinterException overflow) {
            throw outOfRange(value, type);
        }
    }

    static long narrow(long amount, Object value, DataType type) {
        if (amount != (int) amount) {
            throw outOfRange(value, type);
        }
        return amount;
    }

    static void requireWhole(boolean whole, Object value, DataType type) {
        if (!whole) {
            throw new SinterException("22008", value + " is finer than " + type.sql());
        }
    }

    private static SinterException outOfRange(Object value, DataType type) {
        return new SinterException("22008", value + " is out of the range of " + type.sql());
    }
}
