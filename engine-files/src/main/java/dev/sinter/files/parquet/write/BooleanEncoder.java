package dev.sinter.files.parquet.write;

import dev.sinter.files.parquet.metadata.PageEncoding;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Booleans, one to a bit. */
final class BooleanEncoder extends ValueEncoder {
    private int usedBits;
    private long values;
    private long trues;

    BooleanEncoder(WriteOptions options) {
        super(options);
    }

    @Override
    void addValues(ColumnVector vector, int[] rows, int count) {
        boolean[] flags = ((BooleanVector) vector).values;
        plain.reserve(count / Byte.SIZE + 1L);
        byte[] out = plain.data;
        int start = plain.size - Integer.signum(usedBits);
        int bit = usedBits;
        int open = bit == 0 ? 0 : out[start];
        int found = 0;
        for (int i = 0; i < count; i++) {
            int value = flags[rows[i]] ? 1 : 0;
            open = (open & ((1 << (bit & 7)) - 1)) | value << (bit & 7);
            out[start + (bit++ >>> 3)] = (byte) open;
            found += value;
        }
        plain.size = start + (bit + 7) / Byte.SIZE;
        usedBits = bit & 7;
        values += count;
        trues += found;
    }

    @Override
    void addIndexes(ColumnVector vector, int[] rows, int count, ChunkDictionary dictionary) {
        throw new IllegalStateException("Parquet has no dictionaries of booleans");
    }

    @Override
    PageEncoding drainValues(PageWriter writer) {
        usedBits = 0;
        return super.drainValues(writer);
    }

    @Override
    @Nullable
    ChunkBounds bounds() {
        if (values == 0) {
            return null;
        }
        return new ChunkBounds(
                new byte[] {(byte) (trues < values ? 0 : 1)}, true, new byte[] {(byte) (trues > 0 ? 1 : 0)}, true);
    }

    @Override
    void startChunk() {
        values = 0;
        trues = 0;
    }
}
