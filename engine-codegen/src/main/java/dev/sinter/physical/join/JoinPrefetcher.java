package dev.sinter.physical.join;

import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One worker's way to bring into the cache what probing a large table with a batch of words will read. */
public final class JoinPrefetcher {
    private final JoinIndex index;
    private final List<ColumnVector[]> columns = new ArrayList<>();
    private final int[] rows = new int[ColumnarBatch.ROWS];

    /** Keeps the JIT from discarding the reads. */
    @SuppressWarnings("UnusedVariable")
    private long touched;

    /** {@code positions} are those of the build side's columns that the stage reads. */
    JoinPrefetcher(JoinTable table, Set<Integer> positions) {
        this.index = (JoinIndex) table.index;
        for (int position : positions) {
            columns.add(table.column(position));
        }
    }

    public void prefetch(long[] words, int from, int to) {
        if (!index.outgrowsCache()) {
            return;
        }
        int count = Math.min(to - from, rows.length);
        index.likelyRows(words, from, from + count, rows);
        int found = 0;
        for (int i = 0; i < count; i++) {
            rows[found] = rows[i];
            found += ~rows[i] >>> 31;
        }
        for (int i = 0; i < columns.size(); i++) {
            touched = touch(columns.get(i), found);
        }
    }

    private long touch(ColumnVector[] pages, int count) {
        long sum = 0;
        if (pages instanceof IntVector[] ints) {
            for (int i = 0; i < count; i++) {
                sum += ints[rows[i] >>> JoinIndex.PAGE_BITS].values[place(i)];
            }
        } else if (pages instanceof LongVector[] longs) {
            for (int i = 0; i < count; i++) {
                sum += longs[rows[i] >>> JoinIndex.PAGE_BITS].values[place(i)];
            }
        } else if (pages instanceof DoubleVector[] doubles) {
            for (int i = 0; i < count; i++) {
                sum += Double.doubleToRawLongBits(doubles[rows[i] >>> JoinIndex.PAGE_BITS].values[place(i)]);
            }
        } else if (pages instanceof BytesVector[] strings) {
            for (int i = 0; i < count; i++) {
                BytesVector page = strings[rows[i] >>> JoinIndex.PAGE_BITS];
                sum += page.lengths[place(i)] > 0 ? page.data[page.starts[place(i)]] : 0;
            }
        }
        return sum;
    }

    private int place(int index) {
        return rows[index] & (JoinIndex.PAGE_ROWS - 1);
    }
}
