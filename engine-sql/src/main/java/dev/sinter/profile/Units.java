package dev.sinter.profile;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Locale;

/** Quantities as people read them, alike in every locale. */
final class Units {
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Units() {}

    static String time(Duration time) {
        return time.isZero() ? "0 ms" : scaled(time.toNanos(), 1000, " ns", " µs", " ms", " s");
    }

    static String bytes(long bytes) {
        return scaled(bytes, 1024, " B", " KiB", " MiB", " GiB", " TiB");
    }

    static String roughly(long count) {
        return scaled(count, 1000, "", "K", "M", "B", "T");
    }

    static String exactly(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** A number with its noun, which takes an s in the plural. */
    static String counted(long count, String noun) {
        return exactly(count) + " " + noun + (count == 1 ? "" : "s");
    }

    static String shortened(String text, int characters) {
        return text.codePointCount(0, text.length()) <= characters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, characters)) + "…";
    }

    static double share(Duration part, Duration whole) {
        return whole.isZero() ? 0 : (double) part.toNanos() / whole.toNanos();
    }

    static String percent(double share) {
        return share > 0 && share < 0.005 ? "<1%" : Math.round(share * 100) + "%";
    }

    /** A share of the width, as SVG takes it. */
    static String length(double share) {
        return String.format(Locale.ROOT, "%.2f%%", share * 100);
    }

    private static String scaled(long amount, int step, String... units) {
        double value = amount;
        int unit = 0;
        for (; value >= 999.5 && unit < units.length - 1; unit++) {
            value /= step;
        }
        return BigDecimal.valueOf(value)
                        .round(THREE_DIGITS)
                        .stripTrailingZeros()
                        .toPlainString()
                + units[unit];
    }
}
