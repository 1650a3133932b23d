package dev.sinter.runtime.join;

import dev.sinter.vector.ColumnVector;

/**
 * The hash table of a {@link JoinIndex}: open addressing, in parts that no two threads share while they are filled.
 *
 * <p>A look-up costs its cache misses, so a slot takes only four bytes. Its low bits are the id of a row plus one, and the
 * others a few bits of that row's hash, which spare nearly all vain looks at the packed key in the row itself.
 */
final class HashedSlots {
    private final KeyColumn packedKeys;
    private final int[][] tables;
    private final int partMask;
    private final int idMask;

    /** The number of parts is a power of two, up to 8. */
    HashedSlots(KeyColumn packedKeys, int parts) {
        this.packedKeys = packedKeys;
        tables = new int[parts][];
        partMask = parts - 1;
        idMask = -1 >>> Integer.numberOfLeadingZeros(packedKeys.ids());
    }

    /** The bytes of a table for so many rows, which fill a quarter to a half of it. */
    static long bytesFor(long rows) {
        return 16 * Long.highestOneBit(rows + 1);
    }

    void allocate(int part, long rows) {
        tables[part] = new int[ColumnVector.grown(0, bytesFor(rows) / Integer.BYTES)];
    }

    int partOf(long packedKey) {
        return (int) (hash(packedKey) >>> 61) & partMask;
    }

    /** The id of the first row with a packed key, or -1. */
    int first(long packedKey) {
        int[] table = tables[partOf(packedKey)];
        return idIn(table[slotOf(table, packedKey)]);
    }

    /** Makes a row the first with its packed key, and returns the one that was, or -1. */
    int put(int part, long packedKey, int id) {
        int[] table = tables[part];
        int slot = slotOf(table, packedKey);
        int before = idIn(table[slot]);
        table[slot] = tagOf(packedKey) | (id + 1);
        return before;
    }

    /** As {@link JoinIndex#firstOfEach}. The loops that miss the cache have no branch that could go either way. */
    void firstOfEach(long[] keys, int count, int[] ids, boolean exact) {
        fetch(keys, count, ids);
        matchTags(keys, count, ids);
        if (exact) {
            checkKeys(keys, count, ids);
        }
    }

    private void fetch(long[] keys, int count, int[] entries) {
        for (int i = 0; i < count; i++) {
            int[] table = tables[partOf(keys[i])];
            entries[i] = table[home(keys[i]) & (table.length - 1)];
        }
    }

    private void matchTags(long[] keys, int count, int[] entries) {
        for (int i = 0; i < count; i++) {
            int entry = entries[i];
            int tag = tagOf(keys[i]);
            for (int slot = home(keys[i]) + 1; (entry & ~idMask) != tag && entry != 0; slot++) {
                int[] table = tables[partOf(keys[i])];
                entry = table[slot & (table.length - 1)];
            }
            entries[i] = idIn(entry);
        }
    }

    private void checkKeys(long[] keys, int count, int[] ids) {
        for (int i = 0; i < count; i++) {
            int present = ~ids[i] >> 31;
            if (((packedKeys.at(ids[i] & present) ^ keys[i]) & present) != 0) {
                ids[i] = first(keys[i]);
            }
        }
    }

    /** Where a packed key is, or the free place where it would go. */
    private int slotOf(int[] table, long packedKey) {
        int tag = tagOf(packedKey);
        for (int slot = home(packedKey); ; slot++) {
            int entry = table[slot & (table.length - 1)];
            if (entry == 0 || ((entry & ~idMask) == tag && packedKeys.at(idIn(entry)) == packedKey)) {
                return slot & (table.length - 1);
            }
        }
    }

    private int idIn(int entry) {
        return (entry & idMask) - 1;
    }

    private int tagOf(long packedKey) {
        return (int) hash(packedKey) & ~idMask;
    }

    private static int home(long packedKey) {
        return (int) (hash(packedKey) >>> 31);
    }

    private static long hash(long packedKey) {
        return (packedKey ^ (packedKey >>> 32)) * 0x9E3779B97F4A7C15L;
    }
}
