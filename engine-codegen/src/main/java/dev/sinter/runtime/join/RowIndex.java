package dev.sinter.runtime.join;

/** Finds a table's rows by their packed key. A row's id is its page's number and its place in the page. */
public interface RowIndex {
    /** The index of no rows. */
    RowIndex EMPTY = new RowIndex() {
        @Override
        public int first(long packedKey) {
            return -1;
        }

        @Override
        public int next(int row) {
            return -1;
        }
    };

    /** The id of the first row with this packed key, or -1. */
    int first(long packedKey);

    /** The id of the next row with the same packed key as this one, or -1. */
    int next(int row);
}
