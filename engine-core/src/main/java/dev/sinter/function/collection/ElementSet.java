package dev.sinter.function.collection;

import dev.sinter.types.AtomicType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.Value;
import java.util.Arrays;

/** A hash set of positions in one vector, in which NULL is a value like any other. One is reused for all rows. */
final class ElementSet {
    private static final int EMPTY = -1;

    private ColumnVector members = ColumnVector.of(AtomicType.NULL, 0);
    private int[] slots = {};
    private int mask;
    private final Value caller;

    private ElementSet(Value caller) {
        this.caller = caller;
    }

    /** One of the two sets that a call site keeps, emptied for up to so many positions of a vector. */
    static ElementSet of(Value holder, int which, ColumnVector members, long capacity) {
        if (!(holder.state instanceof ElementSet[])) {
            holder.state = new ElementSet[] {new ElementSet(holder), new ElementSet(holder)};
        }
        ElementSet set = ((ElementSet[]) holder.state)[which];
        long size = Long.highestOneBit(capacity + 1) * 4;
        if (size > set.slots.length) {
            set.slots = new int[holder.scratch(set.slots.length, size, Integer.BYTES)];
        }
        Arrays.fill(set.slots, 0, (int) size, EMPTY);
        set.mask = (int) size - 1;
        set.members = members;
        return set;
    }

    /** The call site's first set, filled with the elements of an array. */
    static ElementSet ofArray(Value holder, ColumnVector arrays, int row) {
        ColumnVector elements = Elements.of(arrays);
        ElementSet set = of(holder, 0, elements, Elements.count(arrays, row));
        for (int i = Elements.start(arrays, row); i < Elements.end(arrays, row); i++) {
            set.slots[set.slotOf(elements, i)] = i;
        }
        return set;
    }

    /** The position of the member that equals a value, or a negative number. */
    int find(ColumnVector vector, int position) {
        return slots[slotOf(vector, position)];
    }

    /** Appends a value to the members' vector, unless it is in the set. */
    void appendIfAbsent(ColumnVector vector, int position) {
        int slot = slotOf(vector, position);
        if (slots[slot] == EMPTY) {
            slots[slot] = members.size;
            members.appendRange(vector, position, 1);
        }
    }

    private int slotOf(ColumnVector vector, int position) {
        caller.spend(16);
        boolean isNull = vector.isNull(position);
        int slot = (int) (isNull ? Hashing.NULL : vector.hash(position)) & mask;
        for (int member = slots[slot]; member != EMPTY; member = slots[slot]) {
            if (members.isNull(member) ? isNull : !isNull && vector.compare(position, members, member) == 0) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
