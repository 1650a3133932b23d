package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one SQLite column's values as times. SQLite stores a time as ISO text, a Julian day or Unix seconds, and its JDBC
 * driver stores milliseconds. Only their sizes tell the numbers apart, so all of a column's are looked at first.
 */
final class SqliteTimes {
    private static final Pattern ISO = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)(?:[ T](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?) ?(Z|[+-]\\d\\d(?::?\\d\\d)?)?)?");

    /** The Julian days of the years 0 to 9999, and of the Unix epoch. */
    private static final double FIRST_DAY = 1_721_059.5;

    private static final double END_DAY = 5_373_484.5;
    private static final double EPOCH_DAY = 2_440_587.5;

    /** The seconds of 9999-12-31, which often stands for "never". */
    private static final double NEVER = 253_402_214_400.0;

    private static final double END_SECOND = 253_402_300_800.0;

    /** As seconds these are the years 1653 to 2286. As milliseconds they are the four months on either side of 1970. */
    private static final double USUAL_SECONDS = 1e10;

    /** Smaller numbers, such as 20240310 or a spreadsheet's 45361, are no sign of seconds, nor larger ones of milliseconds. */
    private static final double LEAST_CONVINCING = 1e8;

    private static final double GREATEST_CONVINCING = 1e13;

    private static final long MILLIS_PER_DAY = 86_400_000;

    private final boolean declaredDay;
    private final ZoneId driversZone = ZoneId.systemDefault();
    private boolean unreadable;
    private boolean zoned;
    private boolean hasMillis;
    private boolean hasSeconds;
    private boolean hasEither;
    private boolean hasCount;
    private boolean hasConvincingCount;

    /** Whether all values are at midnight, with numbers as seconds; as milliseconds; and those in the driver's zone. */
    private boolean daysBySeconds = true;

    private boolean daysByMillis = true;
    private boolean driversDays = true;

    SqliteTimes(boolean declaredDay) {
        this.declaredDay = declaredDay;
    }

    void note(Object value) {
        double size = value instanceof Number number ? Math.abs(number.doubleValue()) : 0;
        Temporal time = size < END_SECOND * 1000 ? read(value, size >= END_SECOND) : null;
        if (time == null) {
            unreadable = true;
            return;
        }
        zoned |= time instanceof Instant;
        hasMillis |= size >= END_SECOND;
        // Less than a day from 1970 is midnight there in some zone.
        hasSeconds |= size > MILLIS_PER_DAY && size < USUAL_SECONDS;
        hasEither |= size >= USUAL_SECONDS && size < NEVER;
        if (size != 0 && !isJulianDay(size)) {
            hasCount = true;
            hasConvincingCount |= size >= LEAST_CONVINCING && size < GREATEST_CONVINCING;
        }
        if (declaredDay) {
            Temporal asMillis = value instanceof Long millis ? Instant.ofEpochMilli(millis) : time;
            daysBySeconds &= startsDay(time, ZoneOffset.UTC);
            daysByMillis &= startsDay(asMillis, ZoneOffset.UTC);
            driversDays &= startsDay(asMillis, value instanceof Long ? driversZone : ZoneOffset.UTC);
        }
    }

    /** Null unless every value is a time, and has one reading. */
    @Nullable
    DataType type() {
        if (unreadable || isAmbiguous() || (hasCount && !hasConvincingCount)) {
            return null;
        } else if (declaredDay && (hasMillis ? daysByMillis || driversDays : daysBySeconds)) {
            return AtomicType.DATE;
        }
        return zoned ? AtomicType.TIMESTAMP : AtomicType.TIMESTAMP_NTZ;
    }

    private boolean isAmbiguous() {
        return hasMillis ? hasSeconds : hasEither;
    }

    /** Beside instants, text without a zone is in UTC, as SQLite's own functions take it. */
    Object convert(Object value, DataType target) {
        if (value instanceof Number && isAmbiguous()) {
            throw new SinterException("22008", "The column's numbers may be seconds or milliseconds since 1970");
        }
        Temporal time = read(value, hasMillis);
        if (time == null) {
            throw new SinterException(
                    "22007", (value instanceof byte[] ? "A blob" : "'" + value + "'") + " is not a date or a time");
        } else if (target == AtomicType.TIMESTAMP) {
            return zoned && time instanceof LocalDateTime wall ? wall.toInstant(ZoneOffset.UTC) : time;
        }
        boolean driversDay = target == AtomicType.DATE && hasMillis && !daysByMillis && value instanceof Long;
        LocalDateTime wall = shown(time, driversDay ? driversZone : ZoneOffset.UTC);
        if (target == AtomicType.DATE
                && !wall.toLocalTime().equals(LocalTime.MIDNIGHT)
                && !(driversDay && driversDays)) {
            throw new SinterException("22008", time + " is finer than date");
        }
        return target == AtomicType.DATE ? wall.toLocalDate() : wall;
    }

    private static LocalDateTime shown(Temporal time, ZoneId zone) {
        return time instanceof Instant instant ? LocalDateTime.ofInstant(instant, zone) : (LocalDateTime) time;
    }

    private static boolean startsDay(Temporal time, ZoneId zone) {
        LocalDateTime wall = shown(time, zone);
        return wall.equals(wall.toLocalDate().atStartOfDay(zone).toLocalDateTime());
    }

    private static boolean isJulianDay(double number) {
        return number >= FIRST_DAY && number < END_DAY;
    }

    /** An {@link Instant}, a {@link LocalDateTime}, or null for what is no time. */
    private static @Nullable Temporal read(Object value, boolean countsMillis) {
        if (value instanceof String text) {
            return parse(text);
        }
        if (!(value instanceof Number number) || !(Math.abs(number.doubleValue()) < END_SECOND * 1000)) {
            return null;
        }
        double amount = number.doubleValue();
        if (isJulianDay(amount) && !(countsMillis && value instanceof Long)) {
            // A double has no more digits, and SQLite rounds likewise.
            return Instant.ofEpochMilli(Math.round((amount - EPOCH_DAY) * MILLIS_PER_DAY));
        }
        BigDecimal micros = new BigDecimal(number.toString()).movePointRight(countsMillis ? 3 : 6);
        return Instant.EPOCH.plus(micros.setScale(0, RoundingMode.HALF_EVEN).longValue(), ChronoUnit.MICROS);
    }

    private static @Nullable Temporal parse(String text) {
        Matcher parts = ISO.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        try {
            LocalTime time = parts.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group(2));
            LocalDateTime wall = LocalDate.parse(parts.group(1)).atTime(time);
            return parts.group(3) == null ? wall : wall.toInstant(ZoneOffset.of(parts.group(3)));
        } catch (DateTimeException e) {
            return null;
        }
    }
}
