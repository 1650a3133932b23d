package dev.sinter.files.parquet.column;

import java.time.ZoneId;

/**
 * What the user may choose about values that could be read in more than one way.
 *
 * @param zone the zone of a writer that used the old calendar and did not record its own
 * @param datetimeRebase the calendar of dates and timestamps in files that Spark did not write
 * @param int96Rebase the same for INT96
 * @param truncateNanos whether a timestamp may lose the digits past its microseconds
 */
public record ReadOptions(ZoneId zone, Rebase datetimeRebase, Rebase int96Rebase, boolean truncateNanos) {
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
