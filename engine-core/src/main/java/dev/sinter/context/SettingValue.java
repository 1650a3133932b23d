package dev.sinter.context;

import dev.sinter.SinterException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text given for a setting, and its readings. Each refuses bad text with SQLSTATE 22023. */
record SettingValue(String key, String text) {
    private static final Pattern AMOUNT = Pattern.compile("([0-9]{1,19}(?:\\.[0-9]{1,9})?)\\s*([a-z]*)");
    private static final Pattern SHORT_OFFSET = Pattern.compile("([+-])([0-9]{1,2}):([0-9]{1,2})$");
    private static final String BYTE_UNITS = "kmgt";
    private static final String SIZE = "a size such as 256MB or 4GB";
    private static final String TIME = "a time such as 500ms, 30s, 5min or 1h, or 0 for no limit";

    Settings.Codegen codegen() {
        return switch (lowerCase()) {
            case "on", "true" -> Settings.Codegen.ON;
            case "strict" -> Settings.Codegen.STRICT;
            case "off", "false" -> Settings.Codegen.OFF;
            default -> throw refuse("on, strict or off");
        };
    }

    boolean flag() {
        return switch (lowerCase()) {
            case "on", "true" -> true;
            case "off", "false" -> false;
            default -> throw refuse("true or false");
        };
    }

    /** One of some words in lower case. Where those are true and false, it is read as a flag. */
    String choice(List<String> words) {
        if (words.contains("true")) {
            return String.valueOf(flag());
        }
        if (!words.contains(lowerCase())) {
            throw refuse("one of " + String.join(", ", words));
        }
        return lowerCase();
    }

    int count(int max) {
        int count = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
        if (count < 1 || count > max) {
            throw refuse("a whole number from 1 to " + max);
        }
        return count;
    }

    long positiveBytes() {
        long bytes = bytes();
        if (bytes == 0) {
            throw refuse(SIZE);
        }
        return bytes;
    }

    long bytesOrNever() {
        return text.equals("-1") ? -1 : bytes();
    }

    /** As in Spark, a kilobyte is 1024 bytes. */
    private long bytes() {
        Matcher amount = amount(SIZE);
        String unit = amount.group(2);
        if (!unit.matches("b?|[kmgt](i?b)?")) {
            throw refuse(SIZE);
        }
        int power = unit.isEmpty() ? 0 : BYTE_UNITS.indexOf(unit.charAt(0)) + 1;
        return scale(amount, 1L << (10 * power), Long.MAX_VALUE, SIZE);
    }

    /** A bare number counts seconds, as JDBC's timeout does. */
    Duration duration() {
        Matcher amount = amount(TIME);
        long unit = switch (amount.group(2)) {
            case "ms" -> 1;
            case "", "s" -> 1000;
            case "m", "min" -> 60_000;
            case "h" -> 3_600_000;
            default -> throw refuse(TIME);
        };
        return Duration.ofMillis(scale(amount, unit, Long.MAX_VALUE / 1_000_000, TIME));
    }

    ZoneId zone() {
        String id = text;
        Matcher offset = SHORT_OFFSET.matcher(text);
        if (offset.find()) {
            id = text.substring(0, offset.end(1)) + twoDigits(offset.group(2)) + ":" + twoDigits(offset.group(3));
        }
        try {
            return ZoneId.of(id, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw refuse("a region such as Europe/Paris, or an offset such as +02:00");
        }
    }

    Path directory() {
        try {
            Path path = Path.of(text);
            if (text.isEmpty() || (Files.exists(path) && !Files.isDirectory(path))) {
                throw refuse("a directory");
            }
            return path;
        } catch (InvalidPathException e) {
            throw refuse("a directory");
        }
    }

    static String bytesText(long bytes) {
        for (int power = BYTE_UNITS.length(); power > 0 && bytes > 0; power--) {
            if (Long.numberOfTrailingZeros(bytes) >= 10 * power) {
                return (bytes >> (10 * power)) + "" + Character.toUpperCase(BYTE_UNITS.charAt(power - 1)) + "B";
            }
        }
        return String.valueOf(bytes);
    }

    static String durationText(Duration duration) {
        long millis = duration.toMillis();
        return millis % 1000 == 0 ? millis / 1000 + "s" : millis + "ms";
    }

    private Matcher amount(String expected) {
        Matcher amount = AMOUNT.matcher(lowerCase());
        if (!amount.matches()) {
            throw refuse(expected);
        }
        return amount;
    }

    /** Rounds up, so that a tiny amount does not turn into zero, which means no limit. */
    private long scale(Matcher amount, long unit, long max, String expected) {
        BigDecimal scaled = new BigDecimal(amount.group(1))
                .multiply(BigDecimal.valueOf(unit))
                .setScale(0, RoundingMode.CEILING);
        if (scaled.compareTo(BigDecimal.valueOf(max)) > 0) {
            throw refuse(expected);
        }
        return scaled.longValue();
    }

    private static String twoDigits(String digits) {
        return digits.length() == 1 ? "0" + digits : digits;
    }

    private String lowerCase() {
        return text.toLowerCase(Locale.ROOT);
    }

    private SinterException refuse(String expected) {
        return new SinterException("22023", "'" + text + "' is not a value for " + key + ", which takes " + expected)
                .named("INVALID_CONF_VALUE.TYPE_MISMATCH");
    }
}
