package dev.sinter.datetime;

import dev.sinter.SinterException;
import dev.sinter.vector.ValueLimits;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Spark's datetime patterns, which are those of {@link DateTimeFormatter} less the letters whose meaning varies. */
final class PatternSyntax {
    /** The letter of a token that stands for its own text. */
    static final char TEXT = '\'';

    private PatternSyntax() {}

    /** A run of one pattern letter, a bracket, or text. */
    record Token(char letter, String text) {
        int count() {
            return text.length();
        }
    }

    static List<Token> tokens(String pattern, boolean parsing) {
        ValueLimits.checkSyntax("A datetime pattern", pattern);
        List<Token> tokens = new ArrayList<>();
        for (int at = 0, end; at < pattern.length(); at = end) {
            char first = pattern.charAt(at);
            end = pattern.offsetByCodePoints(at, 1);
            if (first == '\'') {
                end = afterQuoted(pattern, at);
                String text = pattern.substring(at + 1, end - 1);
                tokens.add(new Token(TEXT, text.isEmpty() ? "'" : text.replace("''", "'")));
            } else if (first < 128 && Character.isLetter(first)) {
                while (end < pattern.length() && pattern.charAt(end) == first) {
                    end++;
                }
                checkLetter(pattern, first, end - at, parsing);
                tokens.add(new Token(first, pattern.substring(at, end)));
            } else {
                tokens.add(new Token("[]{}#".indexOf(first) >= 0 ? first : TEXT, pattern.substring(at, end)));
            }
        }
        return tokens;
    }

    private static int afterQuoted(String pattern, int opening) {
        int quote = pattern.indexOf('\'', opening + 1);
        while (quote >= 0 && pattern.startsWith("''", quote)) {
            quote = pattern.indexOf('\'', quote + 2);
        }
        if (quote < 0) {
            throw invalid("22007", pattern, "a quote is not closed").named("INVALID_DATETIME_PATTERN.WITH_SUGGESTION");
        }
        return quote + 1;
    }

    private static void checkLetter(String pattern, char letter, int count, boolean parsing) {
        if ("YWwuec".indexOf(letter) >= 0) {
            throw invalid("42K0B", pattern, letter + " is based on weeks; write y for the year, or use extract")
                    .named("INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION");
        }
        if (parsing && "EFqQ".indexOf(letter) >= 0) {
            throw invalid("42K0B", pattern, letter + " serves only for formatting")
                    .named("INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION");
        }
        if ("ABnNp".indexOf(letter) >= 0) {
            throw invalid("22007", pattern, letter + " is not a pattern letter")
                    .named("INVALID_DATETIME_PATTERN.ILLEGAL_CHARACTER");
        }
        int most = switch (letter) {
            case 'a', 'F' -> 1;
            case 'd', 'H', 'h', 'k', 'K', 'm', 's' -> 2;
            case 'D' -> 3;
            case 'G', 'M', 'L', 'E', 'Q', 'q', 'z' -> 4;
            case 'Z' -> 5;
            case 'y' -> 6;
            case 'S' -> 9;
            default -> Integer.MAX_VALUE;
        };
        if (count > most) {
            String why = "at most " + most + " of the letter " + letter + " may stand together";
            throw letter == 'Q' || letter == 'q'
                    ? invalid("22007", pattern, why).named("INVALID_DATETIME_PATTERN.LENGTH")
                    : invalid("42K0B", pattern, why)
                            .named("INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION");
        }
    }

    static DateTimeFormatter formatter(String pattern, List<Token> tokens, boolean parsing) {
        boolean era = false;
        for (Token token : tokens) {
            era |= token.letter() == 'G';
        }
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        try {
            for (Token token : tokens) {
                if (token.letter() == TEXT) {
                    builder.appendLiteral(token.text());
                } else if (token.letter() == 'S' && parsing) {
                    builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, token.count(), false);
                } else {
                    // A year without an era is the proleptic one, which can be negative.
                    builder.appendPattern(era ? token.text() : token.text().replace('y', 'u'));
                }
            }
        } catch (IllegalArgumentException e) {
            throw invalid("22007", pattern, String.valueOf(e.getMessage()))
                    .named("INVALID_DATETIME_PATTERN.WITH_SUGGESTION");
        }
        return builder.toFormatter(Locale.US)
                .withChronology(IsoChronology.INSTANCE)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    private static SinterException invalid(String state, String pattern, String why) {
        return new SinterException(state, "The datetime pattern '" + pattern + "' is not valid: " + why);
    }
}
