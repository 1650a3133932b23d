package dev.sinter.runtime.exchange;

import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Partitions by the leading bits of a hash of the keys. */
public final class HashPartitioner implements Partitioner {
    private final int[] keys;
    private final int count;
    private long[] hashes = {};

    public HashPartitioner(int[] keys, int partitions) {
        this.keys = keys;
        this.count = partitions;
    }

    @Override
    public void assign(ColumnarBatch page, int[] partitions) {
        int size = page.size;
        if (hashes.length < size) {
            hashes = new long[size];
        }
        Arrays.fill(hashes, 0, size, 0);
        for (int key : keys) {
            mixIn(page.columns[key], hashes, size);
        }
        for (int row = 0; row < size; row++) {
            partitions[row] = (int) (((hashes[row] >>> 32) * count) >>> 32);
        }
    }

    /** Cheaper than a full hash, and as good in the leading bits. */
    private static long mix(long hash, long value) {
        long mixed = hash + value;
        return (mixed ^ (mixed >>> 31)) * 0xD6E8FEB86659FD93L;
    }

    private static void mixIn(ColumnVector column, long[] hashes, int size) {
        boolean[] nulls = column.nulls;
        if (column instanceof LongVector longs) {
            mixIn(longs.values, nulls, hashes, size);
        } else if (column instanceof IntVector ints) {
            mixIn(ints.values, nulls, hashes, size);
        } else {
            for (int row = 0; row < size; row++) {
                hashes[row] = mix(hashes[row], column.isNull(row) ? Hashing.NULL : column.hash(row));
            }
        }
    }

    private static void mixIn(long[] values, boolean @Nullable [] nulls, long[] hashes, int size) {
        for (int row = 0; row < size; row++) {
            hashes[row] = mix(hashes[row], nulls != null && nulls[row] ? Hashing.NULL : values[row]);
        }
    }

    private static void mixIn(int[] values, boolean @Nullable [] nulls, long[] hashes, int size) {
        for (int row = 0; row < size; row++) {
            hashes[row] = mix(hashes[row], nulls != null && nulls[row] ? Hashing.NULL : values[row]);
        }
    }
}
