package dev.sinter.function.format;

import dev.sinter.function.format.NumberPicture.Sign;
import dev.sinter.numeric.Decimals;
import dev.sinter.vector.Value;
import java.util.List;

/** Reads numbers by a {@link NumberPicture}. One worker reuses it for every row. */
final class PictureReader {
    private byte[] text = {};
    private int at;
    private int end;
    private boolean negative;
    private int digits;
    private long high;
    private long low;

    /** Puts the unscaled number into the holder, and returns whether the text fits the picture. */
    boolean read(NumberPicture picture, byte[] bytes, int offset, int length, Value out) {
        text = bytes;
        at = offset;
        end = offset + length;
        negative = false;
        digits = 0;
        high = 0;
        low = 0;
        boolean bracketed = picture.trailing == Sign.PR && take('<');
        readSign(picture.leading);
        if ((picture.dollar && !take('$')) || (!picture.groups.isEmpty() && !readGroups(picture.groups))) {
            return false;
        }
        boolean fraction = picture.point && take('.') && picture.scale > 0;
        int decimals = fraction ? readDigits() : 0;
        readSign(picture.trailing);
        if ((bracketed && !take('>')) || at < end || digits == 0 || decimals > picture.scale) {
            return false;
        }
        for (; decimals < picture.scale; decimals++) {
            append(0);
        }
        if (negative != bracketed) {
            Decimals.negate(high, low, out);
        } else {
            out.setWide(high, low);
        }
        return true;
    }

    private void readSign(Sign sign) {
        if ((sign == Sign.S || sign == Sign.MI) && take('-')) {
            negative = !negative;
        } else if (sign == Sign.S) {
            take('+');
        }
    }

    /** The text's groups are lined up with the picture's from the right. */
    private boolean readGroups(List<String> groups) {
        int present = 1;
        for (int i = at; i < end && (text[i] == ',' || isDigit(text[i]) || Character.isWhitespace(text[i])); i++) {
            present += text[i] == ',' ? 1 : 0;
        }
        int absent = groups.size() - present;
        for (int i = 0; absent >= 0 && i < groups.size(); i++) {
            if (i > absent) {
                take(',');
            }
            int count = i < absent ? 0 : readDigits();
            String group = groups.get(i);
            if (count > group.length() || (count < group.length() && group.charAt(0) == '0')) {
                return false;
            }
        }
        return absent >= 0;
    }

    /** Returns how many there were. White space among them is ignored. */
    private int readDigits() {
        int before = digits;
        for (; at < end && (isDigit(text[at]) || Character.isWhitespace(text[at])); at++) {
            if (isDigit(text[at])) {
                append(text[at] - '0');
                digits++;
            }
        }
        return digits - before;
    }

    private void append(int digit) {
        high = Decimals.sumHigh(Decimals.timesHigh(high, low, 10), low * 10, 0, digit);
        low = low * 10 + digit;
    }

    private boolean take(char expected) {
        boolean present = at < end && text[at] == expected;
        at += present ? 1 : 0;
        return present;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
