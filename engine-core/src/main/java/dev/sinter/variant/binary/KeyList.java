package dev.sinter.variant.binary;

import dev.sinter.vector.Hashing;
import dev.sinter.vector.Value;
import java.util.Arrays;

/** The distinct keys of a variant that is being built, numbered as they come. They become its metadata. */
final class KeyList {
    private final Value memory;
    private byte[] text = {};
    private int[] starts = new int[16];

    /** Each key's slot, so that clearing takes as long as there are keys and not slots. */
    private int[] places = new int[16];

    /** A key's number plus one, or 0. */
    private int[] slots = new int[64];

    private int count;

    KeyList(Value memory) {
        this.memory = memory;
    }

    void clear() {
        while (count > 0) {
            slots[places[--count]] = 0;
        }
    }

    int idOf(byte[] key, int offset, int length) {
        int slot = slotOf(key, offset, length);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        if (count + 1 == starts.length) {
            starts = Arrays.copyOf(starts, memory.scratch(starts.length, 2L * starts.length, 2 * Integer.BYTES));
            places = Arrays.copyOf(places, starts.length);
        }
        text = memory.buffer((long) starts[count] + length);
        System.arraycopy(key, offset, text, starts[count], length);
        starts[count + 1] = starts[count] + length;
        places[count] = slot;
        slots[slot] = ++count;
        if (2 * count > slots.length) {
            rehash();
        }
        return count - 1;
    }

    private int slotOf(byte[] key, int offset, int length) {
        int mask = slots.length - 1;
        for (int slot = (int) Hashing.of(key, offset, length) & mask; ; slot = (slot + 1) & mask) {
            int id = slots[slot] - 1;
            if (id < 0 || Arrays.equals(text, starts[id], starts[id + 1], key, offset, offset + length)) {
                return slot;
            }
            memory.spend(1);
        }
    }

    private void rehash() {
        slots = new int[Integer.highestOneBit(memory.scratch(slots.length, 2L * slots.length, Integer.BYTES))];
        for (int id = 0; id < count; id++) {
            places[id] = slotOf(text, starts[id], starts[id + 1] - starts[id]);
            slots[places[id]] = id + 1;
        }
    }

    int compare(int left, int right) {
        return Variant.compareKeys(text, starts[left], starts[left + 1], text, starts[right], starts[right + 1]);
    }

    Value key(int id, Value out) {
        return out.setBytes(text, starts[id], starts[id + 1] - starts[id]);
    }

    long metadataBytes() {
        return 1 + (count + 2L) * width() + starts[count];
    }

    /** Writes the metadata at the start of an array. */
    void write(byte[] out) {
        int width = width();
        out[0] = (byte) (Headers.VERSION | (width - 1) << 6);
        int at = Headers.put(out, 1, count, width);
        for (int id = 0; id <= count; id++) {
            at = Headers.put(out, at, starts[id], width);
        }
        System.arraycopy(text, 0, out, at, starts[count]);
    }

    private int width() {
        return Headers.widthOf(Math.max(count, starts[count]));
    }
}
