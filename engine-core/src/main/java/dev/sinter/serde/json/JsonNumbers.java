package dev.sinter.serde.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.sinter.numeric.DecimalFloats;
import dev.sinter.numeric.Decimals;
import dev.sinter.serde.NumberClassifier;
import dev.sinter.serde.TextValues;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;

/** Tells a classifier what a JSON number needs of a type. */
final class JsonNumbers {
    /** A double keeps any number with so many digits. */
    private static final int DOUBLE_DIGITS = 15;

    private JsonNumbers() {}

    /**
     * Takes in the number at the parser.
     *
     * @param refusesNegativeScale whether a number such as 1e3 is never a decimal
     */
    static void add(JsonParser parser, NumberClassifier numbers, boolean refusesNegativeScale) throws IOException {
        boolean whole = parser.currentToken() == JsonToken.VALUE_NUMBER_INT;
        char[] text = parser.getTextCharacters();
        int start = parser.getTextOffset();
        int end = start + parser.getTextLength();
        start += text[start] == '-' ? 1 : 0;
        int point = end;
        int traits = NumberClassifier.FRACTION;
        if (whole) {
            boolean big = end - start > 18 && parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER;
            traits = big ? NumberClassifier.BEYOND_LONG : NumberClassifier.BIGINT;
        }
        for (int at = start; !whole && at < end; at++) {
            if (text[at] == '.') {
                point = at;
            } else if (text[at] == 'e' || text[at] == 'E') {
                addScientific(parser.getText(), numbers, refusesNegativeScale);
                return;
            } else if (text[at] > '9') {
                numbers.addNonFinite();
                return;
            }
        }
        int before = text[start] == '0' ? 0 : point - start;
        boolean lengthy = end - start - (whole ? 0 : 1) > DOUBLE_DIGITS;
        numbers.add(before, end - point - 1, lengthy ? traits | lossTrait(parser.getText(), numbers) : traits);
    }

    /** Whether {@link #add} would learn nothing from the number that a scanner has passed, between two positions. */
    static boolean isCovered(JsonScanner number, int from, int to, NumberClassifier numbers, boolean keepsDigits) {
        boolean whole = number.isWhole();
        long before = number.wholeDigits;
        int traits = whole ? NumberClassifier.BIGINT : NumberClassifier.FRACTION;
        if (number.digits < 0) {
            return isLongCovered(number, from, to, numbers, keepsDigits);
        }
        if (number.hasExponent) {
            traits |= NumberClassifier.EXPONENT;
            before = (long) precision(number.digits) - number.scale;
        }
        return numbers.covers(before, number.scale, traits)
                && (!keepsDigits
                        || numbers.has(NumberClassifier.BEYOND_DOUBLE)
                        || DecimalFloats.printsBack(number.digits, number.scale)
                        || survivesDouble(number.ascii(from, to)));
    }

    private static boolean isLongCovered(
            JsonScanner number, int from, int to, NumberClassifier numbers, boolean keepsDigits) {
        // The least long has digits beyond the greatest, and is a bigint all the same.
        boolean mayBeLeast = number.isWhole() && number.negative && number.wholeDigits == JsonScanner.LONG_DIGITS;
        int traits = number.isWhole() ? NumberClassifier.BEYOND_LONG : NumberClassifier.FRACTION;
        return !number.hasExponent
                && !mayBeLeast
                && numbers.covers(number.wholeDigits, number.scale, traits)
                && (!keepsDigits
                        || numbers.has(NumberClassifier.BEYOND_DOUBLE)
                        || survivesDouble(number.ascii(from, to)));
    }

    private static int precision(long digits) {
        int count = 1;
        while (count < JsonScanner.LONG_DIGITS && digits >= Decimals.power(count)) {
            count++;
        }
        return count;
    }

    private static void addScientific(String text, NumberClassifier numbers, boolean refusesNegativeScale) {
        int traits = NumberClassifier.FRACTION | NumberClassifier.EXPONENT;
        BigDecimal number = TextValues.decimal(text);
        if (number == null) {
            numbers.add(0, 0, traits | NumberClassifier.BEYOND_DECIMAL | NumberClassifier.BEYOND_DOUBLE);
        } else {
            traits |= refusesNegativeScale && number.scale() < 0 ? NumberClassifier.BEYOND_DECIMAL : 0;
            numbers.add(number, traits | lossTrait(text, numbers));
        }
    }

    private static int lossTrait(String text, NumberClassifier numbers) {
        return numbers.has(NumberClassifier.BEYOND_DOUBLE) || !survivesDouble(text)
                ? NumberClassifier.BEYOND_DOUBLE
                : 0;
    }

    /** Whether the nearest double is this number, when it is written as briefly as possible or to 17 digits. */
    private static boolean survivesDouble(String text) {
        double nearest = NumberInput.parseDouble(text, true);
        String shortest = NumberOutput.toString(nearest, true);
        if (shortest.equals(text) || !Double.isFinite(nearest)) {
            return Double.isFinite(nearest);
        }
        BigDecimal number = new BigDecimal(text);
        return number.compareTo(new BigDecimal(shortest)) == 0
                || (number.scale() > 0 && number.compareTo(new BigDecimal(nearest).round(new MathContext(17))) == 0);
    }
}
