package dev.sinter.files.parquet.decode;

import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnVector;

/** RLE: booleans in runs, after the runs' length. */
final class BooleanRunDecoder implements ValueDecoder {
    private final RunDecoder runs;
    private final int[] bits = new int[STEP];

    BooleanRunDecoder(PageInput input) {
        int start = input.take(input.nextInt());
        runs = new RunDecoder(input.bytes, start, input.position, 1, false);
    }

    @Override
    public void read(ColumnVector out, int count) {
        runs.read(bits, 0, count);
        boolean[] values = ((BooleanVector) out).values;
        for (int i = 0; i < count; i++) {
            values[out.size + i] = bits[i] != 0;
        }
    }
}
