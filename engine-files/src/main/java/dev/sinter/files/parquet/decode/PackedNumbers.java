package dev.sinter.files.parquet.decode;

import dev.sinter.files.parquet.page.PageReader;
import dev.sinter.memory.RevocableMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;

/** Turns DELTA_BINARY_PACKED pages into PLAIN numbers, a window at a time, for readers that work on those. */
public final class PackedNumbers {
    /** What its arrays take for each row of a window. */
    private static final int BYTES_PER_ROW = 16;

    /** The latest window's numbers, from the start, and room for one more. */
    public final byte[] plain;

    private final LongBuffer longs;
    private final IntBuffer ints;
    private final long[] values;
    private final int[] narrowed;

    @SuppressWarnings("NullAway.Init")
    private DeltaDecoder decoder;

    public PackedNumbers(int windowRows, int width, RevocableMemory memory) {
        memory.grow((long) BYTES_PER_ROW * windowRows);
        plain = new byte[(windowRows + 1) * width];
        ByteBuffer bytes = ByteBuffer.wrap(plain).order(ByteOrder.LITTLE_ENDIAN);
        longs = bytes.asLongBuffer();
        ints = bytes.asIntBuffer();
        values = new long[windowRows];
        narrowed = new int[width == Integer.BYTES ? windowRows : 0];
    }

    /** Decodes the next numbers of a page that is loaded. */
    public void read(PageReader page, boolean first, int count) {
        if (first) {
            decoder = new DeltaDecoder(new PageInput(page.data, page.valuesStart, page.valuesEnd));
        }
        decoder.read(values, 0, count);
        if (narrowed.length == 0) {
            longs.put(0, values, 0, count);
        } else {
            narrow(values, count, narrowed);
            ints.put(0, narrowed, 0, count);
        }
    }

    private static void narrow(long[] values, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = (int) values[i];
        }
    }
}
