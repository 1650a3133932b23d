package dev.sinter.files.csv;

import dev.sinter.serde.NumberClassifier;
import dev.sinter.text.TextParsers;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Reads a number as people write it, with groups of thousands, a currency sign or an accountant's minus, and spells it
 * again as a cast reads it. One instance serves value after value.
 */
final class NumberText {
    private static final int MAX_BYTES = 120;
    private static final int GROUP = 3;
    private static final int DOUBLE_DIGITS = 17;
    private static final int EXACT_DOUBLE_DIGITS = 15;
    private static final int DOUBLE_EXPONENT = 309;
    private static final byte[][] CURRENCIES = utf8("$", "€", "£", "¥", "₹", "₩");
    private static final byte[][] SPACES = utf8(" ", "\u00A0", "\u202F", "\u2009");
    private static final byte[][] APOSTROPHES = utf8("'", "’");
    private static final byte[][] MINUSES = utf8("-", "\u2212");

    /** The plain spelling, once {@link #finish} has been called. */
    final byte[] plain = new byte[MAX_BYTES + 16];

    int length;
    int wholeDigits;
    int fractionDigits;
    int significantDigits;
    int exponent;

    /** The whole part, or -1 if it is beyond a long. */
    long whole;

    boolean negative;
    boolean hasMark;
    boolean hasExponent;

    /** Whether the other of point and comma stands between thousands. */
    boolean markGrouped;

    /** Whether it has anything but a sign, digits, the marks and an exponent. */
    boolean decorated;

    /** Whether it is negative by brackets or by a minus at its end. */
    boolean accounting;

    /** Whether it looks like a code, a phone number or an address, which a number would spoil. */
    boolean code;

    boolean percent;

    /** One bit for the currency sign, if there is one. */
    int currency;

    private final byte[] narrowed = new byte[MAX_BYTES];
    private byte[] data = {};
    private int at;
    private int end;

    /** Whether the text is a number with this decimal mark. */
    boolean scan(byte[] bytes, int start, int stop, int mark) {
        data = bytes;
        at = start;
        end = stop;
        while (at < end && data[at] == ' ') {
            at++;
        }
        while (at < end && data[end - 1] == ' ') {
            end--;
        }
        if (at == end || end - at > MAX_BYTES) {
            return false;
        }
        if (data[at] == (byte) 0xEF) {
            narrow();
        }
        negative = hasMark = hasExponent = markGrouped = decorated = accounting = code = percent = false;
        wholeDigits = fractionDigits = significantDigits = exponent = currency = 0;
        decorated = data == narrowed;
        whole = 0;
        length = 1;
        boolean plus = !isDigit(at) && prefix();
        if (!digits(mark)) {
            return false;
        }
        code |= plus && !hasMark && wholeDigits >= 7;
        return at == end || suffix();
    }

    /** Completes {@link #plain}. */
    void finish(boolean percentIsFraction) {
        plain[0] = (byte) (negative ? '-' : '+');
        int power = exponent - (percent && percentIsFraction ? 2 : 0);
        if (power != 0) {
            plain[length++] = 'e';
            plain[length++] = (byte) (power < 0 ? '-' : '+');
            for (int unit = 1000; unit > 0; unit /= 10) {
                plain[length++] = (byte) ('0' + Math.abs(power) / unit % 10);
            }
        }
    }

    /** Turns full-width digits and punctuation, U+FF01 to U+FF1F, into their ASCII forms. */
    private void narrow() {
        int count = 0;
        while (at < end) {
            boolean wide = at + 2 < end
                    && data[at] == (byte) 0xEF
                    && data[at + 1] == (byte) 0xBC
                    && data[at + 2] < (byte) 0xA0;
            narrowed[count++] = wide ? (byte) (data[at + 2] - 0x60) : data[at];
            at += wide ? 3 : 1;
        }
        data = narrowed;
        at = 0;
        end = count;
    }

    /** Reads what comes before the digits, and says whether that is a plus. */
    private boolean prefix() {
        if (data[at] == '(' && data[end - 1] == ')') {
            at++;
            end--;
            negative = accounting = decorated = true;
        }
        boolean plus = take('+');
        negative = negative || (!plus && takeMinus());
        if (takeCurrency()) {
            take(SPACES);
            negative = negative || takeMinus();
        }
        return plus;
    }

    private boolean digits(int mark) {
        int first = at;
        int run = 0;
        int groups = 0;
        int groupMark = 0;
        boolean octets = true;
        while (true) {
            for (; isDigit(at); run++) {
                int digit = data[at] - '0';
                whole = whole < 0 || whole > (Long.MAX_VALUE - digit) / 10 ? -1 : whole * 10 + digit;
                wholeDigits++;
                keepDigit();
            }
            octets &= whole % 1000 <= 255;
            int before = at;
            if (at == end
                    || data[at] == mark
                    || run == 0
                    || run > GROUP
                    || data[first] == '0'
                    || !(take('.' + ',' - mark) || take(SPACES) || take(APOSTROPHES))) {
                break;
            }
            if (!isDigit(at)) {
                at = before;
                break;
            }
            if (groups++ > 0 && (run != GROUP || groupMark != data[before])) {
                return false;
            }
            groupMark = data[before];
            run = 0;
        }
        markGrouped = groupMark == '.' || groupMark == ',';
        decorated |= groups > 0 && !markGrouped;
        if (take(mark)) {
            hasMark = true;
            plain[length++] = '.';
            for (; isDigit(at); fractionDigits++) {
                keepDigit();
            }
        }
        code = (wholeDigits > 1 && data[first] == '0') || (groupMark == '.' && groups == 3 && octets && !hasMark);
        return wholeDigits + fractionDigits > 0
                && (groups == 0 || run == GROUP)
                && (mark == '.' || !hasMark || (fractionDigits > 0 && wholeDigits > 0));
    }

    private boolean suffix() {
        if (take('e') || take('E')) {
            int letter = at;
            boolean down = !take('+') && take('-');
            int first = at;
            while (isDigit(at) && at - first < 3) {
                exponent = exponent * 10 + data[at++] - '0';
            }
            exponent = down ? -exponent : exponent;
            hasExponent = true;
            // Programs print an exponent with a sign or after a point, and people write 1e6: 48213e02 is hexadecimal.
            code |= first == letter && !hasMark && at > first && (wholeDigits > 1 || data[first] == '0');
            return at > first && at == end;
        }
        decorated = true;
        if (!negative && at == end - 1 && take('-')) {
            negative = accounting = true;
            return true;
        }
        take(SPACES);
        percent = currency == 0 && take('%');
        return (percent || (currency == 0 && takeCurrency())) && at == end;
    }

    private void keepDigit() {
        significantDigits += significantDigits > 0 || data[at] != '0' ? 1 : 0;
        plain[length++] = data[at++];
    }

    private boolean isDigit(int position) {
        return position < end && data[position] >= '0' && data[position] <= '9';
    }

    private boolean takeMinus() {
        decorated |= at < end && data[at] < 0;
        return take(MINUSES);
    }

    private boolean takeCurrency() {
        int index = index(CURRENCIES);
        currency = index < 0 ? 0 : 1 << index;
        decorated |= index >= 0;
        return index >= 0;
    }

    private boolean take(int mark) {
        boolean found = at < end && data[at] == mark;
        at += found ? 1 : 0;
        return found;
    }

    private boolean take(byte[][] choices) {
        return index(choices) >= 0;
    }

    private int index(byte[][] choices) {
        for (int i = 0; at < end && i < choices.length; i++) {
            byte[] choice = choices[i];
            if (data[at] == choice[0]
                    && Arrays.equals(data, at, Math.min(end, at + choice.length), choice, 0, choice.length)) {
                at += choice.length;
                return i;
            }
        }
        return -1;
    }

    private static byte[][] utf8(String... texts) {
        byte[][] bytes = new byte[texts.length][];
        for (int i = 0; i < texts.length; i++) {
            bytes[i] = texts[i].getBytes(StandardCharsets.UTF_8);
        }
        return bytes;
    }

    /** Tells a column's classifier of the number that was scanned. */
    void addTo(NumberClassifier column, boolean percentIsFraction) {
        int power = exponent - (percent && percentIsFraction ? 2 : 0);
        // A printed double has up to 17 digits, but a long whole part with as many is an amount or an identifier.
        boolean beyondDouble = significantDigits > (wholeDigits > 11 ? EXACT_DOUBLE_DIGITS : DOUBLE_DIGITS)
                || wholeDigits + power > DOUBLE_EXPONENT;
        int traits = (hasMark || hasExponent || power != 0 ? NumberClassifier.FRACTION : 0)
                | (hasExponent ? NumberClassifier.EXPONENT : 0)
                | (whole < 0 || whole > Integer.MAX_VALUE + (negative ? 1L : 0) ? NumberClassifier.BEYOND_INT : 0)
                | (whole < 0 && !isLeastLong() ? NumberClassifier.BEYOND_LONG : 0)
                | (beyondDouble ? NumberClassifier.BEYOND_DOUBLE : 0);
        column.add(wholeDigits + power, fractionDigits - power, traits);
    }

    private boolean isLeastLong() {
        return negative && length == 20 && TextParsers.spells(plain, 1, 20, "9223372036854775808");
    }
}
