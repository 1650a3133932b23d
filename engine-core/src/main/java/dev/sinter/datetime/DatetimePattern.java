package dev.sinter.datetime;

import dev.sinter.SinterException;
import dev.sinter.datetime.PatternSyntax.Token;
import dev.sinter.types.TimeType;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pattern such as {@code yyyy-MM-dd HH:mm}, prepared for formatting or for parsing. Threads may share one. Text that
 * does not match is an error with SQLSTATE 22007, and fields that a pattern lacks are those of 1970-01-01 00:00.
 */
public final class DatetimePattern {
    private static final int SHOWN_BYTES = 100;

    private final String pattern;
    private final DateTimeFormatter general;
    private final @Nullable PlainPattern plain;
    /** For a pattern that ends in an offset, its form and the rest of the pattern. */
    private final OffsetText offsetText;

    private final @Nullable PlainPattern beforeOffset;

    private DatetimePattern(String pattern, boolean parsing) {
        List<Token> tokens = PatternSyntax.tokens(pattern, parsing);
        this.pattern = pattern;
        this.general = PatternSyntax.formatter(pattern, tokens, parsing);
        this.plain = PlainPattern.of(tokens, parsing);
        int last = tokens.size() - 1;
        OffsetText ending = last > 0 ? OffsetText.of(tokens.get(last)) : null;
        this.offsetText = ending == null ? OffsetText.COMPACT : ending;
        this.beforeOffset = ending == null ? null : PlainPattern.of(tokens.subList(0, last), parsing);
    }

    public static DatetimePattern forFormatting(String pattern) {
        return new DatetimePattern(pattern, false);
    }

    public static DatetimePattern forParsing(String pattern) {
        return new DatetimePattern(pattern, true);
    }

    /** Puts a timestamp's text into a holder. For a timestamp_ntz the zone is {@link Zone#UTC}. */
    public void format(long timestamp, Zone zone, Value out) {
        long wall = zone.wallSeconds(timestamp);
        if (plain != null && PlainPattern.covers(wall)) {
            plain.format(wall, Times.microOfSecond(timestamp), out);
        } else if (beforeOffset != null && PlainPattern.covers(wall) && zone.offsetSeconds(timestamp) % 60 == 0) {
            beforeOffset.format(wall, Times.microOfSecond(timestamp), out);
            offsetText.append(zone.offsetSeconds(timestamp), out);
        } else {
            format(Instant.EPOCH.plus(timestamp, ChronoUnit.MICROS).atZone(zone.id()), out);
        }
    }

    public void formatDate(int date, Value out) {
        long wall = (long) date * Times.SECONDS_PER_DAY;
        if (plain != null && PlainPattern.covers(wall)) {
            plain.format(wall, 0, out);
        } else {
            format(LocalDate.ofEpochDay(date).atStartOfDay(), out);
        }
    }

    /** A time of day, for a pattern that has no field of a date or a zone. */
    public void formatTime(long time, Value out) {
        format(LocalTime.ofNanoOfDay(time), out);
    }

    private void format(TemporalAccessor time, Value out) {
        try {
            out.setString(general.format(time));
        } catch (DateTimeException e) {
            throw new SinterException("22007", "Cannot format " + time + " as '" + pattern + "': " + e.getMessage());
        }
    }

    /** A timestamp, in the given zone unless the text names one. */
    public long parse(byte[] bytes, int offset, int length, Zone zone) {
        long timestamp = parsePlain(bytes, offset, length, zone);
        return timestamp == PlainPattern.NONE ? parseAny(bytes, offset, length, zone) : timestamp;
    }

    /** As {@link #parse}, or without a zone as {@link #parseWithoutZone}, but into a holder, and NULL for other text. */
    public void tryParse(byte[] bytes, int offset, int length, @Nullable Zone zone, Value out) {
        try {
            if (out.setLong(parsePlain(bytes, offset, length, zone)).low != PlainPattern.NONE) {
                return;
            }
            // What a plain pattern refuses is mostly malformed, which is far cheaper to find out without an exception.
            String text = new String(bytes, offset, length, StandardCharsets.UTF_8);
            out.isNull = (plain != null || beforeOffset != null)
                    && general.parseUnresolved(text, new ParsePosition(0)) == null;
            out.low = out.isNull ? 0 : parseAny(bytes, offset, length, zone);
        } catch (SinterException | DateTimeException malformed) {
            out.setNull();
        }
    }

    private long parsePlain(byte[] bytes, int offset, int length, @Nullable Zone zone) {
        if (plain != null) {
            long wall = plain.parse(bytes, offset, length);
            return wall == PlainPattern.NONE || zone == null ? wall : zone.fromWallClock(wall);
        }
        int size = offsetText.sizeAtEnd(bytes, offset, length);
        long wall = beforeOffset == null || size == 0
                ? PlainPattern.NONE
                : beforeOffset.parse(bytes, offset, length - size);
        return wall == PlainPattern.NONE || zone == null
                ? wall
                : wall - offsetText.seconds(bytes, offset + length - size) * Times.MICROS_PER_SECOND;
    }

    /** A timestamp_ntz. A zone in the text is ignored. */
    public long parseWithoutZone(byte[] bytes, int offset, int length) {
        long wall = parsePlain(bytes, offset, length, null);
        return wall == PlainPattern.NONE ? parseAny(bytes, offset, length, null) : wall;
    }

    /** The date as it is written, whatever time and zone follow it. */
    public int parseDate(byte[] bytes, int offset, int length) {
        return Zone.UTC.date(parseWithoutZone(bytes, offset, length));
    }

    /** The time of day as it is written, cut to the type's digits. */
    public long parseTime(byte[] bytes, int offset, int length, TimeType type) {
        long time = Math.floorMod(parseWithoutZone(bytes, offset, length), Times.MICROS_PER_DAY)
                * TimesOfDay.NANOS_PER_MICRO;
        if (type.precision() > TimeType.DEFAULT.precision()) {
            time = timeOf(general.parse(new String(bytes, offset, length, StandardCharsets.UTF_8)))
                    .toNanoOfDay();
        }
        return TimesOfDay.truncate(time, TimesOfDay.step(type));
    }

    private long parseAny(byte[] bytes, int offset, int length, @Nullable Zone zone) {
        try {
            TemporalAccessor fields = general.parse(new String(bytes, offset, length, StandardCharsets.UTF_8));
            LocalTime time = timeOf(fields);
            long wall = dateOf(fields).toEpochDay() * Times.SECONDS_PER_DAY + time.toSecondOfDay();
            ZoneId named = fields.query(TemporalQueries.zone());
            Zone chosen = zone == null ? Zone.UTC : named == null ? zone : Zone.of(named);
            return chosen.timestamp(wall, time.get(ChronoField.MICRO_OF_SECOND));
        } catch (DateTimeException e) {
            String shown = new String(bytes, offset, Math.min(length, SHOWN_BYTES), StandardCharsets.UTF_8);
            throw new SinterException(
                            "22007", "'" + shown + "' is not a valid date or time of the pattern '" + pattern + "'", e)
                    .named("CANNOT_PARSE_TIMESTAMP");
        }
    }

    private static LocalDate dateOf(TemporalAccessor fields) {
        int year = field(fields, ChronoField.YEAR, 1970);
        if (!fields.isSupported(ChronoField.DAY_OF_YEAR)) {
            return LocalDate.of(
                    year, field(fields, ChronoField.MONTH_OF_YEAR, 1), field(fields, ChronoField.DAY_OF_MONTH, 1));
        }
        LocalDate date = LocalDate.ofYearDay(year, fields.get(ChronoField.DAY_OF_YEAR));
        if (field(fields, ChronoField.MONTH_OF_YEAR, date.getMonthValue()) != date.getMonthValue()
                || field(fields, ChronoField.DAY_OF_MONTH, date.getDayOfMonth()) != date.getDayOfMonth()) {
            throw new DateTimeException("The day of the year contradicts the month or its day");
        }
        return date;
    }

    private static LocalTime timeOf(TemporalAccessor fields) {
        int inHalfDay = field(fields, ChronoField.HOUR_OF_AMPM, 12 * field(fields, ChronoField.AMPM_OF_DAY, 0));
        return LocalTime.of(
                field(fields, ChronoField.HOUR_OF_DAY, inHalfDay),
                field(fields, ChronoField.MINUTE_OF_HOUR, 0),
                field(fields, ChronoField.SECOND_OF_MINUTE, 0),
                field(fields, ChronoField.NANO_OF_SECOND, 0));
    }

    private static int field(TemporalAccessor fields, ChronoField field, int otherwise) {
        return fields.isSupported(field) ? fields.get(field) : otherwise;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DatetimePattern that && pattern.equals(that.pattern);
    }

    @Override
    public int hashCode() {
        return pattern.hashCode();
    }

    @Override
    public String toString() {
        return pattern;
    }
}
