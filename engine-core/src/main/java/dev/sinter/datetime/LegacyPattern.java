package dev.sinter.datetime;

import dev.sinter.SinterException;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.sql.Timestamp;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.TimeZone;

/**
 * A pattern as Spark 2 read it, which is {@link SimpleDateFormat}'s: numbers may have any width, and whatever follows the
 * last field is ignored. It serves one thread.
 */
@SuppressWarnings("JavaUtilDate")
public final class LegacyPattern {
    /** From 1900 on, the old and the new classes of the JDK agree on calendars and zones. */
    private static final long AGREED_MILLIS = -2_208_988_800_000L;

    private static final long MICROS_PER_MILLI = 1000;

    private final SimpleDateFormat format;
    private final Zone zone;

    public LegacyPattern(String pattern, Zone zone) {
        ValueLimits.checkSyntax("A datetime pattern", pattern);
        try {
            format = new SimpleDateFormat(pattern, Locale.US);
        } catch (IllegalArgumentException e) {
            throw new SinterException(
                            "22007", "The datetime pattern '" + pattern + "' is not valid: " + e.getMessage(), e)
                    .named("INVALID_DATETIME_PATTERN.WITH_SUGGESTION");
        }
        format.setLenient(false);
        this.zone = zone;
    }

    /** Puts the timestamp into a holder, or NULL if the text is none. */
    public void parse(String text, Value out) {
        // A zone's name in the last text has replaced the format's own.
        TimeZone clock = TimeZone.getTimeZone(zone.id().normalized());
        format.setTimeZone(clock);
        java.util.Date parsed = format.parse(text, new ParsePosition(0));
        if (parsed == null || Math.abs(parsed.getTime()) > Long.MAX_VALUE / MICROS_PER_MILLI) {
            out.setNull();
        } else if (parsed.getTime() >= AGREED_MILLIS) {
            out.setLong(parsed.getTime() * MICROS_PER_MILLI);
        } else {
            LocalDateTime wall = JdbcTimes.wallClock(new Timestamp(parsed.getTime()), clock);
            out.setLong(zone.timestamp(wall.toEpochSecond(ZoneOffset.UTC), wall.get(ChronoField.MICRO_OF_SECOND)));
        }
    }

    public String format(long timestamp) {
        TimeZone clock = TimeZone.getTimeZone(zone.id().normalized());
        format.setTimeZone(clock);
        long millis = Math.floorDiv(timestamp, MICROS_PER_MILLI);
        return format.format(
                millis >= AGREED_MILLIS
                        ? new java.util.Date(millis)
                        : JdbcTimes.timestamp(LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), zone.id()), clock));
    }
}
