package dev.sinter.storage.chunk;

import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Strings or binary values end to end. A NULL takes no bytes. */
public final class StringChunk extends Chunk {
    public final byte[] data;

    /** Where each value starts, and then where the last one ends. */
    public final int[] offsets;

    private volatile @Nullable Boolean ascii;

    private StringChunk(byte[] data, int[] offsets, long @Nullable [] validity) {
        super(offsets.length - 1, validity);
        this.data = data;
        this.offsets = offsets;
    }

    static StringChunk of(BytesVector vector, long @Nullable [] validity) {
        int rows = vector.size;
        int[] offsets = new int[rows + 1];
        long total = 0;
        boolean adjacent = true;
        for (int row = 0; row < rows; row++) {
            int length = vector.isNull(row) ? 0 : vector.lengths[row];
            adjacent &= length == 0 || vector.starts[row] == total;
            total += length;
            offsets[row + 1] = (int) total;
        }
        byte[] data = new byte[ColumnVector.grown(0, total)];
        if (adjacent) {
            System.arraycopy(vector.data, 0, data, 0, data.length);
        } else {
            for (int row = 0; row < rows; row++) {
                System.arraycopy(vector.data, vector.starts[row], data, offsets[row], offsets[row + 1] - offsets[row]);
            }
        }
        return new StringChunk(data, offsets, validity);
    }

    /** Whether every byte is a character of its own. It is found out on first use. */
    public boolean isAscii() {
        Boolean known = ascii;
        if (known == null) {
            int all = 0;
            for (byte each : data) {
                all |= each;
            }
            known = all >= 0;
            ascii = known;
        }
        return known;
    }

    @Override
    long valueBytes() {
        return data.length + 4L * offsets.length;
    }
}
