package dev.sinter.files.parquet.write;

import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Booleans, one to a bit. */
final class BooleanEncoder extends ValueEncoder {
    private int usedBits;
    private boolean anyFalse;
    private boolean anyTrue;

    @Override
    void addPlain(ColumnVector vector, int[] rows, int count) {
        boolean[] values = ((BooleanVector) vector).values;
        for (int i = 0; i < count; i++) {
            if (usedBits == 0) {
                plain.putByte(0);
            }
            boolean value = values[rows[i]];
            plain.data[plain.size - 1] |= (byte) ((value ? 1 : 0) << usedBits);
            usedBits = (usedBits + 1) & 7;
            anyTrue |= value;
            anyFalse |= !value;
        }
    }

    @Override
    void addIndexed(ColumnVector vector, int[] rows, int count, ChunkDictionary dictionary, int[] indexes, int at) {
        throw new IllegalStateException("Parquet has no dictionaries of booleans");
    }

    @Override
    @Nullable
    ChunkBounds bounds() {
        if (!anyFalse && !anyTrue) {
            return null;
        }
        return new ChunkBounds(
                new byte[] {(byte) (anyFalse ? 0 : 1)}, true, new byte[] {(byte) (anyTrue ? 1 : 0)}, true);
    }

    @Override
    void drainTo(Bytes target) {
        super.drainTo(target);
        usedBits = 0;
    }
}
