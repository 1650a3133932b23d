package dev.sinter.files.parquet.write;

import dev.sinter.files.format.BlockOutput;
import dev.sinter.memory.HeapSizes;
import java.util.ArrayList;
import java.util.List;

/** Finished pages of one column chunk, compressed and behind their headers. */
final class Pages {
    private final List<byte[]> parts = new ArrayList<>();
    private long retainedBytes;
    private long storedBytes;
    private long uncompressedBytes;

    void add(byte[] header, byte[] body, int uncompressedLength) {
        parts.add(header);
        parts.add(body);
        retainedBytes += HeapSizes.ofArray(header.length) + HeapSizes.ofArray(body.length);
        storedBytes += (long) header.length + body.length;
        uncompressedBytes += (long) header.length + uncompressedLength;
    }

    long retainedBytes() {
        return retainedBytes;
    }

    long storedBytes() {
        return storedBytes;
    }

    long uncompressedBytes() {
        return uncompressedBytes;
    }

    void moveTo(BlockOutput out) {
        for (byte[] part : parts) {
            out.adopt(part);
        }
        parts.clear();
        retainedBytes = 0;
    }
}
