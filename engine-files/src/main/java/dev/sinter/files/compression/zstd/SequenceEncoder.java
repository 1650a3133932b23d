package dev.sinter.files.compression.zstd;

import static dev.sinter.files.compression.zstd.SequenceField.LITERAL_LENGTH;
import static dev.sinter.files.compression.zstd.SequenceField.MATCH_LENGTH;
import static dev.sinter.files.compression.zstd.SequenceField.OFFSET;

import java.util.Arrays;

/** Writes the sequences of a block, with tables made for them. */
final class SequenceEncoder {
    private static final int SHORT_LENGTHS = 256;
    private static final byte[] LITERAL_CODES = shortCodes(LITERAL_LENGTH);
    private static final byte[] MATCH_CODES = shortCodes(MATCH_LENGTH);
    /** A number and its code share an int, the code from this bit on. */
    private static final int CODE_SHIFT = 24;

    private static final int NUMBER = (1 << CODE_SHIFT) - 1;
    /** The loops return after so many sequences, so that the JIT compiles them as methods. */
    private static final int STRIDE = 64;

    private final FseEncoder literalLengths = new FseEncoder();
    private final FseEncoder offsets = new FseEncoder();
    private final FseEncoder matchLengths = new FseEncoder();
    private final int[] literalCounts = new int[LITERAL_LENGTH.bases.length];
    private final int[] offsetCounts = new int[OFFSET.bases.length];
    private final int[] matchCounts = new int[MATCH_LENGTH.bases.length];
    private int literalState;
    private int offsetState;
    private int matchState;

    private static byte[] shortCodes(SequenceField field) {
        byte[] codes = new byte[SHORT_LENGTHS];
        for (int length = field.bases[0]; length < codes.length; length++) {
            codes[length] = (byte) field.codeOf(length);
        }
        return codes;
    }

    /** Takes sequences as {@link RepeatFinder} has them, which it overwrites, and returns where the output ends. */
    int write(int[] sequences, int count, byte[] out, int start) {
        // Blocks have too few sequences to need the form with three bytes.
        int at = start;
        if (count >= 128) {
            out[at++] = (byte) (128 + (count >> 8));
        }
        out[at++] = (byte) count;
        if (count == 0) {
            return at;
        }
        Arrays.fill(literalCounts, 0);
        Arrays.fill(offsetCounts, 0);
        Arrays.fill(matchCounts, 0);
        for (int from = 0; from < count; from += STRIDE) {
            classify(sequences, from, Math.min(count, from + STRIDE));
        }
        literalLengths.fit(literalCounts, count, LITERAL_LENGTH.largestLog);
        offsets.fit(offsetCounts, count, OFFSET.largestLog);
        matchLengths.fit(matchCounts, count, MATCH_LENGTH.largestLog);
        out[at++] = (byte) (mode(literalLengths) << 6 | mode(offsets) << 4 | mode(matchLengths) << 2);
        at = describe(literalLengths.distribution, out, at);
        at = describe(offsets.distribution, out, at);
        at = describe(matchLengths.distribution, out, at);
        return writeStream(sequences, count, new BitWriter(out, at));
    }

    /** Counts the codes, and makes each number its code and its extra bits. */
    private void classify(int[] sequences, int from, int to) {
        for (int i = 3 * from; i < 3 * to; i += 3) {
            int literals = sequences[i];
            int length = sequences[i + 1];
            int literalCode = literals < SHORT_LENGTHS ? LITERAL_CODES[literals] : LITERAL_LENGTH.codeOf(literals);
            int matchCode = length < SHORT_LENGTHS ? MATCH_CODES[length] : MATCH_LENGTH.codeOf(length);
            int offsetCode = ZstdFormat.highestBit(sequences[i + 2]);
            literalCounts[literalCode]++;
            matchCounts[matchCode]++;
            offsetCounts[offsetCode]++;
            sequences[i] = literalCode << CODE_SHIFT | (literals - LITERAL_LENGTH.bases[literalCode]);
            sequences[i + 1] = matchCode << CODE_SHIFT | (length - MATCH_LENGTH.bases[matchCode]);
            sequences[i + 2] ^= offsetCode << CODE_SHIFT | 1 << offsetCode;
        }
    }

    private static int mode(FseEncoder encoder) {
        return encoder.distribution.log == 0 ? ZstdFormat.REPEATED_BYTE : ZstdFormat.COMPRESSED;
    }

    private static int describe(Distribution distribution, byte[] out, int at) {
        return distribution.log == 0
                ? ZstdFormat.setNumber(out, at, 1, distribution.symbols - 1)
                : distribution.write(out, at);
    }

    /** The reader goes backwards, so everything is written in the opposite order. */
    private int writeStream(int[] sequences, int count, BitWriter out) {
        int last = 3 * (count - 1);
        literalState = literalLengths.start(sequences[last] >>> CODE_SHIFT);
        matchState = matchLengths.start(sequences[last + 1] >>> CODE_SHIFT);
        offsetState = offsets.start(sequences[last + 2] >>> CODE_SHIFT);
        addExtraBits(sequences[last], sequences[last + 1], sequences[last + 2], out);
        for (int to = count - 1; to > 0; to -= STRIDE) {
            encode(sequences, Math.max(0, to - STRIDE), to, out);
        }
        matchLengths.end(matchState, out);
        offsets.end(offsetState, out);
        literalLengths.end(literalState, out);
        return out.endWithMark();
    }

    private void encode(int[] sequences, int from, int to, BitWriter out) {
        for (int i = 3 * (to - 1); i >= 3 * from; i -= 3) {
            int literal = sequences[i];
            int match = sequences[i + 1];
            int offset = sequences[i + 2];
            offsetState = offsets.encode(offsetState, offset >>> CODE_SHIFT, out);
            matchState = matchLengths.encode(matchState, match >>> CODE_SHIFT, out);
            literalState = literalLengths.encode(literalState, literal >>> CODE_SHIFT, out);
            addExtraBits(literal, match, offset, out);
        }
    }

    private static void addExtraBits(int literal, int match, int offset, BitWriter out) {
        out.add(literal & NUMBER, LITERAL_LENGTH.extraBits[literal >>> CODE_SHIFT]);
        out.flush();
        out.add(match & NUMBER, MATCH_LENGTH.extraBits[match >>> CODE_SHIFT]);
        out.add(offset & NUMBER, offset >>> CODE_SHIFT);
        out.flush();
    }
}
