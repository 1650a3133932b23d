package dev.sinter.function.text;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.Locale;

/** Functions that read or replace a string's characters one by one. */
public final class Characters {
    public static final String NAMES = "ascii chr char bit_length initcap mask quote translate";

    private static final int KEEP = -1;
    private static final int DROP = -2;
    private static final int ASCII = 128;

    private Characters() {}

    @SqlFunction(
            names = "ascii",
            takes = "string",
            returns = "int",
            bounds = {0, Character.MAX_CODE_POINT},
            description = "The code point of the first character, or 0 for the empty string.",
            example = "ascii('é!') => 233")
    @Scalar
    public static int ascii(byte[] text, int offset, int length) {
        return length == 0 ? 0 : Utf8.codePoint(text, offset, Utf8.next(text, offset, offset + length));
    }

    @SqlFunction(
            names = "chr char",
            takes = "bigint",
            returns = "string",
            description = "The character whose code is the number modulo 256; the empty string for a negative number.",
            example = "chr(83) => S")
    @Scalar
    public static void character(long code, Value out) {
        ResultBytes.finish(out, code < 0 ? 0 : ResultBytes.appendCodePoint(out, 0, (int) code & 0xFF));
    }

    @SqlFunction(
            names = "bit_length",
            takes = "string|binary",
            returns = "int",
            description = "The number of bits.",
            example = "bit_length('año') => 32")
    @Scalar
    public static int bitLength(byte[] bytes, int offset, int length) {
        return length * Byte.SIZE;
    }

    @SqlFunction(
            names = "initcap",
            takes = "string",
            returns = "string",
            description = "The string in lower case, with a capital at its start and after each space.",
            example = "initcap('hELLO wide-world') => Hello Wide-world")
    @Scalar
    public static void initcap(byte[] text, int offset, int length, Value out) {
        byte[] target = out.buffer(length);
        int previous = ' ';
        for (int i = 0; i < length; i++) {
            int current = text[offset + i];
            if (current < 0) {
                if (!LetterCase.capitalizeOneToOne(text, offset, offset + length, out)) {
                    out.setString(capitalizeWords(Utf8.string(text, offset, length), out));
                }
                return;
            }
            int lower = current | 0x20;
            boolean letter = lower >= 'a' && lower <= 'z';
            target[i] = (byte) (!letter ? current : previous == ' ' ? lower ^ 0x20 : lower);
            previous = current;
        }
        out.setBytes(target, 0, length);
    }

    private static String capitalizeWords(String text, Value caller) {
        StringBuilder words = new StringBuilder(text.length());
        for (int start = 0, end; start <= text.length(); start = end + 1) {
            int space = text.indexOf(' ', start);
            end = space < 0 ? text.length() : space;
            String word = text.substring(start, end);
            String first = word.isEmpty() ? "" : Character.toString(word.codePointAt(0));
            // The whole word is lowered, because a sigma's form depends on the letters before it.
            String rest = LetterCase.lowerCase(word, caller)
                    .substring(first.toLowerCase(Locale.ROOT).length());
            words.append(first.isEmpty() ? "" : titleCase(first) + rest).append(space < 0 ? "" : " ");
        }
        return words.toString();
    }

    private static String titleCase(String character) {
        int title = Character.toTitleCase(character.codePointAt(0));
        String upper = character.toUpperCase(Locale.ROOT);
        boolean expands = upper.length() > character.length() && Character.isLowerCase(title);
        return expands ? upper.charAt(0) + upper.substring(1).toLowerCase(Locale.ROOT) : Character.toString(title);
    }

    @SqlFunction(
            names = "mask",
            takes = "string, string = 'X', string = 'x', string = 'n', string?",
            returns = "string",
            nullable = true,
            description = "The string with a constant character in place of each capital, small letter, digit and"
                    + " other character. A NULL keeps that kind, and others are kept by default.",
            example = "mask('Ab-12') => Xx-nn")
    public static Expression mask(Arguments call) {
        Object[] replacements = {KEEP, KEEP, KEEP, KEEP};
        for (int i = 1; i < call.size(); i++) {
            Literal given = call.constant(i);
            if (!given.isNull()) {
                String text = given.value().string();
                if (text.codePointCount(0, text.length()) != 1) {
                    throw call.mismatch("argument " + (i + 1) + " must be one character");
                }
                replacements[i - 1] = text.codePointAt(0);
            }
        }
        return call.call(AtomicType.STRING, Implementation.of(Characters.class, "masked", replacements));
    }

    @Scalar
    public static void masked(
            byte[] text, int offset, int length, int upper, int lower, int digit, int other, Value out) {
        int end = offset + length;
        int size = 0;
        for (int at = offset; at < end; ) {
            int next = Utf8.next(text, at, end);
            int character = Utf8.codePoint(text, at, next);
            int replacement = switch (Character.getType(character)) {
                case Character.UPPERCASE_LETTER -> upper;
                case Character.LOWERCASE_LETTER -> lower;
                case Character.DECIMAL_DIGIT_NUMBER -> digit;
                default -> other;
            };
            size = ResultBytes.appendCodePoint(out, size, replacement == KEEP ? character : replacement);
            at = next;
        }
        ResultBytes.finish(out, size);
    }

    @SqlFunction(
            names = "quote",
            takes = "string",
            returns = "string",
            nullable = true,
            description = "The string in single quotes, with a backslash before each single quote inside it.",
            example = "quote('ab') => 'ab'")
    @Scalar
    public static void quote(byte[] text, int offset, int length, Value out) {
        byte[] target = ResultBytes.reserve(out, 2L * length + 2);
        int size = 0;
        target[size++] = '\'';
        for (int at = offset; at < offset + length; at++) {
            if (text[at] == '\'') {
                target[size++] = '\\';
            }
            target[size++] = text[at];
        }
        target[size++] = '\'';
        out.setBytes(target, 0, size);
    }

    @SqlFunction(
            names = "translate",
            takes = "string, string, string",
            returns = "string",
            description = "The string with each character of the second argument replaced by the one at the same"
                    + " position in the third, or removed if the third is shorter.",
            example = "translate('banana', 'anb', 'om') => omomo")
    @Scalar
    public static void translate(
            byte[] text,
            int offset,
            int length,
            byte[] from,
            int fromAt,
            int fromLength,
            byte[] to,
            int toAt,
            int toLength,
            Value out) {
        Translation translation =
                LastValueCache.get(out, Translation.class, from, fromAt, fromLength, Translation::new);
        translation.mapTo(to, toAt, toLength);
        int end = offset + length;
        int size = 0;
        for (int at = offset; at < end; ) {
            int next = Utf8.next(text, at, end);
            int replacement = translation.of(Utf8.codePoint(text, at, next));
            if (replacement != DROP) {
                size = ResultBytes.appendCodePoint(out, size, replacement);
            }
            at = next;
        }
        ResultBytes.finish(out, size);
    }

    private static final class Translation {
        private final int[] sources;
        private final int[] asciiPositions = new int[ASCII];
        private byte[] targetText = {};
        private int[] targets = {};

        Translation(String from) {
            sources = from.codePoints().toArray();
            for (int character = 0; character < ASCII; character++) {
                asciiPositions[character] = position(character);
            }
        }

        void mapTo(byte[] text, int at, int length) {
            if (!Arrays.equals(targetText, 0, targetText.length, text, at, at + length)) {
                targetText = Arrays.copyOfRange(text, at, at + length);
                targets = Utf8.string(text, at, length).codePoints().toArray();
            }
        }

        int of(int character) {
            int position = character < ASCII ? asciiPositions[character] : position(character);
            return position < 0 ? character : position < targets.length ? targets[position] : DROP;
        }

        private int position(int character) {
            for (int i = 0; i < sources.length; i++) {
                if (sources[i] == character) {
                    return i;
                }
            }
            return -1;
        }
    }
}
