package dev.sinter.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The constants of an IN list in a hash set, with one lookup for each layout. Immutable. */
public final class LiteralSet implements BytesPredicate {
    private final ColumnVector members;
    private final long[] hashes;
    /** A member's position plus one, or 0 where free. */
    private final int[] slots;

    private final boolean hasNull;

    /** {@code members} are distinct, and none is NULL. */
    public LiteralSet(ColumnVector members, boolean hasNull) {
        this.members = members;
        this.hasNull = hasNull;
        hashes = new long[members.size];
        slots = new int[Integer.highestOneBit(members.size + 1) * 8];
        for (int i = 0; i < members.size; i++) {
            hashes[i] = members.hash(i);
            int slot = first(hashes[i]);
            while (slots[slot] != 0) {
                slot = next(slot);
            }
            slots[slot] = i + 1;
        }
    }

    /** Whether the list holds a NULL, which turns every miss into NULL. */
    public boolean hasNull() {
        return hasNull;
    }

    /** The members of a set whose layout is an integer, in a new array. */
    public long[] integers() {
        long[] integers = new long[members.size];
        Value member = new Value();
        for (int i = 0; i < integers.length; i++) {
            integers[i] = members.read(i, member).low;
        }
        return integers;
    }

    public boolean contains(Value value) {
        return switch (members.type.layout()) {
            case BOOLEAN, INT, LONG -> test(value.low);
            case FLOAT, DOUBLE -> test(value.real);
            case WIDE -> test(value.high, value.low);
            case BYTES -> test(value.bytes, value.offset, value.length);
            case NESTED -> test(value.vector, value.position);
        };
    }

    public boolean test(boolean value) {
        return test(value ? 1L : 0L);
    }

    /** The hash of one long is one-to-one, so it needs no check of the member. */
    public boolean test(long value) {
        long hash = Hashing.of(value);
        return find(hash, first(hash)) >= 0;
    }

    public boolean test(double value) {
        return test(Ordering.sortableBits(value));
    }

    public boolean test(long high, long low) {
        long hash = Hashing.of(high, low);
        WideVector wides = (WideVector) members;
        for (int slot = find(hash, first(hash)); slot >= 0; slot = find(hash, next(slot))) {
            if (wides.highs[slots[slot] - 1] == high && wides.lows[slots[slot] - 1] == low) {
                return true;
            }
        }
        return false;
    }

    @Override
    public @Nullable List<byte[]> candidates(int most) {
        if (members.size > most) {
            return null;
        }
        BytesVector strings = (BytesVector) members;
        List<byte[]> all = new ArrayList<>();
        for (int i = 0; i < strings.size; i++) {
            all.add(Arrays.copyOfRange(strings.data, strings.starts[i], strings.starts[i] + strings.lengths[i]));
        }
        return all;
    }

    @Override
    public boolean mayPassWithin(ByteRange range) {
        BytesVector strings = (BytesVector) members;
        for (int i = 0; i < strings.size; i++) {
            if (range.mayHold(strings.data, strings.starts[i], strings.lengths[i])) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean test(byte[] bytes, int offset, int length) {
        long hash = Hashing.of(bytes, offset, length);
        BytesVector strings = (BytesVector) members;
        for (int slot = find(hash, first(hash)); slot >= 0; slot = find(hash, next(slot))) {
            int member = slots[slot] - 1;
            if (Ordering.equal(bytes, offset, length, strings.data, strings.starts[member], strings.lengths[member])) {
                return true;
            }
        }
        return false;
    }

    public boolean test(ColumnVector vector, int position) {
        long hash = vector.hash(position);
        for (int slot = find(hash, first(hash)); slot >= 0; slot = find(hash, next(slot))) {
            if (members.compare(slots[slot] - 1, vector, position) == 0) {
                return true;
            }
        }
        return false;
    }

    /** The first slot from {@code from} on whose member has this hash, or -1. */
    private int find(long hash, int from) {
        for (int slot = from; slots[slot] != 0; slot = next(slot)) {
            if (hashes[slots[slot] - 1] == hash) {
                return slot;
            }
        }
        return -1;
    }

    private int first(long hash) {
        return (int) hash & (slots.length - 1);
    }

    private int next(int slot) {
        return (slot + 1) & (slots.length - 1);
    }
}
