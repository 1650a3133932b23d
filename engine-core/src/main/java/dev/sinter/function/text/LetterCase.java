package dev.sinter.function.text;

import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Upper and lower case by Unicode's full mappings, whatever the locale. */
public final class LetterCase {
    public static final String NAMES = "upper ucase lower lcase";

    private static final int CASE_BIT = 0x20;
    private static final int LETTERS = 26;
    private static final int PIECE_LENGTH = 128;
    private static final int NEIGHBOURS = 32;
    private static final String DOTTED_I = "İ".toLowerCase(Locale.ROOT);

    private LetterCase() {}

    @SqlFunction(
            names = "upper ucase",
            takes = "string",
            returns = "string",
            description = "The string in upper case.",
            example = "upper('Straße') => STRASSE")
    @Scalar
    public static void upper(byte[] text, int offset, int length, Value out) {
        convert(text, offset, length, true, out);
    }

    @SqlFunction(
            names = "lower lcase",
            takes = "string",
            returns = "string",
            description = "The string in lower case.",
            example = "lower('ÉCOLE') => école")
    @Scalar
    public static void lower(byte[] text, int offset, int length, Value out) {
        convert(text, offset, length, false, out);
    }

    static Expression lowered(Expression text) {
        return Call.of(Implementation.of(LetterCase.class, "lower"), AtomicType.STRING, text);
    }

    private static void convert(byte[] text, int offset, int length, boolean upper, Value out) {
        byte[] target = out.buffer((long) length + Long.BYTES);
        int firstLetter = upper ? 'a' : 'A';
        // Adding these to an ASCII byte sets its high bit if it is at least the first letter, or past the last.
        long toFirst = (0x80 - firstLetter) * Utf8.LOW_BITS;
        long pastLast = (0x80 - firstLetter - LETTERS) * Utf8.LOW_BITS;
        int done = 0;
        while (done < length && offset + done <= text.length - Long.BYTES) {
            long word = Utf8.word(text, offset + done);
            if (length - done < Long.BYTES) {
                word &= ~(-1L << (Byte.SIZE * (length - done)));
            }
            if ((word & Utf8.HIGH_BITS) != 0) {
                break;
            }
            long letters = (word + toFirst) & ~(word + pastLast) & Utf8.HIGH_BITS;
            Utf8.putWord(target, done, word ^ (letters >>> 2));
            done += Long.BYTES;
        }
        if (done >= length) {
            out.setBytes(target, 0, length);
        } else if (!convertOneToOne(text, offset + done, offset + length, upper, done, out)) {
            String decoded = new String(text, offset, length, StandardCharsets.UTF_8);
            out.setString(upper ? upperCase(decoded) : lowerCase(decoded, out));
        }
    }

    /** The JDK copies its whole result for each character that becomes several, so it gets a piece at a time. */
    private static String upperCase(String text) {
        StringBuilder result = new StringBuilder(text.length());
        for (int start = 0, end; start < text.length(); start = end) {
            end = Math.min(text.length(), start + PIECE_LENGTH);
            end += end < text.length() && Character.isLowSurrogate(text.charAt(end)) ? 1 : 0;
            result.append(text.substring(start, end).toUpperCase(Locale.ROOT));
        }
        return result.toString();
    }

    /**
     * Here only the dotted capital I becomes several characters, so it is replaced first. For each sigma the JDK reads
     * the whole word, so it gets a piece at a time, with the neighbours that tell whether a word ends.
     */
    static String lowerCase(String original, Value caller) {
        String text = original.replace("İ", DOTTED_I);
        StringBuilder result = new StringBuilder(text.length());
        for (int start = 0; start < text.length(); start += PIECE_LENGTH) {
            int before = Math.min(start, NEIGHBOURS);
            int length = Math.min(PIECE_LENGTH, text.length() - start);
            String piece = text.substring(start - before, Math.min(text.length(), start + length + NEIGHBOURS));
            result.append(piece.toLowerCase(Locale.ROOT), before, before + length);
            caller.spend(length * length);
        }
        return result.toString();
    }

    /** Converts the rest of the text, unless it is malformed or has a character that does not map to just one. */
    private static boolean convertOneToOne(byte[] text, int from, int end, boolean upper, int written, Value out) {
        // At worst a character of two bytes maps to one of three.
        byte[] target = out.buffer(written + (end - from) * 3L / 2);
        int firstLetter = upper ? 'a' : 'A';
        int size = written;
        int at = from;
        while (at < end) {
            int lead = text[at];
            if (lead >= 0) {
                boolean letter = lead >= firstLetter && lead < firstLetter + LETTERS;
                target[size++] = (byte) (letter ? lead ^ CASE_BIT : lead);
                at++;
            } else {
                int next = Utf8.next(text, at, end);
                int character = Utf8.decode(text, at, next - at);
                if (character < 0 || (upper ? mayExpandInUpperCase(character) : isSpecialInLowerCase(character))) {
                    return false;
                }
                int mapped = upper ? Character.toUpperCase(character) : Character.toLowerCase(character);
                size = Utf8.encode(mapped, target, size);
                at = next;
            }
        }
        out.setBytes(target, 0, size);
        return true;
    }

    /** As {@link #convertOneToOne}, to title case at the start and after each space, and to lower case elsewhere. */
    static boolean capitalizeOneToOne(byte[] text, int from, int end, Value out) {
        byte[] target = out.buffer(end - from);
        int size = 0;
        for (int at = from, next; at < end; at = next) {
            // A character grows by at most one byte.
            target = out.buffer(size + (end - at) + 1L);
            next = text[at] >= 0 ? at + 1 : Utf8.next(text, at, end);
            int character = text[at] >= 0 ? text[at] : Utf8.decode(text, at, next - at);
            boolean first = at == from || text[at - 1] == ' ';
            if (character < 0 || isSpecialInLowerCase(character) || (first && mayExpandInUpperCase(character))) {
                return false;
            }
            size = Utf8.encode(
                    first ? Character.toTitleCase(character) : Character.toLowerCase(character), target, size);
        }
        out.setBytes(target, 0, size);
        return true;
    }

    /** Sharp s, ligatures, and letters whose accents no single capital has. */
    private static boolean mayExpandInUpperCase(int character) {
        return switch (character) {
            case 0xDF, 0x149, 0x1F0, 0x390, 0x3B0, 0x587 -> true;
            default ->
                (character >= 0x1E96 && character <= 0x1E9A)
                        || (character >= 0x1F50 && character <= 0x1FFC)
                        || (character >= 0xFB00 && character <= 0xFB17);
        };
    }

    /** A dotted capital I becomes two characters, and sigma has another form at the end of a word. */
    private static boolean isSpecialInLowerCase(int character) {
        return character == 0x130 || character == 0x3A3;
    }
}
