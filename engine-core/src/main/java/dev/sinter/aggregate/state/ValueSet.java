package dev.sinter.aggregate.state;

import dev.sinter.types.DataType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.Arrays;

/** Distinct values, numbered in the order of their arrival. NULL is a value like any other. */
final class ValueSet {
    /** Among so few, a string is found sooner than it is copied and hashed. */
    private static final int FEW_STRINGS = 8;

    final ColumnVector values;

    /** A value's number plus one, or 0 where free. */
    private int[] slots = new int[4];

    /** Holds the value that is being looked up. */
    private final ColumnVector probe;

    ValueSet(DataType type) {
        values = ColumnVector.of(type, 2);
        values.growBy(ValueLimits.COLLECTED);
        probe = ColumnVector.of(type, 1);
    }

    /** The number of a value, which is added if it is new. */
    int add(Value value) {
        if (!value.isNull && values instanceof BytesVector strings && strings.size <= FEW_STRINGS) {
            for (int number = 0; number < strings.size; number++) {
                int start = strings.starts[number];
                if (Ordering.equal(
                                strings.data, start, strings.lengths[number], value.bytes, value.offset, value.length)
                        && !strings.isNull(number)) {
                    return number;
                }
            }
        }
        probe.clear();
        probe.append(value);
        return add(probe, 0);
    }

    int add(ColumnVector source, int row) {
        int slot = home(source, row);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            if (equal(slots[slot] - 1, source, row)) {
                return slots[slot] - 1;
            }
        }
        values.appendRange(source, row, 1);
        slots[slot] = values.size;
        if (values.size > slots.length / 2) {
            grow();
        }
        return values.size - 1;
    }

    void clear() {
        values.clear();
        Arrays.fill(slots, 0);
    }

    long retainedBytes() {
        return 2L * Lists.OVERHEAD
                + probe.retainedBytes()
                + Lists.counted(values.retainedBytes() + 4L * slots.length, values.size);
    }

    private boolean equal(int number, ColumnVector source, int row) {
        if (values.isNull(number) || source.isNull(row)) {
            return values.isNull(number) && source.isNull(row);
        }
        return values.compare(number, source, row) == 0;
    }

    private int home(ColumnVector source, int row) {
        return (int) (source.isNull(row) ? Hashing.NULL : source.hash(row)) & (slots.length - 1);
    }

    private void grow() {
        slots = new int[ColumnVector.grown(0, 2L * slots.length)];
        for (int number = 0; number < values.size; number++) {
            int slot = home(values, number);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = number + 1;
        }
    }
}
