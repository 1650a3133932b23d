package dev.sinter.function.calendar;

import dev.sinter.SinterException;
import dev.sinter.datetime.CalendarNames;
import dev.sinter.datetime.Dates;
import dev.sinter.function.SqlFunction;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;

/** The functions that give or take the English name of a weekday or a month. */
public final class NamedDays {
    public static final String NAMES = "dayname monthname next_day";

    private NamedDays() {}

    @SqlFunction(
            names = "dayname",
            takes = "date",
            returns = "string",
            description = "The first three letters of a date's weekday.",
            example = "dayname('2024-02-09') => Fri")
    @Scalar
    public static void dayName(int date, Value out) {
        out.setBytes(CalendarNames.weekday(Dates.weekday(date)), 0, CalendarNames.SHORT_LENGTH);
    }

    @SqlFunction(
            names = "monthname",
            takes = "date",
            returns = "string",
            description = "The first three letters of a date's month.",
            example = "monthname('2024-02-09') => Feb")
    @Scalar
    public static void monthName(int date, Value out) {
        out.setBytes(CalendarNames.month(Dates.month(date)), 0, CalendarNames.SHORT_LENGTH);
    }

    @SqlFunction(
            names = "next_day",
            nullOutsideAnsi = true,
            takes = "date, string",
            returns = "date",
            description = "The first later date that falls on a weekday, named in full or by two or three letters.",
            example = "next_day('2024-02-09', 'tue') => 2024-02-13")
    @Scalar(canFail = true)
    public static int nextDay(int date, byte[] name, int offset, int length) {
        for (int weekday = 0; weekday < 7; weekday++) {
            byte[] full = CalendarNames.weekday(weekday);
            if ((length == 2 || length == 3 || length == full.length)
                    && CalendarNames.begins(full, name, offset, length)) {
                return Dates.checked(date + 1L + Math.floorMod(weekday - Dates.weekday(date) - 1, 7));
            }
        }
        throw new SinterException(
                        "22009",
                        "'" + new String(name, offset, length, StandardCharsets.UTF_8) + "' is not a day of the week")
                .named("ILLEGAL_DAY_OF_WEEK");
    }
}
