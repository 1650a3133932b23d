package dev.sinter.function.text;

import dev.sinter.function.SqlFunction;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** Jaro's similarity of two strings, with Winkler's bonus for a common beginning. */
public final class JaroWinkler {
    public static final String NAMES = "jaro_winkler_similarity";

    private static final int MAX_PREFIX = 4;
    private static final double PREFIX_WEIGHT = 0.1;

    private JaroWinkler() {}

    @SqlFunction(
            names = "jaro_winkler_similarity",
            takes = "string, string",
            returns = "double",
            description = "How alike two strings are, from 0 to 1: Jaro's similarity, plus a tenth of what it lacks for"
                    + " each of up to four common first characters.",
            example = "round(jaro_winkler_similarity('dixon', 'dicksonx'), 3) => 0.813")
    @Scalar(returnsNull = true)
    public static double similarity(
            byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength, Value out) {
        // One array holds the code points of both strings. One that has found its match is complemented.
        long capacity = (long) leftLength + rightLength;
        int[] points = out.state instanceof int[] kept && kept.length >= capacity
                ? kept
                : new int[out.scratch(out.state instanceof int[] old ? old.length : 0, capacity, Integer.BYTES)];
        out.state = points;
        int middle = decode(left, leftAt, leftLength, points, 0);
        int end = decode(right, rightAt, rightLength, points, middle);
        int prefix = 0;
        while (prefix < Math.min(MAX_PREFIX, Math.min(middle, end - middle))
                && points[prefix] == points[middle + prefix]) {
            prefix++;
        }
        double matches = match(points, middle, end, out);
        if (matches == 0) {
            return end == 0 ? 1 : 0;
        }
        int transpositions = outOfOrder(points, middle) / 2;
        double jaro = (matches / middle + matches / (end - middle) + (matches - transpositions) / matches) / 3;
        return jaro + PREFIX_WEIGHT * prefix * (1 - jaro);
    }

    private static int decode(byte[] text, int from, int length, int[] points, int start) {
        int end = start;
        for (int at = from; at < from + length; ) {
            int next = Utf8.next(text, at, from + length);
            points[end++] = Utf8.codePoint(text, at, next);
            at = next;
        }
        return end;
    }

    private static int match(int[] points, int middle, int end, Value out) {
        int reach = Math.max(0, Math.max(middle, end - middle) / 2 - 1);
        int matches = 0;
        for (int i = 0; i < middle; i++) {
            out.spend(reach + 1);
            int last = middle + Math.min(end - middle - 1, i + reach);
            for (int j = middle + Math.max(0, i - reach); j <= last; j++) {
                if (points[j] == points[i]) {
                    points[i] = ~points[i];
                    points[j] = ~points[j];
                    matches++;
                    break;
                }
            }
        }
        return matches;
    }

    private static int outOfOrder(int[] points, int middle) {
        int count = 0;
        int partner = middle;
        for (int i = 0; i < middle; i++) {
            if (points[i] < 0) {
                while (points[partner] >= 0) {
                    partner++;
                }
                count += points[i] == points[partner++] ? 0 : 1;
            }
        }
        return count;
    }
}
