package dev.sinter.table;

import dev.sinter.SinterException;
import org.jspecify.annotations.Nullable;

/**
 * An earlier state of a table.
 *
 * @param value a version's number, or else a time in microseconds, which stands for the newest version at that time
 */
public record TimeTravel(boolean byVersion, long value) {
    public static TimeTravel toVersion(long version) {
        return new TimeTravel(true, version);
    }

    /** A version that is given as text. */
    public static TimeTravel toVersion(String version) {
        if (!version.matches("[+-]?\\d{1,18}")) {
            throw new SinterException("42616", "A table's version must be a whole number, not '" + version + "'");
        }
        return toVersion(Long.parseLong(version));
    }

    public static TimeTravel toTime(long micros) {
        return new TimeTravel(false, micros);
    }

    public static SinterException givenTwice() {
        return new SinterException("42K0E", "A table's version or time is given more than once");
    }

    /** What follows {@code @} in a name or a path: {@code v3}, or a time as {@code yyyyMMddHHmmssSSS}. Null for other text. */
    public static @Nullable String spelled(String suffix, boolean byVersion) {
        if (byVersion) {
            return suffix.matches("[vV]\\d+") ? suffix.substring(1) : null;
        }
        return suffix.matches("\\d{17}")
                ? suffix.replaceFirst("(....)(..)(..)(..)(..)(..)(...)", "$1-$2-$3 $4:$5:$6.$7")
                : null;
    }
}
