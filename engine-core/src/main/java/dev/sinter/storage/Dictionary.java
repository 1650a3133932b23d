package dev.sinter.storage;

import org.jspecify.annotations.Nullable;

/** The distinct strings of a column, at least one, numbered from 0. Immutable, and equal only to itself. */
public final class Dictionary {
    /** The entries end to end. */
    public final byte[] data;

    /** Where each entry starts, and then where the last one ends. */
    public final int[] offsets;

    private volatile int @Nullable [] ranks;

    Dictionary(byte[] data, int[] offsets) {
        this.data = data;
        this.offsets = offsets;
    }

    public int size() {
        return offsets.length - 1;
    }

    /** A string's code, or -1 if it is absent. */
    public int find(byte[] bytes, int offset, int length) {
        throw new UnsupportedOperationException();
    }

    /** Each code's position in sort order. The array is shared, and must not be changed. */
    public int[] ranks() {
        throw new UnsupportedOperationException();
    }
}
