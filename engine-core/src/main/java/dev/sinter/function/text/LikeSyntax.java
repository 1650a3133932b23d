package dev.sinter.function.text;

import dev.sinter.SinterException;
import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * LIKE patterns under one escape character. {@code %} matches any text and {@code _} one character. The escape makes
 * either of them, or itself, stand for itself, and is an error anywhere else.
 */
public final class LikeSyntax {
    private static final int MAX_PIECES = 10_000;
    private static final int QUICK_RETRY_BYTES = 32;

    private final byte[] escape;

    LikeSyntax(String escape) {
        this.escape = escape.getBytes(StandardCharsets.UTF_8);
    }

    /** The offset of the first escape that escapes nothing it may, or -1. */
    int misplacedEscape(byte[] pattern, int from, int end) {
        int at = from;
        while (at < end) {
            if (!isEscape(pattern, at, end)) {
                at++;
                continue;
            }
            int next = at + escape.length;
            if (isEscape(pattern, next, end)) {
                at = next + escape.length;
            } else if (next < end && (pattern[next] == '%' || pattern[next] == '_')) {
                at = next + 1;
            } else {
                return at;
            }
        }
        return -1;
    }

    void check(byte[] pattern, int from, int end) {
        int at = misplacedEscape(pattern, from, end);
        if (at >= 0) {
            String text = new String(pattern, from, end - from, StandardCharsets.UTF_8);
            String fault = at + escape.length == end
                    ? "ends with the escape character"
                    : "has the escape character before something other than %, _ or itself";
            throw new SinterException("42601", "The LIKE pattern " + Utf8.excerpt(text) + " " + fault)
                    .named("INVALID_FORMAT.ESC_IN_THE_MIDDLE");
        }
    }

    /**
     * Whether a pattern is better matched as it stands: it has so many pieces that they would fill the heap, or matching
     * may go over the text so many times that it has to poll, which a prepared pattern cannot.
     */
    static boolean isUnwieldy(byte[] pattern, int from, int end) {
        int wildcards = 0;
        boolean retries = false;
        boolean counted = false;
        for (int at = from; at < end; at++) {
            retries |= pattern[at] == '%' && end - at > QUICK_RETRY_BYTES;
            counted |= pattern[at] == '_';
            wildcards += pattern[at] == '%' || pattern[at] == '_' ? 1 : 0;
        }
        return (retries && counted) || wildcards > MAX_PIECES;
    }

    /** Prepares a valid pattern, whose bytes must not change. */
    BytesPredicate prepare(byte[] pattern, int from, int end) {
        List<Needle> pieces = new ArrayList<>();
        byte[] piece = new byte[end - from];
        int size = 0;
        boolean counted = false;
        int at = from;
        while (at < end) {
            boolean escaped = isEscape(pattern, at, end);
            if (!escaped && (pattern[at] == '%' || pattern[at] == '_')) {
                counted |= pattern[at] == '_';
                if (size > 0 || pieces.isEmpty()) {
                    pieces.add(new Needle(piece, 0, size));
                }
                size = 0;
                at++;
            } else {
                at += escaped ? escape.length : 0;
                int width = literalWidth(pattern, at, end);
                System.arraycopy(pattern, at, piece, size, width);
                size += width;
                at += width;
            }
        }
        pieces.add(new Needle(piece, 0, size));
        BytesPredicate search = NeedlePatterns.of(pieces);
        if (!counted) {
            return search;
        }
        // The search takes each _ for a %, which rules out most text before characters have to be counted.
        return (bytes, offset, length) ->
                search.test(bytes, offset, length) && matches(bytes, offset, offset + length, pattern, from, end, null);
    }

    /**
     * Matches a valid pattern as it stands. After a mismatch only the latest {@code %} takes more text, since it can
     * absorb whatever an earlier one could; so the work is at most the product of the two lengths.
     */
    boolean matches(byte[] text, int textFrom, int textEnd, byte[] pattern, int from, int end, @Nullable Value caller) {
        int at = textFrom;
        int step = from;
        int retryStep = -1;
        int retryAt = textFrom;
        while (at < textEnd || step < end) {
            if (step < end) {
                boolean escaped = isEscape(pattern, step, end);
                if (!escaped && pattern[step] == '%') {
                    if (++step == end) {
                        return true;
                    }
                    retryStep = step;
                    retryAt = at;
                    continue;
                }
                if (at == textEnd) {
                    return false;
                }
                if (!escaped && pattern[step] == '_') {
                    step++;
                    at = Utf8.next(text, at, textEnd);
                    continue;
                }
                int literal = escaped ? step + escape.length : step;
                int width = escaped ? literalWidth(pattern, literal, end) : 1;
                if (text[at] == pattern[literal] && (width == 1 || isEscape(text, at, textEnd))) {
                    step = literal + width;
                    at += width;
                    continue;
                }
            }
            if (retryStep < 0) {
                return false;
            }
            if (caller != null) {
                caller.spend(step - retryStep + 1);
            }
            retryAt = Utf8.next(text, retryAt, textEnd);
            at = retryAt;
            step = retryStep;
        }
        return true;
    }

    /** An escaped escape is taken whole; everything else a byte at a time. */
    private int literalWidth(byte[] pattern, int at, int end) {
        return isEscape(pattern, at, end) ? escape.length : 1;
    }

    private boolean isEscape(byte[] bytes, int at, int end) {
        return escape.length <= end - at
                && bytes[at] == escape[0]
                && Arrays.equals(bytes, at, at + escape.length, escape, 0, escape.length);
    }
}
