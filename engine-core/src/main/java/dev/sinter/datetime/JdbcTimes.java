package dev.sinter.datetime;

import dev.sinter.SinterException;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/**
 * Converts to and from the classes of {@code java.sql}, whose calendar is Julian before 1582. A value keeps its year,
 * month and day. One that the other calendar lacks is an error, where the JDK would slide to another.
 *
 * <p>Zones are {@link TimeZone}s, by which those classes print: before 1900 their offsets differ from a {@code ZoneId}'s.
 * Without one, the JVM's is meant.
 */
@SuppressWarnings("JavaUtilDate")
public final class JdbcTimes {
    /** From here on, in 1583, both calendars have the same days. */
    private static final long GREGORIAN_MILLIS = -12_200_000_000_000L;

    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final int MILLIS_PER_SECOND = 1000;

    private JdbcTimes() {}

    public static LocalDate day(Date date) {
        return date.getTime() >= GREGORIAN_MILLIS ? date.toLocalDate() : day(date, TimeZone.getDefault());
    }

    /** The day that a zone shows. */
    public static LocalDate day(java.util.Date date, TimeZone zone) {
        if (date.getTime() >= GREGORIAN_MILLIS) {
            return LocalDate.ofEpochDay(Math.floorDiv(localMillis(date, zone), MILLIS_PER_DAY));
        }
        Calendar fields = new GregorianCalendar(zone);
        fields.setTime(date);
        int year = fields.get(Calendar.YEAR);
        try {
            return LocalDate.of(
                    fields.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
                    fields.get(Calendar.MONTH) + 1,
                    fields.get(Calendar.DAY_OF_MONTH));
        } catch (DateTimeException e) {
            throw new SinterException("22008", date + " is a leap day of the Julian calendar only", e);
        }
    }

    public static LocalDateTime wallClock(Timestamp time) {
        return wallClock(time, TimeZone.getDefault());
    }

    /** The day and time that a zone shows. */
    public static LocalDateTime wallClock(Timestamp time, TimeZone zone) {
        long second = Math.floorMod(localMillis(time, zone), MILLIS_PER_DAY) / MILLIS_PER_SECOND;
        return day(time, zone).atTime(LocalTime.ofSecondOfDay(second).withNano(time.getNanos()));
    }

    public static Instant instant(Timestamp time) {
        return time.getTime() >= GREGORIAN_MILLIS ? time.toInstant() : instant(time, TimeZone.getDefault());
    }

    /** The zone matters only before 1582, where it says which day is kept. */
    public static Instant instant(Timestamp time, TimeZone zone) {
        return time.getTime() >= GREGORIAN_MILLIS
                ? time.toInstant()
                : wallClock(time, zone).toInstant(ZoneOffset.UTC).minusMillis(zone.getOffset(time.getTime()));
    }

    public static Date date(LocalDate day) {
        return date(day, TimeZone.getDefault());
    }

    /** The start of a day. {@code java.sql} lacks ten days of 1582, and shows a year before 1 as one after it. */
    public static Date date(LocalDate day, TimeZone zone) {
        Date date = new Date(millis(day.atStartOfDay(), zone));
        if (day.getYear() < 1 || !day(date, zone).equals(day)) {
            throw new SinterException("22008", day + " is not a day that java.sql.Date can hold: use LocalDate");
        }
        return date;
    }

    /** Midnight, or the first time after it if the zone skips that. */
    public static Timestamp startOf(LocalDate day, TimeZone zone) {
        return new Timestamp(date(day, zone).getTime());
    }

    /** The time that a zone shows, with its milliseconds. */
    public static LocalTime timeOfDay(java.util.Date time, TimeZone zone) {
        return LocalTime.ofNanoOfDay(
                Math.floorMod(localMillis(time, zone), MILLIS_PER_DAY) * TimesOfDay.NANOS_PER_MILLI);
    }

    public static Time time(LocalTime time, TimeZone zone) {
        return new Time(millis(LocalDate.EPOCH.atTime(time), zone) + time.get(ChronoField.MILLI_OF_SECOND));
    }

    public static Timestamp timestamp(LocalDateTime wall) {
        return timestamp(wall, TimeZone.getDefault());
    }

    /** The zone may also skip the time. */
    public static Timestamp timestamp(LocalDateTime wall, TimeZone zone) {
        if (wall.getYear() < 1) {
            throw notHeld(wall, "LocalDateTime");
        }
        return showing(wall, zone, wall, "LocalDateTime");
    }

    public static Timestamp timestamp(Instant instant) {
        return instant.toEpochMilli() >= GREGORIAN_MILLIS
                ? Timestamp.from(instant)
                : timestamp(instant, TimeZone.getDefault());
    }

    /** The inverse of {@link #instant(Timestamp, TimeZone)}. */
    public static Timestamp timestamp(Instant instant, TimeZone zone) {
        if (instant.toEpochMilli() >= GREGORIAN_MILLIS) {
            return Timestamp.from(instant);
        }
        Instant local = instant.plusMillis(zone.getOffset(instant.toEpochMilli()));
        return showing(LocalDateTime.ofInstant(local, ZoneOffset.UTC), zone, instant, "Instant");
    }

    private static Timestamp showing(LocalDateTime wall, TimeZone zone, Object value, String substitute) {
        Timestamp time = new Timestamp(millis(wall, zone));
        time.setNanos(wall.get(ChronoField.NANO_OF_SECOND));
        if (!wallClock(time, zone).equals(wall)) {
            throw notHeld(value, substitute);
        }
        return time;
    }

    private static SinterException notHeld(Object value, String substitute) {
        return new SinterException(
                "22008", value + " is not a time that java.sql.Timestamp can hold here: use " + substitute);
    }

    private static long localMillis(java.util.Date time, TimeZone zone) {
        return time.getTime() + zone.getOffset(time.getTime());
    }

    /** When a zone shows a time's whole seconds. As in {@code Timestamp.valueOf}, a repeated time is the later one. */
    private static long millis(LocalDateTime wall, TimeZone zone) {
        long local = wall.toEpochSecond(ZoneOffset.UTC) * MILLIS_PER_SECOND;
        int offset = zone.getOffset(local - MILLIS_PER_DAY);
        if (local >= GREGORIAN_MILLIS && offset == zone.getOffset(local + MILLIS_PER_DAY)) {
            return local - offset;
        }
        Calendar fields = new GregorianCalendar(zone);
        fields.clear();
        fields.set(Calendar.ERA, wall.getYear() < 1 ? GregorianCalendar.BC : GregorianCalendar.AD);
        fields.set(
                wall.getYear() < 1 ? 1 - wall.getYear() : wall.getYear(),
                wall.getMonthValue() - 1,
                wall.getDayOfMonth(),
                wall.getHour(),
                wall.getMinute(),
                wall.getSecond());
        return fields.getTimeInMillis();
    }
}
