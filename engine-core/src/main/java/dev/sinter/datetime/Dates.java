package dev.sinter.datetime;

import dev.sinter.vector.Scalar;

/** The proleptic Gregorian calendar on days since 1970-01-01, right for every {@code int}. */
public final class Dates {
    /** The calendar repeats every 400 years, an era. */
    static final int DAYS_PER_ERA = 146_097;

    /** Counting from this many eras before the year 0 keeps every division's operands positive. */
    private static final int ERAS = 15_000;

    /** The days from 1 March of that first year to 1970. With March first, a leap day ends its year. */
    private static final long EPOCH = 719_468 + (long) ERAS * DAYS_PER_ERA;

    private static final int MARCH_TO_JANUARY = 306;

    private Dates() {}

    /** The days since 1970 of a valid month and day, in a year after -6,000,000. */
    public static long of(int year, int month, int day) {
        long years = year + ERAS * 400L - (month <= 2 ? 1 : 0);
        int months = month <= 2 ? month + 9 : month - 3;
        long centuries = years / 100;
        return ((years * 1461) >> 2) - centuries + (centuries >> 2) + (153 * months + 2) / 5 + day - 1 - EPOCH;
    }

    /** The days as a date, or an error if they are out of range. */
    public static int checked(long days) {
        if ((int) days != days) {
            throw Times.overflow();
        }
        return (int) days;
    }

    /** The year that starts in March, times 512, plus the days since that start. */
    private static long sinceMarch(int date) {
        long quarterDays = 4 * (date + EPOCH) + 3;
        long centuries = quarterDays / DAYS_PER_ERA;
        int inCentury = (int) (quarterDays - centuries * DAYS_PER_ERA) | 3;
        int years = inCentury / 1461;
        return (centuries * 100 + years - ERAS * 400L) << 9 | (inCentury - years * 1461) >> 2;
    }

    /** The year, times 512, plus the month, times 32, plus the day of the month. */
    public static long civil(int date) {
        int index = date - Nearby.FIRST;
        return index >= 0 && index < Nearby.DAYS
                ? Nearby.CIVIL[index % Nearby.CYCLE] + ((index / Nearby.CYCLE * 4) << 9)
                : computeCivil(date);
    }

    private static long computeCivil(int date) {
        long packed = sinceMarch(date);
        int fifths = 5 * (int) (packed & 511) + 2;
        int month = fifths / 153 < 10 ? fifths / 153 + 3 : fifths / 153 - 9;
        return ((packed + 512 - MARCH_TO_JANUARY) & -512) | (month << 5) | (fifths % 153 / 5 + 1);
    }

    /** {@link #civil} of the dates from 1901 to 1904, whose days repeat every four years until 2096. */
    private static final class Nearby {
        static final int FIRST = -25_202;
        static final int CYCLE = 1461;
        static final int DAYS = 49 * CYCLE;
        static final int[] CIVIL = new int[CYCLE];

        static {
            for (int index = 0; index < CYCLE; index++) {
                CIVIL[index] = (int) computeCivil(FIRST + index);
            }
        }

        private Nearby() {}
    }

    @Scalar
    public static int year(int date) {
        return (int) (civil(date) >> 9);
    }

    @Scalar
    public static int quarter(int date) {
        return (month(date) + 2) / 3;
    }

    @Scalar
    public static int month(int date) {
        return ((int) civil(date) >> 5) & 15;
    }

    @Scalar
    public static int dayOfMonth(int date) {
        return (int) civil(date) & 31;
    }

    @Scalar
    public static int dayOfYear(int date) {
        return (int) (date - of(year(date), 1, 1)) + 1;
    }

    /** From 0 for Monday to 6. */
    @Scalar
    public static int weekday(int date) {
        return Math.floorMod(date + 3L, 7);
    }

    /** From 1 for Monday to 7. */
    @Scalar
    public static int isoDayOfWeek(int date) {
        return weekday(date) + 1;
    }

    /** From 1 for Sunday to 7. */
    @Scalar
    public static int dayOfWeek(int date) {
        return Math.floorMod(date + 4L, 7) + 1;
    }

    /** The ISO week, which belongs to the year that holds its Thursday. */
    @Scalar
    public static int weekOfYear(int date) {
        return (dayOfYear(thursday(date)) + 6) / 7;
    }

    @Scalar
    public static int yearOfWeek(int date) {
        return year(thursday(date));
    }

    /** The weeks of the least and the greatest date have their Thursdays within range. */
    private static int thursday(int date) {
        return date - weekday(date) + 3;
    }

    public static int lengthOfMonth(int year, int month) {
        if (month == 2) {
            return (year & 3) == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
        }
        return 30 + ((month + (month >> 3)) & 1);
    }

    @Scalar(canFail = true)
    public static int lastDay(int date) {
        return checked((long) date - dayOfMonth(date) + lengthOfMonth(year(date), month(date)));
    }

    /** The same day of another month, or that month's last. The result may be out of range: see {@link #checked}. */
    public static long addMonths(int date, long months) {
        long total = year(date) * 12L + month(date) - 1 + months;
        int year = (int) Math.floorDiv(total, 12);
        int month = Math.floorMod(total, 12) + 1;
        if (year <= -ERAS * 400) {
            throw Times.overflow();
        }
        return of(year, month, Math.min(dayOfMonth(date), lengthOfMonth(year, month)));
    }
}
