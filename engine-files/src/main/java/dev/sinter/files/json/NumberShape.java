package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.sinter.serde.TextValues;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;

/** What the numbers at one place in the records need of a type, so that none loses a digit. */
final class NumberShape {
    /** A double keeps any number with so many digits. */
    private static final int DOUBLE_DIGITS = 15;

    private static final int LONG_AS_DECIMAL_DIGITS = 20;

    private long integerDigits;
    private long scale;
    private boolean fractions;
    private boolean exponents;
    private boolean named;
    private boolean longs;
    private boolean beyondLong;
    private boolean beyondDouble;

    /** Takes in the number at the parser. */
    void add(JsonParser parser) throws IOException {
        boolean whole = parser.currentToken() == JsonToken.VALUE_NUMBER_INT;
        char[] text = parser.getTextCharacters();
        int start = parser.getTextOffset();
        int end = start + parser.getTextLength();
        start += text[start] == '-' ? 1 : 0;
        int point = end;
        if (whole) {
            boolean big = end - start > 18 && parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER;
            beyondLong |= big;
            longs |= !big;
        } else {
            fractions = true;
            for (int at = start; at < end; at++) {
                if (text[at] == '.') {
                    point = at;
                } else if (text[at] > '9') {
                    addUnusual(parser.getText(), text[at] == 'e' || text[at] == 'E');
                    return;
                }
            }
            scale = Math.max(scale, end - point - 1);
        }
        integerDigits = Math.max(integerDigits, text[start] == '0' ? 0 : point - start);
        if (end - start - (whole ? 0 : 1) > DOUBLE_DIGITS && !beyondDouble) {
            beyondDouble = !survivesDouble(parser.getText());
        }
    }

    void add(NumberShape other) {
        integerDigits = Math.max(integerDigits, other.integerDigits);
        scale = Math.max(scale, other.scale);
        fractions |= other.fractions;
        exponents |= other.exponents;
        named |= other.named;
        longs |= other.longs;
        beyondLong |= other.beyondLong;
        beyondDouble |= other.beyondDouble;
    }

    /** Takes in a string that {@code prefersDecimal} makes a number. */
    void addQuoted(BigDecimal number) {
        fractions = true;
        integerDigits = Math.max(integerDigits, number.precision() - number.scale());
        scale = Math.max(scale, number.scale());
    }

    /** Notes a value that is not finite. */
    void addNamed() {
        named = true;
        fractions = true;
    }

    /** Detection keeps every digit, as text if need be. Spark falls back on a double. */
    DataType type(JsonOptions options) {
        if (!fractions && !beyondLong) {
            return AtomicType.LONG;
        }
        boolean amounts = !exponents || integerDigits + scale <= DecimalType.MAX_LONG_PRECISION;
        boolean wantsDecimal = !fractions || options.prefersDecimal || (options.detect && amounts);
        boolean keepsDigits = beyondDouble && options.detect;
        if (!named && (wantsDecimal || keepsDigits) && integerDigits + scale <= DecimalType.MAX_PRECISION) {
            // Spark makes room for any bigint among decimals.
            long digits = longs && !options.detect ? Math.max(integerDigits, LONG_AS_DECIMAL_DIGITS) : integerDigits;
            return new DecimalType((int) Math.max(1, Math.min(DecimalType.MAX_PRECISION, digits + scale)), (int) scale);
        }
        return keepsDigits ? AtomicType.STRING : AtomicType.DOUBLE;
    }

    private void addUnusual(String text, boolean exponent) {
        if (!exponent) {
            addNamed();
            return;
        }
        exponents = true;
        BigDecimal number = TextValues.decimal(text);
        integerDigits = Math.max(
                integerDigits, number == null ? Integer.MAX_VALUE : (long) number.precision() - number.scale());
        scale = Math.max(scale, number == null ? 0 : number.scale());
        beyondDouble = beyondDouble || number == null || !survivesDouble(text);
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
