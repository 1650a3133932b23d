package dev.sinter.storage;

import dev.sinter.memory.HeapSizes;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ValueLimits;
import dev.sinter.vector.dictionary.Dictionary;
import dev.sinter.vector.dictionary.DictionaryBuilder;
import dev.sinter.vector.dictionary.EntryIndex;

/**
 * The dictionary in which all workers of one write code a column, so that there are none to merge afterwards. A worker
 * looks its strings up without a lock, and takes the lock once for each batch, to add those that it has not found.
 *
 * <p>Coding stops once the strings prove not to repeat. That is a guess from the rows so far, which {@link
 * DictionaryMerge} corrects when the whole column is known.
 */
final class SharedDictionary {
    /** The number of strings between looks at how many were new. */
    private static final int STRETCH = 8192;

    /** Strings that seem to be drawn from more values than this are coded only while they do repeat. */
    private static final long MANY_VALUES = 1 << 20;

    private static final int MAX_BYTES = Math.min(256 << 20, ValueLimits.VALUE_BYTES);

    /** A dictionary beyond this size is counted with room for its arrays to double. */
    private static final long LARGE_BYTES = 4 << 20;

    final DictionaryBuilder entries = new DictionaryBuilder();

    private final MemoryBudget.Reservation memory;
    private volatile EntryIndex index = entries.index();
    private volatile boolean coding = true;
    private boolean decided;
    private long codedStrings;
    private long stringsAtLastLook;
    private int entriesAtLastLook;

    SharedDictionary(MemoryBudget.Reservation memory) {
        this.memory = memory;
    }

    /** The strings that a change has coded, with the same codes. They count as repeating only if {@code mayRepeat}. */
    static SharedDictionary of(ColumnValues values, boolean mayRepeat, MemoryBudget.Reservation memory) {
        Dictionary known = values.dictionary();
        SharedDictionary copy = new SharedDictionary(memory);
        memory.grow(known.retainedBytes());
        for (int code = 0; code < known.size(); code++) {
            copy.entries.add(known.data, known.offsets[code], known.length(code));
        }
        copy.index = copy.entries.index();
        copy.codedStrings = mayRepeat ? values.count() : 0;
        return copy;
    }

    /** The entries so far. */
    EntryIndex index() {
        return index;
    }

    boolean isCoding() {
        return coding;
    }

    /** It takes no strings, since they are known not to repeat. */
    void codeNone() {
        coding = false;
    }

    /** From now on it takes all strings, whether or not they repeat. */
    synchronized void codeAll() {
        decided = true;
        coding = true;
    }

    /** Whether the strings that were coded occur twice each, on average. */
    synchronized boolean repeats() {
        return 2L * entries.size() <= codedStrings;
    }

    /**
     * Gives codes to some rows of a batch, unless coding has stopped, and says whether it has done so.
     *
     * @param hashes for each of {@code rows} its hash, which is replaced by its code
     * @param batchStrings the number of the batch's strings, including those that were found in the index
     */
    synchronized boolean add(BytesVector strings, int[] rows, long[] hashes, int count, int batchStrings) {
        if (!coding) {
            return false;
        }
        if (count > 0) {
            entries.addAll(strings, rows, hashes, count);
            index = entries.index();
            long held = HeapSizes.ofArray(entries.retainedBytes());
            memory.resize(held + 2 * Math.max(0, held - LARGE_BYTES));
        }
        codedStrings += batchStrings;
        coding = decided || !stoppedRepeating();
        return true;
    }

    synchronized void releaseMemory() {
        memory.release();
    }

    /** Long strings fill a dictionary before the first look, so one that has had no repeat at all ends early. */
    private boolean stoppedRepeating() {
        if (entries.textBytes() > MAX_BYTES
                || (entries.textBytes() > MAX_BYTES / 8 && entries.size() == codedStrings)) {
            return true;
        }
        long strings = codedStrings - stringsAtLastLook;
        if (strings < STRETCH) {
            return false;
        }
        long known = ((long) entries.size() + entriesAtLastLook) / 2;
        long repeated = strings - (entries.size() - entriesAtLastLook);
        stringsAtLastLook = codedStrings;
        entriesAtLastLook = entries.size();
        // If 4,000 entries have served one string in a hundred, there are about 400,000 values in all.
        boolean manyValues = known * strings > repeated * MANY_VALUES;
        return manyValues && (10 * repeated < strings || !repeats());
    }
}
