package dev.sinter.files.csv;

import dev.sinter.datetime.DatetimePattern;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a column's values are written, where that is not as a cast reads them.
 *
 * @param decimalMark the point or the comma if numbers need {@link NumberText}, or 0
 * @param freeDates whether dates need {@link DateText}
 * @param pattern the user's pattern, which all the values fit
 * @param doubt why the column cannot be read as anything but text without another option
 */
record ColumnFormat(
        int decimalMark,
        boolean freeDates,
        boolean dayFirst,
        @Nullable DatetimePattern pattern,
        @Nullable Doubt doubt) {
    static final ColumnFormat PLAIN = new ColumnFormat(0, false, false, null, null);

    /** A value and its position in the file. */
    record Witness(long position, String value) {
        static @Nullable Witness earlier(@Nullable Witness one, @Nullable Witness other) {
            return one == null || (other != null && other.position < one.position) ? other : one;
        }
    }

    /** A value, and what is unclear about it. */
    record Doubt(String sqlState, Witness witness, String reason) {}

    /** Whether both read all values alike, or both refuse them. */
    boolean readsAs(ColumnFormat other) {
        return decimalMark == other.decimalMark
                && freeDates == other.freeDates
                && dayFirst == other.dayFirst
                && Objects.equals(pattern, other.pattern)
                && (doubt == null) == (other.doubt == null);
    }

    static ColumnFormat numbers(int decimalMark) {
        return new ColumnFormat(decimalMark, false, false, null, null);
    }

    static ColumnFormat doubtful(String sqlState, Witness witness, String reason) {
        return new ColumnFormat(0, false, false, null, new Doubt(sqlState, witness, reason));
    }
}
