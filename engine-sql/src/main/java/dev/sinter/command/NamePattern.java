package dev.sinter.command;

import dev.sinter.SinterException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The pattern of a SHOW statement: regular expressions with {@code |} between, in which {@code *} is any text. */
public final class NamePattern {
    private NamePattern() {}

    public static Predicate<String> compile(String pattern) {
        try {
            return Pattern.compile(pattern.trim().replaceAll("\\*+", ".*"), Pattern.CASE_INSENSITIVE)
                    .asMatchPredicate();
        } catch (PatternSyntaxException e) {
            throw new SinterException("42601", "The pattern of SHOW is not valid: " + e.getDescription(), e);
        }
    }
}
