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

    /** Looks up some rising rows of packed keys in turn, and puts each answer at its row. */
    default void first(long[] packedKeys, int[] rows, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[rows[i]] = first(packedKeys[rows[i]]);
        }
    }

    /** Whether {@link #next} is known never to find a row. */
    default boolean isUnique() {
        return false;
    }
}
