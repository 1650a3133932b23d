package dev.sinter.runtime.join;

import dev.sinter.context.Cancellation;
import dev.sinter.vector.ColumnVector;

/** Finds runs in sorted rows by only ever moving forward, so the words that it is asked for must not descend. */
public final class MergeCursor implements RowIndex {
    private final ColumnVector[] pages;
    private final Cancellation cancellation;
    private int page;
    private int place;

    /** The words are ascending, after any NULLs, and no page is empty. */
    MergeCursor(ColumnVector[] pages, Cancellation cancellation) {
        this.pages = pages;
        this.cancellation = cancellation;
    }

    @Override
    public int first(long word) {
        for (; page < pages.length; page++) {
            ColumnVector words = pages[page];
            for (; place < words.size; place++) {
                long value = KeyColumn.valueAt(words, place);
                if (value >= word && !words.isNull(place)) {
                    return value == word ? (page << JoinIndex.PAGE_BITS) + place : -1;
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
        long word = KeyColumn.valueAt(pages[ownPage], ownPlace);
        if (ownPlace + 1 < pages[ownPage].size) {
            return KeyColumn.valueAt(pages[ownPage], ownPlace + 1) == word ? row + 1 : -1;
        }
        boolean continues = ownPage + 1 < pages.length && KeyColumn.valueAt(pages[ownPage + 1], 0) == word;
        return continues ? (ownPage + 1) << JoinIndex.PAGE_BITS : -1;
    }
}
