package dev.sinter.runtime.aggregate;

import dev.sinter.runtime.key.BatchLookup;
import dev.sinter.runtime.key.KeyCoding;
import dev.sinter.runtime.key.StoredKeys;
import dev.sinter.types.Layout;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;

/** Finds the groups that a batch's rows have already. Any other row is looked up again when its turn comes. */
public final class GroupLookup extends BatchLookup {
    /** A smaller table of integers stays in the cache. */
    private static final int CACHED_GROUPS = 1 << 15;

    /** After a batch of mostly new keys, which are all hashed twice, so many are left alone. */
    private static final int RESTING_BATCHES = 16;

    private final GroupTable table;
    private final int leastGroups;

    /** In the table's count of rows, which starts again when it is emptied. */
    private long restFrom;

    private long restUntil;

    GroupLookup(GroupTable table, KeyCoding coding, int[] positions) {
        super(coding, positions, keysOf(table, positions.length), false);
        this.table = table;
        leastGroups = coding.count(Layout.BYTES) > 0 ? 1 : CACHED_GROUPS;
    }

    private static StoredKeys keysOf(GroupTable table, int count) {
        ColumnVector[][] pages = new ColumnVector[count][];
        for (int i = 0; i < count; i++) {
            ColumnVector key = table.keys.columns[i];
            pages[i] = key instanceof BytesVector strings ? new BytesVector[] {strings} : new ColumnVector[] {key};
        }
        return new StoredKeys(pages, Integer.SIZE - 1);
    }

    @Override
    protected boolean pays() {
        boolean rests = table.rowsSeen >= restFrom && table.rowsSeen < restUntil;
        return table.size() >= leastGroups && !rests && !table.isBypassed() && !table.isSorted();
    }

    @Override
    protected void missed(int rows, int ofRows) {
        restFrom = table.rowsSeen;
        restUntil = 4 * rows > 3 * ofRows ? restFrom + (long) RESTING_BATCHES * ofRows : 0;
    }

    @Override
    protected void findEach(long[] packedKeys, int count, int[] ids, boolean compared) {
        table.findEach(packedKeys, count, ids);
    }

    @Override
    protected int find(long packedKey) {
        return table.find(packedKey);
    }

    @Override
    protected int after(int id) {
        return table.findAfter(id);
    }
}
