package dev.sinter.files.parquet.write;

import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Strings and binary values, which order by unsigned bytes. */
final class BytesEncoder extends ValueEncoder {
    /** One byte more than a bound holds tells whether it is exact. */
    private static final int KEPT = ChunkBounds.MAX_LENGTH + 1;

    private final boolean text;
    private final Bytes min = new Bytes();
    private final Bytes max = new Bytes();
    private boolean any;

    BytesEncoder(boolean text) {
        this.text = text;
    }

    @Override
    void addPlain(ColumnVector vector, int[] rows, int count) {
        BytesVector values = (BytesVector) vector;
        for (int i = 0; i < count; i++) {
            int start = values.starts[rows[i]];
            int length = values.lengths[rows[i]];
            plain.putInt(length);
            plain.put(values.data, start, length);
            note(values.data, start, length);
        }
    }

    @Override
    void addIndexed(ColumnVector vector, int[] rows, int count, ChunkDictionary dictionary, int[] indexes, int at) {
        BytesVector values = (BytesVector) vector;
        for (int i = 0; i < count; i++) {
            int start = values.starts[rows[i]];
            int length = values.lengths[rows[i]];
            int next = dictionary.size();
            indexes[at + i] = dictionary.indexOf(values.data, start, length, true);
            if (indexes[at + i] == next) {
                note(values.data, start, length);
            }
        }
    }

    @Override
    @Nullable
    ChunkBounds bounds() {
        return any ? ChunkBounds.shortened(min.toArray(), max.toArray(), text) : null;
    }

    private void note(byte[] bytes, int start, int length) {
        int kept = Math.min(length, KEPT);
        if (!any || Arrays.compareUnsigned(bytes, start, start + kept, min.data, 0, min.size) < 0) {
            min.size = 0;
            min.put(bytes, start, kept);
        }
        if (Arrays.compareUnsigned(bytes, start, start + kept, max.data, 0, max.size) > 0) {
            max.size = 0;
            max.put(bytes, start, kept);
        }
        any = true;
    }
}
