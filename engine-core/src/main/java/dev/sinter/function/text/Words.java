package dev.sinter.function.text;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.text.BreakIterator;
import java.util.Arrays;
import java.util.Locale;

/** Compares, checks and separates words. */
public final class Words {
    public static final String NAMES = "levenshtein soundex luhn_check sentences";

    /** The digit of each letter. A vowel is 0, and H and W, which do not even separate, are a dash. */
    private static final String SOUNDS = "0123012-02245501262301-202";

    private static final int SOUNDEX_LENGTH = 4;
    private static final ArrayType SENTENCES = new ArrayType(new ArrayType(AtomicType.STRING));

    private Words() {}

    @SqlFunction(
            names = "levenshtein",
            takes = "string, string, int = 2147483647",
            returns = "int",
            description = "The fewest insertions, deletions and replacements of characters that turn one string into"
                    + " the other; or -1 if that is more than the third argument.",
            example = "levenshtein('sinter', 'winters') => 2")
    @Scalar(returnsNull = true, nulls = "present")
    public static int levenshtein(
            byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength, int most, Value out) {
        // One array holds a row of distances, and after it the code points of the right string.
        int[] cells = out.state instanceof int[] kept && kept.length > 2L * rightLength
                ? kept
                : new int
                        [out.scratch(
                                out.state instanceof int[] old ? old.length : 0, 2L * rightLength + 1, Integer.BYTES)];
        out.state = cells;
        int characters = rightLength + 1;
        int width = 0;
        cells[0] = 0;
        for (int at = rightAt; at < rightAt + rightLength; ) {
            int next = Utf8.next(right, at, rightAt + rightLength);
            cells[characters + width++] = Utf8.codePoint(right, at, next);
            cells[width] = width;
            at = next;
        }
        for (int at = leftAt; at < leftAt + leftLength; ) {
            int next = Utf8.next(left, at, leftAt + leftLength);
            int character = Utf8.codePoint(left, at, next);
            int diagonal = cells[0]++;
            int least = cells[0];
            for (int i = 0; i < width; i++) {
                int replaced = diagonal + (cells[characters + i] == character ? 0 : 1);
                diagonal = cells[i + 1];
                cells[i + 1] = Math.min(replaced, Math.min(diagonal, cells[i]) + 1);
                least = Math.min(least, cells[i + 1]);
            }
            out.spend(width + 1);
            if (least > most) {
                return -1;
            }
            at = next;
        }
        return cells[width] > most ? -1 : cells[width];
    }

    @SqlFunction(
            names = "soundex",
            takes = "string",
            returns = "string",
            description = "The Soundex code of an English name. A string that starts with no such letter is kept.",
            example = "soundex('Robert') => R163")
    @Scalar
    public static void soundex(byte[] text, int offset, int length, Value out) {
        if (length == 0 || letter(text[offset]) < 0) {
            out.setBytes(text, offset, length);
            return;
        }
        byte[] code = out.buffer(SOUNDEX_LENGTH);
        Arrays.fill(code, 0, SOUNDEX_LENGTH, (byte) '0');
        code[0] = (byte) ('A' + letter(text[offset]));
        char last = SOUNDS.charAt(letter(text[offset]));
        int size = 1;
        for (int at = offset + 1; at < offset + length && size < SOUNDEX_LENGTH; at++) {
            char sound = letter(text[at]) < 0 ? '0' : SOUNDS.charAt(letter(text[at]));
            if (sound != '-') {
                if (sound != '0' && sound != last) {
                    code[size++] = (byte) sound;
                }
                last = sound;
            }
        }
        out.setBytes(code, 0, SOUNDEX_LENGTH);
    }

    /** A letter's place in the alphabet from 0, or a negative number. */
    private static int letter(byte character) {
        int place = (character | 0x20) - 'a';
        return place < SOUNDS.length() ? place : -1;
    }

    @SqlFunction(
            names = "luhn_check",
            takes = "string",
            returns = "boolean",
            nullable = true,
            description = "Whether a string of digits has a valid Luhn checksum, as card numbers do.",
            example = "luhn_check('59') => true")
    @Scalar
    public static boolean luhnCheck(byte[] text, int offset, int length) {
        long sum = 0;
        boolean doubled = false;
        for (int at = offset + length; at > offset; doubled = !doubled) {
            int start = Utf8.previous(text, offset, at);
            int digit = Character.digit(Utf8.codePoint(text, start, at), 10);
            if (digit < 0) {
                return false;
            }
            sum += !doubled ? digit : digit < 5 ? 2 * digit : 2 * digit - 9;
            at = start;
        }
        return length > 0 && sum % 10 == 0;
    }

    @SqlFunction(
            names = "sentences",
            takes = "string, string = '', string = ''",
            returns = "array<array<string>>",
            nullable = true,
            description = "The words of each sentence, by the rules of a language and a country if they are given.",
            example = "sentences('Hot day. Cold, dark night!') => [[\"Hot\",\"day\"],[\"Cold\",\"dark\",\"night\"]]")
    public static Expression sentences(Arguments call) {
        return call.call(SENTENCES, Implementation.of(Words.class, "separate"));
    }

    @Scalar
    public static void separate(byte[] bytes, int offset, int length, Value language, Value country, Value out) {
        Locale locale =
                language.isNull ? Locale.US : new Locale(language.string(), country.isNull ? "" : country.string());
        String text = Utf8.string(bytes, offset, length);
        ArrayVector result = (ArrayVector) out.ownVector(SENTENCES);
        ArrayVector sentences = (ArrayVector) result.elements;
        BreakIterator wordBreaks = BreakIterator.getWordInstance(locale);
        BreakIterator sentenceBreaks = BreakIterator.getSentenceInstance(locale);
        sentenceBreaks.setText(text);
        for (int from = 0; sentenceBreaks.next() != BreakIterator.DONE; from = sentenceBreaks.current()) {
            int first = sentences.elements.size;
            appendWords(text.substring(from, sentenceBreaks.current()), wordBreaks, sentences.elements, out);
            sentences.appendArray(first);
        }
        result.appendArray(0);
        out.setNested(result, 0);
    }

    private static void appendWords(String sentence, BreakIterator breaks, ColumnVector words, Value out) {
        breaks.setText(sentence);
        for (int from = 0; breaks.next() != BreakIterator.DONE; from = breaks.current()) {
            out.spend(16);
            if (Character.isLetterOrDigit(sentence.charAt(from))) {
                words.append(out.setString(sentence.substring(from, breaks.current())));
            }
        }
    }
}
