package dev.sinter.function.format;

import dev.sinter.SinterException;
import dev.sinter.function.text.Utf8;
import dev.sinter.vector.ValueLimits;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A format for {@code to_number} and {@code to_char}, such as {@code S$9,990.00}. In order it has an optional sign, an
 * optional dollar, digits in groups, a point with more digits, and an optional sign.
 */
public final class NumberPicture {
    private static final Pattern SHAPE = Pattern.compile("(S|MI)?(\\$)?([09][09,G]*+)?(?:([.D])([09]*+))?(S|MI|PR)?");

    /** How a sign is written. */
    enum Sign {
        NONE,
        /** A plus or a minus. */
        S,
        /** Only a minus. */
        MI,
        /** Angle brackets round a negative number. */
        PR
    }

    final String text;
    final Sign leading;
    final boolean dollar;
    /** The groups of digits before the point. One that starts with 0 has exactly so many, and others at most. */
    final List<String> groups;

    final boolean point;
    final int wholeDigits;
    final int scale;
    final Sign trailing;

    NumberPicture(String format) {
        ValueLimits.checkSyntax("A number format", format);
        text = format.toUpperCase(Locale.ROOT);
        Matcher parts = SHAPE.matcher(text);
        if (!parts.matches()) {
            throw invalid("it must be [S|MI] [$] digits 0 or 9 with , or G between [. or D and digits] [S|MI|PR]");
        }
        leading = sign(parts.group(1));
        dollar = parts.group(2) != null;
        groups = parts.group(3) == null ? List.of() : List.of(parts.group(3).split("[,G]", -1));
        point = parts.group(4) != null;
        scale = point ? parts.group(5).length() : 0;
        trailing = sign(parts.group(6));
        wholeDigits = String.join("", groups).length();
        if (groups.contains("")) {
            throw invalid("a thousands separator needs digits on both sides");
        }
        if (wholeDigits + scale == 0) {
            throw invalid("it has no digit");
        }
        if (leading != Sign.NONE && leading == trailing) {
            throw invalid("it has " + leading + " twice");
        }
    }

    private static Sign sign(@Nullable String word) {
        return word == null ? Sign.NONE : Sign.valueOf(word);
    }

    private SinterException invalid(String why) {
        return new SinterException("42601", "Invalid number format " + Utf8.excerpt(text) + ": " + why);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NumberPicture that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }
}
