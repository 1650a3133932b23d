package dev.sinter.files.compression.zstd;

import static dev.sinter.files.compression.zstd.FseTable.base;
import static dev.sinter.files.compression.zstd.FseTable.extraBits;
import static dev.sinter.files.compression.zstd.FseTable.stateBits;
import static dev.sinter.files.compression.zstd.ZstdFormat.RECENT_DISTANCES;
import static dev.sinter.files.compression.zstd.ZstdFormat.bitsBelow;
import static dev.sinter.files.compression.zstd.ZstdFormat.require;
import static dev.sinter.files.compression.zstd.ZstdFormat.top;

/** Decodes the sequences of a block, a batch at a time. */
final class SequenceDecoder {
    static final int BATCH = 64;

    private static final int PREDEFINED = 0;

    /** For each of the batch: how many literals, how many bytes to copy, and from how far back. */
    final int[] batch = new int[3 * BATCH];

    private final FseTable literalLengths = new FseTable();
    private final FseTable offsets = new FseTable();
    private final FseTable matchLengths = new FseTable();
    private final Distribution distribution = new Distribution();
    private final int[] recent = new int[RECENT_DISTANCES];
    private int literalState;
    private int offsetState;
    private int matchState;
    /** In bits. */
    private int position;
    /** Where the latest sequence ends, ahead of the bits that lead to the next. */
    private int sequenceEnd;

    private int streamStart;

    void startFrame() {
        recent[0] = 1;
        recent[1] = 4;
        recent[2] = 8;
        literalLengths.log = -1;
        offsets.log = -1;
        matchLengths.log = -1;
    }

    /** Reads what comes ahead of the sequences, and returns how many there are. */
    int open(byte[] in, int start, int end) {
        int at = start;
        int count = in[at++] & 255;
        if (count == 255) {
            count = 0x7F00 + (int) ZstdFormat.number(in, at, Short.BYTES);
            at += Short.BYTES;
        } else if (count >= 128) {
            count = (count - 128) << 8 | (in[at++] & 255);
        }
        if (count == 0) {
            require(at == end, "a block does not end after its literals");
            return 0;
        }
        int modes = in[at++];
        require((modes & 3) == 0, "a block sets reserved bits");
        at = readTable(SequenceField.LITERAL_LENGTH, modes >> 6 & 3, in, at, literalLengths);
        at = readTable(SequenceField.OFFSET, modes >> 4 & 3, in, at, offsets);
        streamStart = readTable(SequenceField.MATCH_LENGTH, modes >> 2 & 3, in, at, matchLengths);
        position = ZstdFormat.streamTop(in, streamStart, end);
        literalState = firstState(in, literalLengths);
        offsetState = firstState(in, offsets);
        matchState = firstState(in, matchLengths);
        return count;
    }

    private int readTable(SequenceField field, int mode, byte[] in, int start, FseTable table) {
        int end = start;
        if (mode == ZstdFormat.REPEATED_BYTE) {
            int symbol = in[end++] & 255;
            require(symbol < field.bases.length, "a sequence has an unknown code");
            distribution.setSingle(symbol);
        } else if (mode == ZstdFormat.COMPRESSED) {
            end = distribution.read(in, start, field.largestLog, field.bases.length);
        } else if (mode != PREDEFINED) {
            require(table.log >= 0, "sequences refer to a table that has not been given");
            return end;
        }
        table.build(mode == PREDEFINED ? field.predefined() : distribution, field.bases, field.extraBits);
        return end;
    }

    private int firstState(byte[] in, FseTable table) {
        int state = top(bitsBelow(in, position), table.log);
        position -= table.log;
        return state;
    }

    /** Fills the batch with so many sequences. */
    void decode(byte[] in, int count) {
        int[] out = batch;
        int bit = position;
        int end = 0;
        int literalAt = literalState;
        int offsetAt = offsetState;
        int matchAt = matchState;
        for (int i = 0; i < 3 * count; i += 3) {
            long literal = literalLengths.entries[literalAt];
            long offset = offsets.entries[offsetAt];
            long match = matchLengths.entries[matchAt];
            long word = bitsBelow(in, bit);
            int offsetValue = base(offset) + top(word, extraBits(offset));
            out[i + 1] = base(match) + top(word << offset, extraBits(match));
            bit -= extraBits(offset) + extraBits(match);
            word = bitsBelow(in, bit);
            int literals = base(literal) + top(word, extraBits(literal));
            out[i] = literals;
            out[i + 2] = distanceOf(offsetValue, literals);
            end = bit - extraBits(literal);
            word <<= literal;
            literalAt = FseTable.next(literal, word);
            word <<= stateBits(literal);
            matchAt = FseTable.next(match, word);
            offsetAt = FseTable.next(offset, word << stateBits(match));
            bit = end - stateBits(literal) - stateBits(match) - stateBits(offset);
        }
        position = bit;
        sequenceEnd = end;
        literalState = literalAt;
        offsetState = offsetAt;
        matchState = matchAt;
    }

    /** The values 1 to 3 name recent distances. Without literals they name the second, the third, and the first less one. */
    private int distanceOf(int offsetValue, int literals) {
        int[] last = recent;
        int distance = offsetValue - RECENT_DISTANCES;
        if (distance <= 0) {
            int rank = literals == 0 ? offsetValue : offsetValue - 1;
            if (rank < 2) {
                distance = last[rank];
                last[rank] = last[0];
                last[0] = distance;
                return distance;
            }
            distance = rank == 2 ? last[2] : last[0] - 1;
        }
        last[2] = last[1];
        last[1] = last[0];
        last[0] = distance;
        return distance;
    }

    void requireEnd() {
        require(sequenceEnd == Byte.SIZE * streamStart, "sequences do not end with their stream");
    }
}
