package dev.sinter.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers a number, such as a code in the consumer's own dictionary, for each entry of the latest {@link Codebook}.
 *
 * <pre>{@code
 * int[] known = translation.of(strings);
 * if (known != null) {
 *     int[] codes = strings.codes();
 *     // For each row that is not NULL:
 *     if (known[codes[row]] == CodeTranslation.UNKNOWN) {
 *         known[codes[row]] = lookUp(strings.data, strings.starts[row], strings.lengths[row]);
 *     }
 * }
 * }</pre>
 */
public final class CodeTranslation {
    public static final int UNKNOWN = -1;

    /** Clearing so many numbers costs about as much as one string's look-up. */
    private static final int ENTRIES_PER_LOOKUP = 64;

    private final int mostEntries;
    private long rowsSeen;
    private @Nullable Codebook codebook;
    private int[] numbers = {};

    /** It passes over dictionaries of more than so many entries, and so takes at most four bytes for each. */
    public CodeTranslation(int mostEntries) {
        this.mostEntries = mostEntries;
    }

    /**
     * The numbers by code, for the caller to read and fill. All are {@link #UNKNOWN} when the codebook is a new one. Null
     * if the vector has no codes, or its dictionary is too large: at all, or for the few rows that have come so far.
     */
    public int @Nullable [] of(BytesVector strings) {
        Codebook next = strings.codebook();
        rowsSeen += strings.size;
        if (next == null || next.size > Math.min(mostEntries, ENTRIES_PER_LOOKUP * (rowsSeen + ColumnarBatch.ROWS))) {
            return null;
        }
        if (!next.equals(codebook)) {
            codebook = next;
            if (numbers.length <= next.size) {
                numbers = new int[(int) Math.min(mostEntries, next.size + next.size / 8L) + 1];
            }
            Arrays.fill(numbers, 0, next.size + 1, UNKNOWN);
        }
        return numbers;
    }

    /** Makes all numbers unknown again, as when the consumer starts a new dictionary of its own. */
    public void forget() {
        codebook = null;
    }

    public long retainedBytes() {
        return 4L * numbers.length;
    }
}
