package dev.sinter.function.collection;

import dev.sinter.SinterException;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.Arrays;

/** The rules for the keys of a new map: none is NULL, no two are equal, and zero has no sign. */
public final class MapKeys {
    /** Up to this many keys, comparing all pairs is cheaper than hashing. */
    private static final int FEW = 8;

    private int[] slots = {};

    /** The type of a new map, if its keys can be compared. */
    public static MapType typeOf(DataType key, DataType value) {
        if (key.holdsMap()) {
            throw new SinterException(
                    "42K09", "The key of a map cannot be of type " + key.sql() + ", which holds a map");
        }
        return new MapType(key, value);
    }

    /** Checks the entries appended to an empty vector, and points a holder at their map. Uses the holder's state. */
    public static void finish(MapVector map, Value out) {
        if (!(out.state instanceof MapKeys)) {
            out.state = new MapKeys();
        }
        ((MapKeys) out.state).check(map.keys);
        map.appendMap(0);
        out.setNested(map, 0);
    }

    /** Checks all the keys in a vector as those of one map. */
    public void check(ColumnVector keys) {
        for (int i = 0; i < keys.size; i++) {
            if (keys.isNull(i)) {
                throw new SinterException("2200E", "The key of a map cannot be NULL");
            }
            if (keys instanceof DoubleVector doubles) {
                doubles.values[i] += 0.0;
            } else if (keys instanceof FloatVector floats) {
                floats.values[i] += 0.0f;
            }
        }
        if (keys.size > FEW) {
            checkByHash(keys);
            return;
        }
        for (int i = 1; i < keys.size; i++) {
            for (int earlier = 0; earlier < i; earlier++) {
                requireDifferent(keys, i, earlier);
            }
        }
    }

    private void checkByHash(ColumnVector keys) {
        int size = ColumnVector.grown(0, 4L * Integer.highestOneBit(keys.size));
        if (slots.length < size) {
            slots = new int[size];
        }
        Arrays.fill(slots, 0, size, -1);
        for (int i = 0; i < keys.size; i++) {
            int slot = (int) keys.hash(i) & (size - 1);
            for (; slots[slot] >= 0; slot = (slot + 1) & (size - 1)) {
                requireDifferent(keys, i, slots[slot]);
            }
            slots[slot] = i;
        }
    }

    private static void requireDifferent(ColumnVector keys, int row, int other) {
        if (keys.compare(row, keys, other) == 0) {
            String key = ValueText.of(keys.read(row, new Value()), keys.type, ZoneId.of("UTC"));
            throw new SinterException("23505", "A map cannot have the key " + key + " twice");
        }
    }
}
