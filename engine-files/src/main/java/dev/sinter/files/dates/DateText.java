package dev.sinter.files.dates;

import dev.sinter.datetime.Dates;
import dev.sinter.datetime.Zone;
import dev.sinter.text.TextParsers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a date, with or without a time, in the usual spellings. One instance serves value after value. */
public final class DateText {
    private static final List<String> MONTHS = List.of(
            "january",
            "february",
            "march",
            "april",
            "may",
            "june",
            "july",
            "august",
            "september",
            "october",
            "november",
            "december");
    private static final int NO_OFFSET = Integer.MIN_VALUE;
    private static final long MICROS = 1_000_000;

    /** Whether day and month are numbers before the year, so that their order must be known. */
    public boolean needsOrder;

    /** Whether the year has two digits, which leave its century open. */
    public boolean shortYear;

    public boolean hasTime;

    /** Whether it is written year first with hyphens and a 24-hour clock, as a cast reads it. */
    public boolean iso;

    private byte[] data = {};
    private int at;
    private int end;
    private int digits;
    private int year;

    /** The day, unless the order is open and the month comes first. */
    private int first;

    private int second;
    private int secondOfDay;
    private int micro;
    private int offset;

    public boolean scan(byte[] bytes, int start, int stop) {
        data = bytes;
        at = start;
        end = stop;
        needsOrder = shortYear = hasTime = iso = false;
        secondOfDay = micro = 0;
        offset = NO_OFFSET;
        spaces();
        if (!date()) {
            return false;
        }
        boolean comma = take(',');
        iso &= !comma;
        boolean apart = take('T') || spaces();
        return at == end ? !comma && data[end - 1] != 'T' : apart && time();
    }

    public boolean isValid(boolean dayFirst) {
        int month = month(dayFirst);
        int day = first + second - month;
        return month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= Dates.lengthOfMonth(year, month));
    }

    /** Whether the order of day and month makes a difference. */
    public boolean dependsOnOrder() {
        return needsOrder && first != second;
    }

    public long day(boolean dayFirst) {
        int month = month(dayFirst);
        return Dates.of(year, month, first + second - month);
    }

    /** Microseconds since the epoch, or on the wall clock if there is no zone. */
    public long timestamp(boolean dayFirst, @Nullable Zone zone) {
        long wall = day(dayFirst) * 86_400 + secondOfDay;
        if (zone == null) {
            return wall * MICROS + micro;
        }
        return offset == NO_OFFSET ? zone.timestamp(wall, micro) : (wall - offset) * MICROS + micro;
    }

    /** Why the text's year is unclear, and the option that settles it. */
    public static String shortYearReason(boolean hasTime) {
        return "has a year of two digits; " + advice(hasTime) + "'d/M/yy" + clock(hasTime)
                + "', which reads years from 2000";
    }

    /** Why a value's day and month are unclear, and the option that settles it. */
    public static String eitherOrderReason(String value, boolean hasTime) {
        char mark = value.contains("/") ? '/' : value.contains("-") ? '-' : '.';
        String patterns = "'d/M/yyyy" + clock(hasTime) + "' or 'M/d/yyyy" + clock(hasTime) + "'";
        return "may have the day or the month first; " + advice(hasTime) + patterns.replace('/', mark);
    }

    private static String advice(boolean hasTime) {
        return "set the option " + (hasTime ? "`timestampFormat`" : "`dateFormat`")
                + " to a pattern that fits every value, such as ";
    }

    private static String clock(boolean hasTime) {
        return hasTime ? " HH:mm:ss" : "";
    }

    private int month(boolean dayFirst) {
        return needsOrder && !dayFirst ? first : second;
    }

    private boolean date() {
        int lead = number(4);
        int leadDigits = digits;
        if (leadDigits == 0) {
            second = monthName();
            boolean apart = spaces() || take('-');
            first = number(2);
            boolean dayRead = digits > 0;
            boolean comma = take(',');
            return second > 0 && apart && dayRead && (spaces() || comma || take('-')) && year() && !shortYear;
        }
        int mark = at < end ? data[at++] : 0;
        if (leadDigits == 3 || (mark != '-' && mark != '/' && mark != '.' && mark != ' ')) {
            return false;
        }
        if (mark == '.' && take(' ')) {
            mark = ' ';
        }
        second = number(2);
        int middleDigits = digits;
        boolean named = middleDigits == 0;
        second = named ? monthName() : second;
        if (named && mark == ' ') {
            take(',');
        }
        if (second == 0 || (mark == ' ' && !named) || !take(mark)) {
            return false;
        }
        if (leadDigits == 4) {
            year = lead;
            first = number(2);
            iso = mark == '-' && !named;
            return digits > 0 && (mark != '.' || digits + middleDigits == 4);
        }
        first = lead;
        needsOrder = !named;
        // Version numbers such as 1.2.10 are not dates.
        return year() && (!shortYear || named || mark == '/' || leadDigits + middleDigits == 4);
    }

    private boolean year() {
        year = number(4);
        shortYear = digits == 2;
        return shortYear || (digits == 4 && year >= 1000);
    }

    private boolean time() {
        hasTime = true;
        int hour = number(2);
        if (digits == 0 || !take(':')) {
            return false;
        }
        int minute = number(2);
        int seconds = digits == 2 && take(':') ? number(2) : 0;
        if (digits != 2) {
            return false;
        }
        if (take('.')) {
            micro = number(6);
            for (int i = digits; i < 6; i++) {
                micro *= 10;
            }
            // A timestamp would lose anything finer, and so make different times equal.
            if (number(3) != 0) {
                return false;
            }
        }
        spaces();
        boolean afternoon = word("pm");
        if (afternoon || word("am")) {
            if (hour < 1 || hour > 12) {
                return false;
            }
            hour = hour % 12 + (afternoon ? 12 : 0);
            iso = false;
            spaces();
        }
        secondOfDay = hour * 3600 + minute * 60 + seconds;
        return hour < 24 && minute < 60 && seconds < 60 && (at == end || zone());
    }

    private boolean zone() {
        offset = take('Z') || word("utc") || word("gmt") ? 0 : NO_OFFSET;
        boolean west = take('-');
        if (west || take('+')) {
            int hours = number(2);
            if (digits != 2) {
                return false;
            }
            take(':');
            int minutes = number(2);
            offset = (hours * 3600 + minutes * 60) * (west ? -1 : 1);
            return at == end && digits != 1 && minutes < 60 && Math.abs(offset) <= 18 * 3600;
        }
        return at == end;
    }

    /** The month that the next word names or shortens, or 0. */
    private int monthName() {
        int start = at;
        while (at < end && (data[at] | 0x20) >= 'a' && (data[at] | 0x20) <= 'z') {
            at++;
        }
        int length = at - start;
        for (int month = 0; length >= 3 && month < MONTHS.size(); month++) {
            String name = MONTHS.get(month);
            boolean same = length == 3 || length == name.length() || (length == 4 && month == 8);
            for (int i = 0; same && i < length; i++) {
                same = (data[start + i] | 0x20) == name.charAt(i);
            }
            if (same) {
                at += at + 1 < end && data[at] == '.' && data[at + 1] == ' ' ? 1 : 0;
                return month + 1;
            }
        }
        return 0;
    }

    private int number(int most) {
        int value = 0;
        for (digits = 0; digits < most && at < end && data[at] >= '0' && data[at] <= '9'; digits++) {
            value = value * 10 + data[at++] - '0';
        }
        return value;
    }

    private boolean word(String word) {
        boolean found = at + word.length() <= end && TextParsers.spells(data, at, at + word.length(), word);
        at += found ? word.length() : 0;
        return found;
    }

    private boolean spaces() {
        int start = at;
        while (at < end && data[at] == ' ') {
            at++;
        }
        return at > start;
    }

    private boolean take(int mark) {
        boolean found = at < end && data[at] == mark;
        at += found ? 1 : 0;
        return found;
    }
}
