package dev.sinter.function.regex;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.text.LastValueCache;
import dev.sinter.function.text.Utf8;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** What is known of a call's pattern while planning: if it is a valid literal, its compiled form, which all share. */
public final class Regex {
    private static final int SHORT_PATTERN = 1000;
    private static final int MAX_LOOKBEHINDS = 1000;
    private static final Regex UNKNOWN = new Regex(null);

    private final @Nullable Pattern constant;

    private Regex(@Nullable Pattern constant) {
        this.constant = constant;
    }

    /** A faulty pattern is left unprepared, so that it fails only if a row reaches it. */
    public static Regex of(Expression pattern) {
        if (!(pattern instanceof Literal literal) || literal.isNull()) {
            return UNKNOWN;
        }
        try {
            return new Regex(compile(literal.value().string()));
        } catch (SinterException faulty) {
            return UNKNOWN;
        }
    }

    /** The number of groups, or -1 if the pattern is not known. */
    int groups() {
        return constant == null ? -1 : constant.matcher("").groupCount();
    }

    /** The worker's search for this pattern, which is kept in a holder between rows. */
    public Search search(byte[] pattern, int at, int length, Value holder) {
        if (constant == null) {
            return LastValueCache.get(
                    holder, Search.class, pattern, at, length, text -> new Search(compile(text), holder));
        }
        if (holder.state instanceof Search kept && kept.uses(constant)) {
            return kept;
        }
        Search search = new Search(constant, holder);
        holder.state = search;
        return search;
    }

    /** Compiles a user's pattern, in time and memory that are bounded. */
    public static Pattern compile(String pattern) {
        ValueLimits.checkSyntax("A regular expression", pattern);
        // For each lookbehind, the JDK reads the rest of the pattern.
        if (pattern.length() > SHORT_PATTERN && pattern.split("\\(\\?<[=!]", -1).length - 1 > MAX_LOOKBEHINDS) {
            throw new SinterException(
                    "54000", "A regular expression has more than " + MAX_LOOKBEHINDS + " lookbehinds");
        }
        // For a pattern that starts with plain text, the JDK builds a table in quadratic time. An empty group stops it.
        boolean guarded = pattern.length() > SHORT_PATTERN && "*+?{".indexOf(pattern.charAt(0)) < 0;
        try {
            return Pattern.compile(guarded ? "(?:)" + pattern : pattern);
        } catch (PatternSyntaxException e) {
            throw new SinterException(
                            "22023",
                            "Invalid regular expression " + Utf8.excerpt(pattern) + ": " + e.getDescription(),
                            e)
                    .named("INVALID_PARAMETER_VALUE.PATTERN");
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Regex that
                && ((constant == null || that.constant == null)
                        ? constant == that.constant
                        : constant.pattern().equals(that.constant.pattern()));
    }

    @Override
    public int hashCode() {
        return constant == null ? 0 : constant.pattern().hashCode();
    }
}
