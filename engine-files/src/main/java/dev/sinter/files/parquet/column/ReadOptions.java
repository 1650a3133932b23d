package dev.sinter.files.parquet.column;

import java.time.ZoneId;

/**
 * What the user may choose about values that could be read in more than one way.
 *
 * @param zone the zone of a writer that used the old calendar and did not record its own
 * @param datetimeRebase the calendar of dates and timestamps in files that neither Spark nor Sinter wrote
 * @param int96Rebase the same for INT96
 * @param truncateNanos whether a timestamp may lose the digits past its microseconds
 */
public record ReadOptions(ZoneId zone, Rebase datetimeRebase, Rebase int96Rebase, boolean truncateNanos) {
    /** 1582-10-15, from which day the calendars agree. */
    public static final int FIRST_SHARED_DAY = -141_427;

    /** 1900-01-01T00:00Z, from which instant Java's old and new time zones agree. */
    public static final long FIRST_SHARED_MICROS = -2_208_988_800_000_000L;

    /** Spark's names for what to do with a date before 1582 or a timestamp before 1900. */
    public enum Rebase {
        /** Take it as a day of the proleptic Gregorian calendar. */
        CORRECTED,
        /** Take it as written by Java's old calendar, which is Julian before October 1582. */
        LEGACY,
        /** Fail. */
        EXCEPTION,
        /** As CORRECTED, but fail where the footer suggests a Spark so old that it did not record its version. */
        AUTO
    }
}
