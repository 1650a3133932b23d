package dev.sinter.vector.dictionary;

import dev.sinter.memory.HeapSizes;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.ShortBytes;
import dev.sinter.vector.ValueLimits;
import org.jspecify.annotations.Nullable;

/**
 * The distinct strings of a column, at least one, numbered from 0. Its entries never change, and it is equal only to
 * itself. A dictionary that extends it may put further entries in the free end of its arrays.
 */
public final class Dictionary {
    /** Stands for the dictionary of a column that has none. No scan is given it. */
    public static final Dictionary EMPTY =
            new Dictionary(new byte[0], new int[1], 0, 0, new int[4], new Extent(0, 0), null);

    /** A dictionary that grows gets one part in so many to spare, so that small inserts seldom copy it. */
    private static final int SPARE_SHARE = 8;

    /** The entries end to end. */
    public final byte[] data;

    /** Where each entry starts, and then where the last one ends. */
    public final int[] offsets;

    private final int size;
    private final int longestEntry;

    /** A hash table of each code plus one, with 0 where free. It has the codes of later dictionaries too. */
    private final int[] slots;

    private final Extent extent;

    /** Each code's position in sort order; until it is asked for, those of a dictionary that this one extends, if any. */
    private volatile int @Nullable [] ranks;

    /** The latest dictionary in some arrays, which alone may be extended in place. It is the lock for that, too. */
    private static final class Extent {
        int size;
        int longestEntry;

        Extent(int size, int longestEntry) {
            this.size = size;
            this.longestEntry = longestEntry;
        }
    }

    private Dictionary(
            byte[] data,
            int[] offsets,
            int size,
            int longestEntry,
            int[] slots,
            Extent extent,
            int @Nullable [] earlierRanks) {
        this.data = data;
        this.offsets = offsets;
        this.size = size;
        this.longestEntry = longestEntry;
        this.slots = slots;
        this.extent = extent;
        this.ranks = earlierRanks;
    }

    /** These entries, followed by all that have been put in the same arrays since. */
    public Dictionary latest() {
        synchronized (extent) {
            return extent.size == size
                    ? this
                    : new Dictionary(data, offsets, extent.size, extent.longestEntry, slots, extent, ranks);
        }
    }

    /** Whether the arrays are long enough for more entries. */
    public boolean hasRoomFor(DictionaryBuilder added) {
        return size + added.size() < offsets.length && (long) textBytes() + added.textBytes() <= data.length;
    }

    private void index(int firstCode) {
        for (int code = firstCode; code < size; code++) {
            int slot = firstSlot(data, offsets[code], length(code));
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = code + 1;
        }
    }

    /** These entries, followed by some that it lacks. */
    public Dictionary extendedBy(DictionaryBuilder added) {
        if (added.size() == 0) {
            return this;
        }
        int count = size + added.size();
        int longest = Math.max(longestEntry, added.longestEntry());
        long bytes = (long) textBytes() + added.textBytes();
        if (hasRoomFor(added)) {
            synchronized (extent) {
                if (extent.size == size) {
                    copy(added, data, offsets);
                    Dictionary extended = new Dictionary(data, offsets, count, longest, slots, extent, ranks);
                    extended.index(size);
                    extent.size = count;
                    extent.longestEntry = longest;
                    return extended;
                }
            }
        }
        int length = ColumnVector.grown(0, bytes);
        int spareBytes = (int) Math.min(textBytes() / SPARE_SHARE, Math.max(0, ValueLimits.VALUE_BYTES - bytes));
        byte[] allData = new byte[length + spareBytes];
        int[] allOffsets = new int[count + 1 + size / SPARE_SHARE];
        System.arraycopy(data, 0, allData, 0, textBytes());
        System.arraycopy(offsets, 0, allOffsets, 0, size + 1);
        copy(added, allData, allOffsets);
        int[] kept = size == 0 ? added.slots() : copyOfSlots(allOffsets.length);
        int[] allSlots = kept != null ? kept : new int[Integer.highestOneBit(allOffsets.length) * 4];
        Dictionary extended =
                new Dictionary(allData, allOffsets, count, longest, allSlots, new Extent(count, longest), ranks);
        if (size > 0) {
            extended.index(kept != null ? size : 0);
        }
        return extended;
    }

    /** Null if they would get too full, or hold the codes of a later dictionary. A copy spares a cache miss for each entry. */
    private int @Nullable [] copyOfSlots(int mostEntries) {
        synchronized (extent) {
            return extent.size == size && 8L * mostEntries <= 5L * slots.length ? slots.clone() : null;
        }
    }

    private void copy(DictionaryBuilder added, byte[] allData, int[] allOffsets) {
        System.arraycopy(added.data(), 0, allData, textBytes(), added.textBytes());
        for (int code = 1; code <= added.size(); code++) {
            allOffsets[size + code] = textBytes() + added.offsets()[code];
        }
    }

    /** Whether the two hold their entries in the same memory. */
    public boolean sharesArraysWith(Dictionary other) {
        return extent.equals(other.extent);
    }

    public int textBytes() {
        return offsets[size];
    }

    /** Makes a dictionary of strings that are computed. */
    public static final class Interner {
        private final DictionaryBuilder entries = new DictionaryBuilder();

        /** A string's code; a new one takes the next. */
        public int codeOf(byte[] bytes, int offset, int length) {
            return entries.add(bytes, offset, length);
        }

        public Dictionary toDictionary() {
            return EMPTY.extendedBy(entries);
        }
    }

    public int size() {
        return size;
    }

    /** A string's code, or -1 if it is absent. */
    public int find(byte[] bytes, int offset, int length) {
        for (int slot = firstSlot(bytes, offset, length); slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int code = slots[slot] - 1;
            if (code < size && Ordering.equal(bytes, offset, length, data, offsets[code], length(code))) {
                return code;
            }
        }
        return -1;
    }

    /** Each code's position in sort order. The array is shared, and must not be changed. */
    public synchronized int[] ranks() {
        int[] known = ranks;
        if (known == null || known.length < size) {
            known = EntrySorter.ranks(this, known == null ? new int[0] : known);
            ranks = known;
        }
        return known;
    }

    /** The ranks are included, since any query may ask for them. */
    public long retainedBytes() {
        return HeapSizes.ofArray(data.length)
                + 2 * HeapSizes.ofArray(4L * offsets.length)
                + HeapSizes.ofArray(4L * slots.length);
    }

    int longestEntry() {
        return longestEntry;
    }

    public int length(int code) {
        return offsets[code + 1] - offsets[code];
    }

    private int firstSlot(byte[] bytes, int offset, int length) {
        return EntryIndex.home(ShortBytes.hash(bytes, offset, length), slots.length);
    }
}
