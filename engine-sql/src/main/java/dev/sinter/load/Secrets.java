package dev.sinter.load;

import dev.sinter.SinterException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps passwords out of errors. Drivers like to quote the URL that they could not use. */
final class Secrets {
    private static final String KEY = "(?:password|passwd|pwd|secret|token)";
    private static final Pattern SECRET_KEY = Pattern.compile("(?i).*" + KEY + ".*");
    private static final List<Pattern> IN_URL = List.of(
            Pattern.compile("(?i)" + KEY + "\\w*=(\\{[^}]*}|[^&;\\n]+)"),
            Pattern.compile("//[^/:@\\s]*:([^\\s?;]+)@"),
            Pattern.compile("jdbc:oracle:\\w+:[^/@\\s]+/(\\S+)@"));

    private final List<String> known = new ArrayList<>();

    Secrets(Map<String, String> options) {
        options.forEach((key, value) -> {
            if (SECRET_KEY.matcher(key).matches()) {
                known.add(value);
            } else if (key.equalsIgnoreCase("url")) {
                known.addAll(inUrls(value));
            }
        });
    }

    /** A driver's failure under its own SQLSTATE. It is the cause only if printing it would show no secret. */
    SinterException failure(String what, Exception cause) {
        StringWriter printed = new StringWriter();
        cause.printStackTrace(new PrintWriter(printed));
        String state = cause instanceof SQLException sql ? sql.getSQLState() : null;
        return new SinterException(
                state != null && state.matches("[0-9A-Z]{5}") ? state : "58000",
                what + ": " + hide(Objects.requireNonNullElse(cause.getMessage(), cause.toString())),
                hide(printed.toString()).equals(printed.toString()) ? cause : null);
    }

    private String hide(String text) {
        List<String> secrets = inUrls(text);
        secrets.addAll(known);
        // One secret may be a part of another.
        secrets.sort(Comparator.comparingInt(String::length).reversed());
        String hidden = text;
        for (String secret : secrets) {
            hidden = secret.isEmpty() ? hidden : hidden.replace(secret, "***");
        }
        return hidden;
    }

    private static List<String> inUrls(String text) {
        List<String> found = new ArrayList<>();
        for (Pattern pattern : IN_URL) {
            for (Matcher secret = pattern.matcher(text); secret.find(); ) {
                found.add(secret.group(1));
                found.add(decoded(secret.group(1)));
            }
        }
        return found;
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            return text;
        }
    }
}
