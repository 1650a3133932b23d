package dev.sinter.text;

import dev.sinter.SinterException;
import dev.sinter.datetime.Dates;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.nio.charset.StandardCharsets;

/** Reads dates and timestamps. The static methods take the usual fixed-width forms, and an instance takes the rest. */
public final class DatetimeParser {
    public static final int DATE_LENGTH = "yyyy-mm-dd".length();

    /** No date with a year of four digits. */
    public static final int NONE = Integer.MIN_VALUE;

    /** No timestamp in a usual form. */
    public static final long NOT_PLAIN = Long.MIN_VALUE;

    private static final int TIMESTAMP_LENGTH = "yyyy-mm-dd hh:mm:ss".length();
    private static final int FRACTION_DIGITS = 6;
    private static final int MAX_OFFSET_SECONDS = 18 * 3600;

    private final byte[] bytes;
    private final int offset;
    private final int length;
    private final DataType type;
    private final int end;
    private int at;

    DatetimeParser(byte[] bytes, int offset, int length, DataType type) {
        this.bytes = bytes;
        this.offset = offset;
        this.length = length;
        this.type = type;
        this.at = TextParsers.trimStart(bytes, offset, offset + length);
        this.end = TextParsers.trimEnd(bytes, at, offset + length);
    }

    /** The date in ten bytes, or {@link #NONE}. */
    public static int plainDate(byte[] bytes, int offset) {
        int century = Digits.readPair(bytes, offset);
        int inCentury = Digits.readPair(bytes, offset + 2);
        int month = Digits.readPair(bytes, offset + 5);
        int day = Digits.readPair(bytes, offset + 8);
        int year = century * 100 + inCentury;
        if ((century | inCentury) < 0 || bytes[offset + 4] != '-' || bytes[offset + 7] != '-') {
            return NONE;
        }
        return isValid(year, month, day) ? (int) Dates.of(year, month, day) : NONE;
    }

    private static boolean isValid(int year, int month, int day) {
        return month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= Dates.lengthOfMonth(year, month));
    }

    public static long timestamp(byte[] bytes, int offset, int length, Zone zone, DataType type) {
        long plain = plainTimestamp(bytes, offset, length, zone, type, true);
        return plain != NOT_PLAIN ? plain : new DatetimeParser(bytes, offset, length, type).anyTimestamp(zone);
    }

    /**
     * The timestamp in a usual fixed-width form, or {@link #NOT_PLAIN}.
     *
     * @param cuts whether there may be digits finer than microseconds, which are dropped
     */
    public static long plainTimestamp(byte[] bytes, int offset, int length, Zone zone, DataType type, boolean cuts) {
        int date = length >= DATE_LENGTH ? plainDate(bytes, offset) : NONE;
        if (date != NONE && length == DATE_LENGTH) {
            return zone.timestamp((long) date * Times.SECONDS_PER_DAY, 0);
        }
        int second = date != NONE && length >= TIMESTAMP_LENGTH ? plainTime(bytes, offset + DATE_LENGTH) : NONE;
        if (second != NONE) {
            long wall = (long) date * Times.SECONDS_PER_DAY + second;
            int end = offset + length;
            int point = offset + TIMESTAMP_LENGTH;
            int after = point < end && bytes[point] == '.' ? skipDigits(bytes, point + 1, end) : point;
            if (!cuts && after - point - 1 > FRACTION_DIGITS) {
                return NOT_PLAIN;
            }
            int micros = fraction(bytes, point + 1, after);
            if (after == end) {
                return zone.timestamp(wall, micros);
            }
            int zoneOffset = plainOffset(bytes, after, end - after);
            if (zoneOffset != NONE) {
                return Times.micros(type == AtomicType.TIMESTAMP ? wall - zoneOffset : wall, micros);
            }
        }
        return NOT_PLAIN;
    }

    /** The second of the day in a separator and {@code hh:mm:ss}, or {@link #NONE}. */
    private static int plainTime(byte[] bytes, int at) {
        int hour = Digits.readPair(bytes, at + 1);
        int minute = Digits.readPair(bytes, at + 4);
        int second = Digits.readPair(bytes, at + 7);
        boolean shaped = (bytes[at] == ' ' || bytes[at] == 'T') && bytes[at + 3] == ':' && bytes[at + 6] == ':';
        boolean valid = (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60;
        return shaped && valid ? hour * 3600 + minute * 60 + second : NONE;
    }

    /** The seconds in {@code Z}, {@code +hh} or {@code +hh:mm}, or {@link #NONE}. */
    private static int plainOffset(byte[] bytes, int at, int length) {
        if (length == 1 && bytes[at] == 'Z') {
            return 0;
        }
        if ((bytes[at] != '+' && bytes[at] != '-') || !(length == 3 || (length == 6 && bytes[at + 3] == ':'))) {
            return NONE;
        }
        int hours = Digits.readPair(bytes, at + 1);
        int minutes = length == 3 ? 0 : Digits.readPair(bytes, at + 4);
        int seconds = hours * 3600 + minutes * 60;
        if ((hours | minutes) < 0 || minutes >= 60 || seconds > MAX_OFFSET_SECONDS) {
            return NONE;
        }
        return bytes[at] == '-' ? -seconds : seconds;
    }

    /** The microseconds in the digits after a point. Digits past the sixth are dropped. */
    private static int fraction(byte[] bytes, int start, int end) {
        int count = Math.min(end - start, FRACTION_DIGITS);
        return count <= 0 ? 0 : (int) (Digits.read(bytes, start, count) * Decimals.power(FRACTION_DIGITS - count));
    }

    private static int skipDigits(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at;
    }

    int date() {
        long date = calendarDate(7);
        require((int) date == date && (at == end || accept(' ') || accept('T')));
        return (int) date;
    }

    private long anyTimestamp(Zone sessionZone) {
        int digitsEnd = skipDigits(bytes, at, end);
        boolean timeOnly = accept('T') || (digitsEnd < end && bytes[digitsEnd] == ':');
        long date = timeOnly ? 0 : calendarDate(6);
        int second = 0;
        int micros = 0;
        Zone zone = sessionZone;
        if (timeOnly || accept(' ') || accept('T')) {
            second = field(23) * 3600;
            if (accept(':')) {
                second += field(59) * 60;
                if (accept(':')) {
                    second += field(59);
                    if (accept('.')) {
                        int start = at;
                        at = skipDigits(bytes, at, end);
                        micros = fraction(bytes, start, at);
                    }
                    zone = at < end ? namedZone() : zone;
                }
            }
        }
        require(at == end);
        if (timeOnly) {
            require(type == AtomicType.TIMESTAMP);
            date = zone.date(Times.now());
        }
        try {
            return zone.timestamp(date * Times.SECONDS_PER_DAY + second, micros);
        } catch (SinterException outOfRange) {
            throw malformed();
        }
    }

    /** Reads a year, and a month and a day if they are there. Only a whole date may be followed by anything. */
    private long calendarDate(int yearDigits) {
        boolean negative = accept('-');
        if (!negative) {
            accept('+');
        }
        int year = number(4, yearDigits) * (negative ? -1 : 1);
        int month = 1;
        int day = 1;
        if (at < end) {
            require(accept('-'));
            month = field(12);
        }
        if (at < end) {
            require(accept('-'));
            day = field(31);
        }
        require(isValid(year, month, day) && year >= Dates.year(Integer.MIN_VALUE));
        return Dates.of(year, month, day);
    }

    private Zone namedZone() {
        String name = new String(bytes, at, end - at, StandardCharsets.UTF_8).trim();
        at = end;
        try {
            Zone named = Zone.named(name);
            return type == AtomicType.TIMESTAMP ? named : Zone.UTC;
        } catch (SinterException unknown) {
            throw malformed();
        }
    }

    private int field(int max) {
        int value = number(1, 2);
        require(value <= max);
        return value;
    }

    private int number(int fewest, int most) {
        int start = at;
        at = skipDigits(bytes, at, end);
        require(at - start >= fewest && at - start <= most);
        return (int) Digits.read(bytes, start, at - start);
    }

    private boolean accept(char expected) {
        boolean found = at < end && bytes[at] == expected;
        at += found ? 1 : 0;
        return found;
    }

    private void require(boolean valid) {
        if (!valid) {
            throw malformed();
        }
    }

    private SinterException malformed() {
        return CastErrors.malformed(bytes, offset, length, type);
    }
}
