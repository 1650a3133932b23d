package dev.sinter.files.parquet.write;

import dev.sinter.memory.HeapSizes;
import dev.sinter.vector.ColumnVector;
import java.util.Arrays;

/** The definition or repetition levels of the open page. While all are the highest, they are only counted. */
final class Levels {
    private static final char[] NONE = {};

    private final int highest;
    private char[] levels = NONE;
    private int count;
    /** How many are in the array. The rest are the highest. */
    private int stored;

    Levels(int highest) {
        this.highest = highest;
    }

    void addHighest(int entries) {
        count += entries;
    }

    /** Adds the highest level for each row that has a value, and the one below for each NULL. */
    void addPresence(boolean[] nulls, int[] rows, int entries) {
        int at = take(entries);
        char[] out = levels;
        for (int i = 0; i < entries; i++) {
            out[at + i] = (char) (highest - (nulls[rows[i]] ? 1 : 0));
        }
    }

    /** Adds the definition levels of entries as {@link Shredder} describes them. */
    void addDefinitions(int[] rows, int entries) {
        int at = take(entries);
        char[] out = levels;
        for (int i = 0; i < entries; i++) {
            out[at + i] = (char) (rows[i] < 0 ? ~rows[i] : highest);
        }
    }

    void add(int[] values, int entries) {
        int at = take(entries);
        char[] out = levels;
        for (int i = 0; i < entries; i++) {
            out[at + i] = (char) values[i];
        }
    }

    /** The most that they take in the page, roughly. */
    long pageBytes() {
        return (long) stored * RunEncoder.widthOf(highest) / Byte.SIZE;
    }

    long retainedBytes() {
        return HeapSizes.ofArray(2L * levels.length);
    }

    /** Lets go of the array, which is empty. */
    void release() {
        levels = NONE;
    }

    /** Moves the levels to the page, after their length. */
    void drainTo(Bytes page, Longs scratch) {
        int width = RunEncoder.widthOf(highest);
        page.putInt(0);
        int start = page.size;
        if (stored == 0) {
            RunEncoder.writeRun(highest, count, width, page);
        } else {
            take(0);
            scratch.take(count);
            widen(levels, count, scratch.data);
            RunEncoder.drain(scratch, width, page);
        }
        Bytes.setInt(page.data, start - Integer.BYTES, page.size - start);
        count = 0;
        stored = 0;
    }

    private static void widen(char[] values, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = values[i];
        }
    }

    private int take(int entries) {
        if (entries > levels.length - count) {
            levels = Arrays.copyOf(levels, ColumnVector.grown(levels.length, (long) count + entries));
        }
        Arrays.fill(levels, stored, count, (char) highest);
        count += entries;
        stored = count;
        return count - entries;
    }
}
