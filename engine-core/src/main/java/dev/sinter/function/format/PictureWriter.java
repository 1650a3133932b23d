package dev.sinter.function.format;

import dev.sinter.function.format.NumberPicture.Sign;
import java.math.BigDecimal;

/** Writes numbers by a {@link NumberPicture}. Signs keep close to the digits, and the blanks go outside them. */
final class PictureWriter {
    private PictureWriter() {}

    /** A number with more digits than the picture has, on either side of the point, is written as # signs. */
    static String write(NumberPicture picture, BigDecimal number) {
        boolean negative = number.signum() < 0;
        BigDecimal magnitude = number.abs().stripTrailingZeros();
        int width = picture.wholeDigits + picture.scale;
        boolean fits = number.signum() == 0
                || (magnitude.scale() <= picture.scale
                        && magnitude.precision() - magnitude.scale() <= picture.wholeDigits);
        String digits = !fits
                ? "#".repeat(width)
                : number.signum() == 0
                        ? ""
                        : magnitude.movePointRight(picture.scale).toBigInteger().toString();
        digits = "0".repeat(Math.max(0, picture.scale - digits.length())) + digits;
        digits = " ".repeat(width - digits.length()) + digits;

        StringBuilder text = new StringBuilder(negative && picture.trailing == Sign.PR ? "<" : "");
        text.append(signText(picture.leading, negative)).append(picture.dollar ? "$" : "");
        int next = 0;
        for (String group : picture.groups) {
            if (next > 0) {
                append(text, Character.isDigit(last(text)) ? ',' : ' ');
            }
            for (int i = 0; i < group.length(); i++) {
                char digit = digits.charAt(next++);
                append(text, digit == ' ' && group.charAt(0) == '0' ? '0' : digit);
            }
        }
        if (picture.point) {
            if (last(text) == ' ') {
                text.setCharAt(text.length() - 1, '0');
            }
            text.append(picture.scale == 0 ? ' ' : '.').append(digits, next, width);
        }
        String sign = signText(picture.trailing, negative);
        text.insert(
                sign.isBlank() ? text.length() : text.toString().stripTrailing().length(), sign);
        return text.toString();
    }

    private static String signText(Sign sign, boolean negative) {
        return switch (sign) {
            case NONE -> "";
            case S -> negative ? "-" : "+";
            case MI -> negative ? "-" : " ";
            case PR -> negative ? ">" : "  ";
        };
    }

    private static void append(StringBuilder text, char character) {
        int at = text.length();
        while (character == ' ' && at > 0 && "+-<".indexOf(text.charAt(at - 1)) >= 0) {
            at--;
        }
        text.insert(at, character);
    }

    private static char last(StringBuilder text) {
        return text.isEmpty() ? '\0' : text.charAt(text.length() - 1);
    }
}
