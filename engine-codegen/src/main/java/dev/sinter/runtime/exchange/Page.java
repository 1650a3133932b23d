package dev.sinter.runtime.exchange;

import dev.sinter.SinterException;
import dev.sinter.spill.Block;
import dev.sinter.spill.SpillFile;
import dev.sinter.vector.ColumnarBatch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Some rows of an exchange, ordered by partition, in memory or on disk. */
final class Page {
    /** The first row of each partition, and then the number of rows. */
    final int[] starts;

    /** The memory that the rows take, or took. */
    final long bytes;

    /** Null once they are on disk. */
    @Nullable
    ColumnarBatch rows;

    private long offset;

    /** Where each partition starts on disk, from {@link #offset}. */
    private int[] offsets = {};

    Page(ColumnarBatch rows, int[] starts) {
        this.rows = rows;
        this.starts = starts;
        this.bytes = rows.retainedBytes();
    }

    int size() {
        return starts[starts.length - 1];
    }

    /** What stays in memory of a page on disk. */
    long indexBytes() {
        return 64 + 8L * starts.length;
    }

    /** About the bytes of the partitions from {@code first} up to {@code end}. */
    long bytes(int first, int end) {
        return rows == null ? offsets[end] - offsets[first] : bytes * (starts[end] - starts[first]) / size();
    }

    void spill(SpillFile file) {
        if (bytes > Integer.MAX_VALUE / 2) {
            throw new SinterException("54000", "A batch of rows to spill is larger than 1 GB");
        }
        long[] written = file.write(Objects.requireNonNull(rows), starts);
        offset = written[0];
        offsets = new int[written.length];
        for (int i = 0; i < written.length; i++) {
            offsets[i] = Math.toIntExact(written[i] - offset);
        }
        rows = null;
    }

    /** Where the partitions from {@code first} up to {@code end} lie on disk. */
    Block block(int first, int end) {
        return new Block(offset + offsets[first], offsets[end] - offsets[first], starts[end] - starts[first]);
    }
}
