package dev.sinter.runtime.join;

import dev.sinter.context.Cancellation;
import dev.sinter.vector.ColumnVector;

/** Finds runs in sorted rows by only ever moving forward, so the packed keys that it is asked for must not descend. */
public final class MergeCursor implements RowIndex {
    private final ColumnVector[] pages;
    private final Cancellation cancellation;
    private int page;
    private int place;

    /** The packed keys are ascending, after any NULLs, and no page is empty. */
    MergeCursor(ColumnVector[] pages, Cancellation cancellation) {
        this.pages = pages;
        this.cancellation = cancellation;
    }

    @Override
    public int first(long packedKey) {
        for (; page < pages.length; page++) {
            ColumnVector packedKeys = pages[page];
            for (; place < packedKeys.size; place++) {
                long value = KeyColumn.valueAt(packedKeys, place);
                if (value >= packedKey && !packedKeys.isNull(place)) {
                    return value == packedKey ? (page << JoinIndex.PAGE_BITS) + place : -1;
                }
            }
            place = 0;
            cancellation.check();
        }
        return -1;
    }

    @Override
    public int next(int row) {
        int ownPage = row >>> JoinIndex.PAGE_BITS;
        int ownPlace = row & (JoinIndex.PAGE_ROWS - 1);
        long packedKey = KeyColumn.valueAt(pages[ownPage], ownPlace);
        if (ownPlace + 1 < pages[ownPage].size) {
            return KeyColumn.valueAt(pages[ownPage], ownPlace + 1) == packedKey ? row + 1 : -1;
        }
        boolean continues = ownPage + 1 < pages.length && KeyColumn.valueAt(pages[ownPage + 1], 0) == packedKey;
        return continues ? (ownPage + 1) << JoinIndex.PAGE_BITS : -1;
    }
}
