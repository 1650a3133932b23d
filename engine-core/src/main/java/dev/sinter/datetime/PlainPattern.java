package dev.sinter.datetime;

import dev.sinter.datetime.PatternSyntax.Token;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pattern of the common letters, which is formatted and parsed on bytes. It serves the years 1 to 9999. */
final class PlainPattern {
    /** From {@link #parse}: the text is not in the plain form, though it may still be valid. */
    static final long NONE = Long.MIN_VALUE;

    private static final int[] POWERS = {1, 10, 100, 1000, 10_000, 100_000, 1_000_000};
    private static final byte[] AM = {'A', 'M'};
    private static final byte[] PM = {'P', 'M'};
    private static final int MICRO_DIGITS = 6;
    private static final int LONGEST_FIELD = 9;
    private static final long FIRST_SECOND = Dates.of(1, 1, 1) * Times.SECONDS_PER_DAY;
    private static final long END_SECOND = Dates.of(10_000, 1, 1) * Times.SECONDS_PER_DAY;

    private final char[] letters;
    private final int[] counts;
    private final byte[][] texts;
    private final int capacity;
    private final @Nullable FixedPattern fixed;

    private PlainPattern(List<Token> tokens) {
        letters = new char[tokens.size()];
        counts = new int[letters.length];
        texts = new byte[letters.length][];
        int total = 0;
        for (int i = 0; i < letters.length; i++) {
            letters[i] = tokens.get(i).letter();
            texts[i] = tokens.get(i).text().getBytes(StandardCharsets.UTF_8);
            counts[i] = texts[i].length;
            total += Math.max(counts[i], LONGEST_FIELD);
        }
        capacity = total;
        fixed = FixedPattern.of(tokens);
    }

    /** Null if the pattern needs the general formatter. */
    static @Nullable PlainPattern of(List<Token> tokens, boolean parsing) {
        for (int i = 0; i < tokens.size(); i++) {
            if (parsing
                    ? !isParsed(tokens, i)
                    : "'yMdDEHhmsSa".indexOf(tokens.get(i).letter()) < 0) {
                return null;
            }
        }
        return new PlainPattern(tokens);
    }

    /** Only where it is beyond doubt which digits belong to a field, and no other field could contradict it. */
    private static boolean isParsed(List<Token> tokens, int index) {
        Token token = tokens.get(index);
        if (token.letter() == PatternSyntax.TEXT) {
            return !Character.isDigit(token.text().charAt(0));
        }
        for (int i = 0; i < index; i++) {
            if (tokens.get(i).letter() == token.letter()) {
                return false;
            }
        }
        boolean alone = (index == 0 || tokens.get(index - 1).letter() == PatternSyntax.TEXT)
                && (index + 1 == tokens.size() || tokens.get(index + 1).letter() == PatternSyntax.TEXT);
        return switch (token.letter()) {
            case 'y' -> token.count() == 2 || token.count() == 4;
            case 'M', 'd', 'H', 'm', 's' -> token.count() > 1 || alone;
            case 'h' -> (token.count() > 1 || alone) && has(tokens, 'a') && !has(tokens, 'H');
            case 'a' -> has(tokens, 'h');
            case 'S' -> alone && token.count() <= MICRO_DIGITS;
            default -> false;
        };
    }

    private static boolean has(List<Token> tokens, char letter) {
        for (Token token : tokens) {
            if (token.letter() == letter) {
                return true;
            }
        }
        return false;
    }

    static boolean covers(long wallSeconds) {
        return wallSeconds >= FIRST_SECOND && wallSeconds < END_SECOND;
    }

    void format(long wallSeconds, int micros, Value out) {
        int date = (int) Math.floorDiv(wallSeconds, Times.SECONDS_PER_DAY);
        int second = (int) (wallSeconds - (long) date * Times.SECONDS_PER_DAY);
        if (fixed != null) {
            fixed.format(date, second, micros, out);
        } else {
            formatEach(date, second, micros, out);
        }
    }

    private void formatEach(int date, int second, int micros, Value out) {
        byte[] text = out.buffer(capacity);
        int at = 0;
        for (int i = 0; i < letters.length; i++) {
            int count = counts[i];
            at = switch (letters[i]) {
                case 'y' -> digits(text, at, count == 2 ? Dates.year(date) % 100 : Dates.year(date), count);
                case 'M' ->
                    count <= 2
                            ? digits(text, at, Dates.month(date), count)
                            : name(text, at, CalendarNames.month(Dates.month(date)), count);
                case 'd' -> digits(text, at, Dates.dayOfMonth(date), count);
                case 'D' -> digits(text, at, Dates.dayOfYear(date), count);
                case 'E' -> name(text, at, CalendarNames.weekday(Dates.weekday(date)), count);
                case 'H' -> digits(text, at, second / 3600, count);
                case 'h' -> digits(text, at, (second / 3600 + 11) % 12 + 1, count);
                case 'm' -> digits(text, at, second / 60 % 60, count);
                case 's' -> digits(text, at, second % 60, count);
                case 'S' ->
                    count <= MICRO_DIGITS
                            ? digits(text, at, micros / POWERS[MICRO_DIGITS - count], count)
                            : digits(text, digits(text, at, micros, MICRO_DIGITS), 0, count - MICRO_DIGITS);
                case 'a' -> copy(text, at, second < Times.SECONDS_PER_DAY / 2 ? AM : PM, AM.length);
                default -> copy(text, at, texts[i], count);
            };
        }
        out.setBytes(text, 0, at);
    }

    private static int digits(byte[] text, int at, int value, int width) {
        int count = width;
        while (value >= POWERS[count]) {
            count++;
        }
        for (int i = at + count - 1, rest = value; i >= at; i--, rest /= 10) {
            text[i] = (byte) ('0' + rest % 10);
        }
        return at + count;
    }

    private static int name(byte[] text, int at, byte[] name, int letters) {
        return copy(text, at, name, letters <= CalendarNames.SHORT_LENGTH ? CalendarNames.SHORT_LENGTH : name.length);
    }

    private static int copy(byte[] text, int at, byte[] source, int length) {
        for (int i = 0; i < length; i++) {
            text[at + i] = source[i];
        }
        return at + length;
    }

    /** The microseconds on the wall clock, or {@link #NONE}. */
    long parse(byte[] bytes, int offset, int length) {
        long wall = fixed == null ? NONE : fixed.parse(bytes, offset, length);
        return wall == NONE ? parseEach(bytes, offset, length) : wall;
    }

    private long parseEach(byte[] bytes, int offset, int length) {
        int year = 1970;
        int month = 1;
        int day = 1;
        long micros = 0;
        int at = offset;
        int end = offset + length;
        for (int i = 0; i < letters.length; i++) {
            char letter = letters[i];
            int count = counts[i];
            int start = at;
            int fewest = letter == 'S'
                    ? 1
                    : letter == 'a' ? 2 : letter == 'M' ? Math.min(count, CalendarNames.SHORT_LENGTH) : count;
            if (end - at < fewest) {
                return NONE;
            }
            if (letter == PatternSyntax.TEXT) {
                for (byte expected : texts[i]) {
                    if (bytes[at++] != expected) {
                        return NONE;
                    }
                }
                continue;
            }
            if (letter == 'M' && count >= CalendarNames.SHORT_LENGTH) {
                month = monthNamed(bytes, at);
                at += month == 0 || count == CalendarNames.SHORT_LENGTH ? fewest : CalendarNames.month(month).length;
                if (month == 0
                        || at > end
                        || !CalendarNames.begins(CalendarNames.month(month), bytes, start, at - start)) {
                    return NONE;
                }
                continue;
            }
            if (letter == 'a') {
                boolean afternoon = CalendarNames.begins(PM, bytes, at, fewest);
                if (!afternoon && !CalendarNames.begins(AM, bytes, at, fewest)) {
                    return NONE;
                }
                micros += afternoon ? Times.MICROS_PER_DAY / 2 : 0;
                at += fewest;
                continue;
            }
            int limit = Math.min(end, at + (count == 1 && letter != 'S' ? 2 : count));
            int value = 0;
            for (; at < limit && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
                value = value * 10 + bytes[at] - '0';
            }
            if (at - start < fewest || isNoTime(letter, value)) {
                return NONE;
            }
            switch (letter) {
                case 'y' -> year = count == 2 ? 2000 + value : value;
                case 'M' -> month = value;
                case 'd' -> day = value;
                case 'H' -> micros += value * Times.MICROS_PER_HOUR;
                case 'h' -> micros += value % 12 * Times.MICROS_PER_HOUR;
                case 'm' -> micros += value * Times.MICROS_PER_MINUTE;
                case 's' -> micros += value * Times.MICROS_PER_SECOND;
                default -> micros += (long) value * POWERS[MICRO_DIGITS - (at - start)];
            }
        }
        return at == end ? wallClock(year, month, day, micros) : NONE;
    }

    private static boolean isNoTime(char letter, int value) {
        return switch (letter) {
            case 'H' -> value > 23;
            case 'h' -> value < 1 || value > 12;
            case 'm', 's' -> value > 59;
            default -> false;
        };
    }

    /** So many microseconds into a day, or {@link #NONE} if there is no such day. */
    static long wallClock(int year, int month, int day, long micros) {
        boolean valid = month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= Dates.lengthOfMonth(year, month));
        return valid ? Dates.of(year, month, day) * Times.MICROS_PER_DAY + micros : NONE;
    }

    private static int monthNamed(byte[] bytes, int at) {
        int month = 12;
        while (month > 0 && !CalendarNames.begins(CalendarNames.month(month), bytes, at, CalendarNames.SHORT_LENGTH)) {
            month--;
        }
        return month;
    }
}
