package dev.sinter.storage;

import dev.sinter.vector.BytesVector;
import dev.sinter.vector.CodeTranslation;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.ShortBytes;
import org.jspecify.annotations.Nullable;

/**
 * Finds one worker's codes in a {@link SharedDictionary}, a batch at a time. Each step shortens a list of the rows that
 * still lack a code: first by the codes that their scan had, then by the index, and at last by adding them.
 */
final class StringCoder {
    private static final int MAX_TRANSLATED_ENTRIES = 1 << 20;

    private final SharedDictionary dictionary;
    private final DistinctSketch sketch;
    private final CodeTranslation translation = new CodeTranslation(MAX_TRANSLATED_ENTRIES);
    private int[] wanted = {};
    private int[] found = {};
    private int[] missing = {};
    private long[] hashes = {};

    /** The sketch gets each string that the dictionary may not have had. */
    StringCoder(SharedDictionary dictionary, DistinctSketch sketch) {
        this.dictionary = dictionary;
        this.sketch = sketch;
    }

    /** Appends the codes of some rows and returns true; or appends nothing, if the dictionary has stopped coding. */
    boolean append(BytesVector strings, int from, int count, LongVector codes) {
        if (!dictionary.isCoding()) {
            return false;
        }
        if (wanted.length < count) {
            wanted = new int[count];
            found = new int[count];
            missing = new int[count];
            hashes = new long[count];
        }
        codes.ensureCapacity((long) codes.size + count);
        long[] out = codes.values;
        int shift = codes.size - from;
        int present = listPresent(strings.nulls, from, count);
        int[] known = translation.of(strings);
        int sought = known == null ? present : translate(known, strings.codes(), present, out, shift);

        computeHashes(strings, sought);
        dictionary.index().findAll(strings, wanted, hashes, sought, found);
        int absent = storeFound(sought, out, shift);
        countMissing(absent);
        if (!dictionary.add(strings, missing, hashes, absent, present)) {
            return false;
        }
        storeAdded(absent, out, shift);
        if (known != null) {
            remember(known, strings.codes(), sought, out, shift);
        }
        codes.addWritten(strings.nulls, from, count);
        return true;
    }

    long retainedBytes() {
        return 20L * wanted.length + translation.retainedBytes();
    }

    private int listPresent(boolean @Nullable [] nulls, int from, int count) {
        int[] rows = wanted;
        int listed = 0;
        for (int row = from; row < from + count; row++) {
            rows[listed] = row;
            listed += nulls != null && nulls[row] ? 0 : 1;
        }
        return listed;
    }

    private int translate(int[] known, int[] scanCodes, int count, long[] out, int shift) {
        int[] rows = wanted;
        int left = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int code = known[scanCodes[row]];
            out[row + shift] = code;
            rows[left] = row;
            left += code >>> 31;
        }
        return left;
    }

    private void computeHashes(BytesVector strings, int count) {
        for (int i = 0; i < count; i++) {
            int row = wanted[i];
            hashes[i] = ShortBytes.hash(strings.data, strings.starts[row], strings.lengths[row]);
        }
    }

    /** Lists the rows that the index lacks in {@link #missing}, and moves their hashes to the same places. */
    private int storeFound(int count, long[] out, int shift) {
        int left = 0;
        for (int i = 0; i < count; i++) {
            int row = wanted[i];
            int code = found[i];
            out[row + shift] = code;
            missing[left] = row;
            hashes[left] = hashes[i];
            left += code >>> 31;
        }
        return left;
    }

    private void countMissing(int count) {
        for (int i = 0; i < count; i++) {
            sketch.add(Hashing.of(hashes[i]));
        }
    }

    private void storeAdded(int count, long[] out, int shift) {
        for (int i = 0; i < count; i++) {
            out[missing[i] + shift] = hashes[i];
        }
    }

    private void remember(int[] known, int[] scanCodes, int count, long[] out, int shift) {
        for (int i = 0; i < count; i++) {
            known[scanCodes[wanted[i]]] = (int) out[wanted[i] + shift];
        }
    }
}
