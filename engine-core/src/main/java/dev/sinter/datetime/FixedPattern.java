package dev.sinter.datetime;

import dev.sinter.datetime.PatternSyntax.Token;
import dev.sinter.vector.ShortBytes;
import dev.sinter.vector.Value;
import java.io.ByteArrayOutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A plain pattern such as {@code dd/MM/yyyy HH:mm}, whose fields are digits that always stand in the same places. */
final class FixedPattern {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle PAIRS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int ZEROS = '0' * 0x101;
    private static final String LETTERS = "yMdHmsS";
    private static final int MICRO_DIGITS = 6;
    private static final long TOP_BITS = 0x8080_8080_8080_8080L;

    /** The text, with zeros for digits, and room after it so that it is copied by words. */
    private final byte[] template;
    /** For each byte, what takes its difference from the template past 127 if that is more than it may be. */
    private final byte[] limits;

    private final int length;
    // Where each field starts, or -1.
    private final int year;
    private final int month;
    private final int day;
    private final int hour;
    private final int minute;
    private final int second;
    private final int fraction;
    private final int fractionDigits;

    private FixedPattern(byte[] text, byte[] limits, int[] places, int fractionDigits) {
        this.length = text.length;
        this.template = Arrays.copyOf(text, length + 4 * Long.BYTES);
        this.limits = limits;
        this.fractionDigits = fractionDigits;
        year = places[0];
        month = places[1];
        day = places[2];
        hour = places[3];
        minute = places[4];
        second = places[5];
        fraction = places[6];
    }

    /** Null if the pattern is of another kind. */
    static @Nullable FixedPattern of(List<Token> tokens) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        ByteArrayOutputStream limits = new ByteArrayOutputStream();
        int[] places = new int[LETTERS.length()];
        Arrays.fill(places, -1);
        int fractionDigits = 0;
        for (Token token : tokens) {
            char letter = token.letter();
            int field = LETTERS.indexOf(letter);
            if (letter != PatternSyntax.TEXT) {
                boolean fixed = letter == 'S' ? token.count() <= MICRO_DIGITS : token.count() == (field == 0 ? 4 : 2);
                if (field < 0 || places[field] >= 0 || !fixed) {
                    return null;
                }
                places[field] = text.size();
                fractionDigits = letter == 'S' ? token.count() : fractionDigits;
            }
            for (byte written : token.text().getBytes(StandardCharsets.UTF_8)) {
                text.write(field < 0 ? written : '0');
                limits.write(field < 0 ? Byte.MAX_VALUE : Byte.MAX_VALUE - 9);
            }
        }
        return new FixedPattern(text.toByteArray(), limits.toByteArray(), places, fractionDigits);
    }

    void format(int date, int secondOfDay, int micros, Value out) {
        byte[] text = out.buffer(template.length);
        ShortBytes.append(template, 0, text, 0, length);
        int civil = (int) Dates.civil(date);
        if (year >= 0) {
            write(text, year, (civil >> 9) / 100);
            write(text, year + 2, (civil >> 9) % 100);
        }
        write(text, month, (civil >> 5) & 15);
        write(text, day, civil & 31);
        int minutes = secondOfDay / 60;
        int hours = minutes / 60;
        write(text, hour, hours);
        write(text, minute, minutes - 60 * hours);
        write(text, second, secondOfDay - 60 * minutes);
        for (int i = 0, rest = micros; i < fractionDigits; i++, rest = rest % 100_000 * 10) {
            text[fraction + i] = (byte) ('0' + rest / 100_000);
        }
        out.setBytes(text, 0, length);
    }

    private static void write(byte[] text, int at, int pair) {
        if (at >= 0) {
            int tens = (pair * 103) >>> 10;
            PAIRS.set(text, at, (short) (ZEROS + tens + ((pair - 10 * tens) << Byte.SIZE)));
        }
    }

    /** As {@link PlainPattern#parse}. */
    long parse(byte[] bytes, int offset, int count) {
        if (count != length || count < Long.BYTES || !fits(bytes, offset)) {
            return PlainPattern.NONE;
        }
        int years = year < 0 ? 1970 : 100 * read(bytes, offset, year, 0) + read(bytes, offset, year + 2, 0);
        int hours = read(bytes, offset, hour, 0);
        int minutes = read(bytes, offset, minute, 0);
        int seconds = read(bytes, offset, second, 0);
        if (hours > 23 || minutes > 59 || seconds > 59) {
            return PlainPattern.NONE;
        }
        long micros = ((hours * 60 + minutes) * 60L + seconds) * Times.MICROS_PER_SECOND;
        for (int i = 0, weight = 100_000; i < fractionDigits; i++, weight /= 10) {
            micros += (long) (bytes[offset + fraction + i] - '0') * weight;
        }
        return PlainPattern.wallClock(years, read(bytes, offset, month, 1), read(bytes, offset, day, 1), micros);
    }

    private boolean fits(byte[] bytes, int offset) {
        long faults = 0;
        for (int next = 0; next < length; next += Long.BYTES) {
            int at = Math.min(next, length - Long.BYTES);
            long differences = (long) WORDS.get(bytes, offset + at) ^ (long) WORDS.get(template, at);
            faults |= differences | (differences + (long) WORDS.get(limits, at));
        }
        return (faults & TOP_BITS) == 0;
    }

    private static int read(byte[] bytes, int offset, int at, int otherwise) {
        return at < 0 ? otherwise : 10 * bytes[offset + at] + bytes[offset + at + 1] - 11 * '0';
    }
}
