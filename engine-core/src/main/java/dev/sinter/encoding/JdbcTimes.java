package dev.sinter.encoding;

import dev.sinter.SinterException;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/**
 * The days and wall-clock times of {@code java.sql}, whose calendar is Julian before 1582. A value keeps its year,
 * month and day. One that the other calendar lacks is an error, where the JDK would slide to another.
 */
public final class JdbcTimes {
    /** From here on, in 1583, both calendars have the same days. */
    private static final long GREGORIAN_MILLIS = -12_200_000_000_000L;

    private JdbcTimes() {}

    @SuppressWarnings("JavaUtilDate")
    public static LocalDate day(Date date) {
        return date.getTime() >= GREGORIAN_MILLIS ? date.toLocalDate() : day(date, TimeZone.getDefault());
    }

    /** The day that a zone shows. */
    public static LocalDate day(java.util.Date date, TimeZone zone) {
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

    @SuppressWarnings({"JavaUtilDate", "deprecation"}) // toLocalDateTime drops the era, and fails on a Julian leap day.
    public static LocalDateTime wallClock(Timestamp time) {
        return time.getTime() >= GREGORIAN_MILLIS
                ? time.toLocalDateTime()
                : day(time, TimeZone.getDefault())
                        .atTime(time.getHours(), time.getMinutes(), time.getSeconds(), time.getNanos());
    }

    /** {@code java.sql} lacks ten days of 1582, and shows a year before 1 as one after it. */
    public static Date date(LocalDate day) {
        Date date = Date.valueOf(day);
        if (day.getYear() < 1 || !day(date).equals(day)) {
            throw new SinterException("22008", day + " is not a day that java.sql.Date can hold: use LocalDate");
        }
        return date;
    }

    /** The JVM's zone may also skip the time. */
    public static Timestamp timestamp(LocalDateTime wall) {
        Timestamp time = Timestamp.valueOf(wall);
        if (wall.getYear() < 1 || !wallClock(time).equals(wall)) {
            throw new SinterException(
                    "22008", wall + " is not a time that java.sql.Timestamp can hold here: use LocalDateTime");
        }
        return time;
    }
}
