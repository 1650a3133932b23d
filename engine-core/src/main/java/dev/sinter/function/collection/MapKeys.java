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

    private final Value part = new Value();
    private int[] slots = {};

    /** For the first entry with a key, the last one with it. For any other entry, -1. */
    private int[] winners = {};

    /** The type of a new map, if its keys can be compared. */
    public static MapType typeOf(DataType key, DataType value) {
        if (key.holdsMap() || key.holdsVariant()) {
            throw new SinterException(
                            "42K09",
                            "The key of a map cannot be of type " + key.sql() + ", which holds a map or a variant")
                    .named("DATATYPE_MISMATCH.INVALID_MAP_KEY_TYPE");
        }
        return new MapType(key, value);
    }

    /** Checks the entries appended to an empty vector, and points a holder at their map. Uses the holder's state. */
    public static void finish(MapVector map, boolean lastWins, Value out) {
        if (!(out.state instanceof MapKeys)) {
            out.state = new MapKeys();
        }
        ((MapKeys) out.state).close(map, lastWins);
        out.setNested(map, 0);
    }

    /**
     * Makes one map of the entries appended to an empty vector. With {@code lastWins} a repeated key is no error: it
     * stays in its first place, with its last value.
     */
    void close(MapVector map, boolean lastWins) {
        int count = map.keys.size;
        normalize(map.keys);
        int repeated = findRepeats(map.keys);
        if (repeated < 0) {
            map.appendMap(0);
            return;
        }
        if (!lastWins) {
            String key = ValueText.of(map.keys.read(repeated, part), map.keys.type, ZoneId.of("UTC"));
            throw new SinterException("23505", "A map cannot have the key " + key + " twice")
                    .named("DUPLICATED_MAP_KEY", "key", String.valueOf(key));
        }
        // The entries that stay are appended again, and the map is just those.
        for (int i = 0; i < count; i++) {
            if (winners[i] >= 0) {
                map.keys.append(map.keys.read(i, part));
                map.values.append(map.values.read(winners[i], part));
            }
        }
        map.appendMap(count);
    }

    private static void normalize(ColumnVector keys) {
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
    }

    /** Fills {@link #winners}, and returns the first entry that repeats a key, or -1. */
    private int findRepeats(ColumnVector keys) {
        if (winners.length < keys.size) {
            winners = new int[ColumnVector.grown(winners.length, keys.size)];
        }
        int size = keys.size > FEW ? ColumnVector.grown(0, 4L * Integer.highestOneBit(keys.size)) : 0;
        if (slots.length < size) {
            slots = new int[size];
        }
        Arrays.fill(slots, 0, size, -1);
        int repeated = -1;
        for (int i = 0; i < keys.size; i++) {
            int first = size == 0 ? firstByComparing(keys, i) : firstByHash(keys, i, size - 1);
            winners[i] = -1;
            winners[first] = i;
            repeated = repeated < 0 && first != i ? i : repeated;
        }
        return repeated;
    }

    private static int firstByComparing(ColumnVector keys, int row) {
        int first = 0;
        while (first < row && keys.compare(row, keys, first) != 0) {
            first++;
        }
        return first;
    }

    private int firstByHash(ColumnVector keys, int row, int mask) {
        int slot = (int) keys.hash(row) & mask;
        for (; slots[slot] >= 0; slot = (slot + 1) & mask) {
            if (keys.compare(row, keys, slots[slot]) == 0) {
                return slots[slot];
            }
        }
        slots[slot] = row;
        return row;
    }
}
