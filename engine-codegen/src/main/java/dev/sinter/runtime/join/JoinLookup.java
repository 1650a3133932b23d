package dev.sinter.runtime.join;

import dev.sinter.runtime.key.BatchLookup;
import dev.sinter.runtime.key.KeyCoding;
import dev.sinter.runtime.key.StoredKeys;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import java.util.ArrayList;
import java.util.List;

/** Finds the matches of a batch's rows in a broadcast table. */
public final class JoinLookup extends BatchLookup {
    /** The cache holds no more columns of a batch's matches. */
    private static final int MOST_FETCHED_COLUMNS = 4;

    private final JoinIndex index;
    private final List<ColumnVector[]> fetched = new ArrayList<>();

    /** Takes what is fetched, or the JIT would drop the loads. */
    @SuppressWarnings("UnusedVariable")
    private long sum;

    /** The keys are at some positions of a streamed batch, and at others of the table, whose {@code read} columns are used. */
    public JoinLookup(KeyCoding coding, int[] streamed, JoinTable table, int[] built, List<Integer> read) {
        super(coding, streamed, keysOf(table, built), true);
        index = (JoinIndex) table.index;
        for (int i = 0; table.pageCount() > 1 && i < Math.min(MOST_FETCHED_COLUMNS, read.size()); i++) {
            fetched.add(table.column(read.get(i)));
        }
    }

    private static StoredKeys keysOf(JoinTable table, int[] positions) {
        ColumnVector[][] pages = new ColumnVector[positions.length][];
        for (int i = 0; i < pages.length; i++) {
            pages[i] = table.column(positions[i]);
        }
        return new StoredKeys(pages, JoinIndex.PAGE_BITS);
    }

    @Override
    protected void findEach(long[] packedKeys, int count, int[] ids, boolean compared) {
        index.firstOfEach(packedKeys, count, ids, !compared);
    }

    @Override
    protected int find(long packedKey) {
        return index.first(packedKey);
    }

    @Override
    protected int after(int id) {
        return index.next(id);
    }

    @Override
    protected void fetch(int[] ids, int count) {
        for (int i = 0; i < fetched.size(); i++) {
            if (fetched.get(i) instanceof IntVector[] pages) {
                sum += fetch(pages, ids, count);
            } else if (fetched.get(i) instanceof LongVector[] pages) {
                sum += fetch(pages, ids, count);
            } else if (fetched.get(i) instanceof BytesVector[] pages) {
                sum += fetch(pages, ids, count);
            }
        }
    }

    private static long fetch(IntVector[] pages, int[] ids, int count) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += pages[ids[i] >>> JoinIndex.PAGE_BITS].values[ids[i] & (JoinIndex.PAGE_ROWS - 1)];
        }
        return total;
    }

    private static long fetch(LongVector[] pages, int[] ids, int count) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += pages[ids[i] >>> JoinIndex.PAGE_BITS].values[ids[i] & (JoinIndex.PAGE_ROWS - 1)];
        }
        return total;
    }

    private static long fetch(BytesVector[] pages, int[] ids, int count) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            BytesVector page = pages[ids[i] >>> JoinIndex.PAGE_BITS];
            int place = ids[i] & (JoinIndex.PAGE_ROWS - 1);
            total += page.lengths[place] > 0 ? page.data[page.starts[place]] : 0;
        }
        return total;
    }
}
