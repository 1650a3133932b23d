package dev.sinter.serde.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Appends JSON values to vectors, for one worker. The values of other keys are checked for their syntax only. A value that
 * does not fit its type is NULL, unless the policy throws.
 */
public final class JsonDecoder {
    /** How values are read, and what a fault leads to. The defaults are Spark's. A path is such as {@code a.b[].c}. */
    public interface Policy {
        /** The reader for a type that is not nested. */
        JsonScalars.Reader reader(DataType type, String path);

        /** Reads the keys of a map, giving null for one that does not fit. Throws if none can. */
        Function<Value, @Nullable Value> keyParser(DataType type);

        /** Whether the value or key at the parser, which does not fit its type, makes the record malformed. */
        default boolean isMalformed(JsonParser parser, DataType type, String path) throws IOException {
            return true;
        }

        /** Whether a value that does not fit makes NULL of the arrays and maps around it, up to the nearest struct. */
        default boolean spoilsCollections() {
            return true;
        }

        /** Whether a key may repeat in a map. */
        default boolean allowsRepeatedKeys() {
            return true;
        }

        /** Whether a key may repeat in a struct. Its last value counts either way. */
        default boolean allowsRepeatedFields() {
            return true;
        }

        /** Whether a key stands for the last of several fields of its name, rather than the first. */
        default boolean fillsLastOfSameName() {
            return true;
        }

        /** Called at a key that repeats where none may, which makes the record malformed. */
        default void repeated(JsonParser parser) throws IOException {}

        /**
         * Whether the key at the parser stands for a field whose name differs from it only in case.
         *
         * @param path the field's, or null if it is not wanted
         */
        default boolean matchesInOtherCase(JsonParser parser, @Nullable String path) throws IOException {
            return false;
        }

        /** Called whenever many values have been appended. */
        default void poll() {}
    }

    /** Consumes the value at the parser, which is not null, and appends it if it fits. */
    private interface Part {
        boolean append(JsonParser parser) throws IOException;
    }

    /** Absent keys take memory but no input, so the values that are appended are counted too. */
    private static final int VALUES_PER_POLL = 16 << 10;

    private final Policy policy;
    private final Part root;
    private boolean fits;
    private int values;

    /**
     * Decodes objects as rows.
     *
     * @param fields all columns, which decide what a key stands for
     * @param targets a vector for each column that is wanted, and otherwise null
     */
    public JsonDecoder(List<Field> fields, @Nullable ColumnVector[] targets, Policy policy) {
        this.policy = policy;
        root = new Members(fields, targets, "");
    }

    /** Decodes values of a vector's type. */
    public JsonDecoder(ColumnVector target, Policy policy) {
        this.policy = policy;
        root = part(target, "");
    }

    /** Consumes the value at the parser and appends it, or returns false if it does not fit as a whole. */
    public boolean append(JsonParser parser) throws IOException {
        fits = true;
        return root.append(parser);
    }

    /** Whether all the parts of the last value fitted. */
    public boolean allFitted() {
        return fits;
    }

    private Slot slot(ColumnVector vector, String path) {
        return new Slot(vector, path, part(vector, path), width(vector));
    }

    /** How many vectors get a value when this gets a NULL. */
    static int width(ColumnVector vector) {
        int width = 1;
        for (int i = 0; vector instanceof StructVector struct && i < struct.fields.length; i++) {
            width += width(struct.fields[i]);
        }
        return width;
    }

    private Part part(ColumnVector vector, String path) {
        if (vector instanceof StructVector struct) {
            Members members = new Members(((StructType) struct.type).fieldList(), struct.fields, path + ".");
            return parser -> {
                boolean isObject = members.append(parser);
                if (isObject) {
                    struct.appendStruct();
                }
                return isObject;
            };
        }
        if (vector instanceof ArrayVector array) {
            Slot element = slot(array.elements, path + "[]");
            return parser -> {
                if (parser.currentToken() != JsonToken.START_ARRAY) {
                    return false;
                }
                int start = array.elements.size;
                boolean whole = true;
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    whole &= append(element, parser);
                }
                if (whole) {
                    array.appendArray(start);
                }
                return whole;
            };
        }
        if (vector instanceof MapVector map) {
            return entries(map, path);
        }
        JsonScalars.Reader reader = policy.reader(vector.type, path);
        return parser -> {
            Value value = reader.read(parser);
            if (value != null) {
                vector.append(value);
            }
            return value != null;
        };
    }

    private Part entries(MapVector map, String path) {
        Function<Value, @Nullable Value> keys = policy.keyParser(map.keys.type);
        Slot entry = slot(map.values, path + "[]");
        Value text = new Value();
        return parser -> {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                return false;
            }
            int start = map.keys.size;
            boolean whole = true;
            Set<Object> seen = policy.allowsRepeatedKeys() ? null : new HashSet<>();
            while (parser.nextFieldName() != null) {
                Value key = keys.apply(JsonStrings.utf8(parser, text));
                if (key == null) {
                    fits &= !policy.isMalformed(parser, map.keys.type, path);
                } else if (seen != null && !seen.add(identity(key, map.keys.type))) {
                    reject(parser);
                } else {
                    map.keys.append(key);
                    parser.nextToken();
                    whole &= append(entry, parser);
                    continue;
                }
                parser.nextToken();
                parser.skipChildren();
            }
            if (whole) {
                map.appendMap(start);
            }
            return whole;
        };
    }

    /** Keys that are spelled differently, such as 1 and 01, may be equal. */
    private static Object identity(Value key, DataType type) {
        return switch (type.layout()) {
            case BYTES -> key.string();
            case FLOAT, DOUBLE -> key.real;
            case WIDE -> List.of(key.high, key.low);
            default -> key.low;
        };
    }

    /** Appends the value at the parser, or else NULL, and says whether the collection around it is still whole. */
    private boolean append(Slot slot, JsonParser parser) throws IOException {
        count(slot.width);
        if (parser.currentToken() == JsonToken.VALUE_NULL && slot.vector.type != AtomicType.VARIANT) {
            slot.vector.appendNull();
        } else if (!slot.part.append(parser)) {
            fits &= !policy.isMalformed(parser, slot.vector.type, slot.path);
            parser.skipChildren();
            slot.vector.appendNull();
            return !policy.spoilsCollections();
        }
        return true;
    }

    private void count(int appended) {
        values += appended;
        if (values >= VALUES_PER_POLL) {
            values = 0;
            policy.poll();
        }
    }

    /** Takes back the last value of a vector. */
    private static void retract(ColumnVector vector) {
        vector.size--;
        if (vector.nulls != null) {
            vector.nulls[vector.size] = false;
        }
        for (int i = 0; vector instanceof StructVector struct && i < struct.fields.length; i++) {
            retract(struct.fields[i]);
        }
    }

    private void reject(JsonParser atRepeatedKey) throws IOException {
        policy.repeated(atRepeatedKey);
        fits = false;
    }

    /** Where the values of one field go. */
    private record Slot(ColumnVector vector, String path, Part part, int width) {}

    /** Reads the members of objects. */
    private final class Members implements Part {
        private static final int GUESSES = 256;
        private static final int ABSENT = FieldNames.ABSENT;

        private final FieldNames names;
        private final @Nullable Slot[] slots;
        private final int[] wanted;
        private final long[] seenIn;

        /** The keys of the last object in their order, and their fields: the next object most likely has the same. */
        private String[] lastKeys = {};

        private int[] lastFields = {};
        private long objects;

        Members(List<Field> fields, @Nullable ColumnVector[] targets, String prefix) {
            names = new FieldNames(fields, policy.fillsLastOfSameName());
            slots = new Slot[fields.size()];
            seenIn = new long[slots.length];
            int[] found = new int[slots.length];
            int count = 0;
            for (int i = 0; i < slots.length; i++) {
                ColumnVector target = targets[i];
                if (target != null) {
                    slots[i] = slot(target, prefix + fields.get(i).name());
                    found[count++] = i;
                }
            }
            wanted = Arrays.copyOf(found, count);
        }

        @Override
        public boolean append(JsonParser parser) throws IOException {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                return false;
            }
            objects++;
            int position = 0;
            for (String key; (key = parser.nextFieldName()) != null; position = (position + 1) % GUESSES) {
                if (position == lastKeys.length) {
                    lastKeys = Arrays.copyOf(lastKeys, Math.max(4, 2 * position));
                    lastFields = Arrays.copyOf(lastFields, lastKeys.length);
                }
                if (!key.equals(lastKeys[position])) {
                    lastKeys[position] = key;
                    lastFields[position] = find(key, parser);
                }
                int field = lastFields[position];
                Slot slot = field == ABSENT ? null : slots[field];
                if (slot != null) {
                    if (seenIn[field] == objects) {
                        replace(slot, parser);
                    }
                    seenIn[field] = objects;
                }
                parser.nextToken();
                if (slot == null) {
                    parser.skipChildren();
                } else {
                    JsonDecoder.this.append(slot, parser);
                }
            }
            for (int field : wanted) {
                if (seenIn[field] != objects) {
                    Slot slot = Objects.requireNonNull(slots[field]);
                    count(slot.width);
                    slot.vector.appendNull();
                }
            }
            return true;
        }

        private int find(String key, JsonParser parser) throws IOException {
            int known = names.exact(key);
            int field = known != ABSENT ? known : names.inAnyCase(key);
            if (known != ABSENT || field == ABSENT) {
                return field;
            }
            Slot slot = slots[field];
            return policy.matchesInOtherCase(parser, slot == null ? null : slot.path) ? field : ABSENT;
        }

        /** Makes way for a repeated key's later value, which Spark keeps. */
        private void replace(Slot slot, JsonParser parser) throws IOException {
            if (!policy.allowsRepeatedFields()) {
                reject(parser);
            }
            retract(slot.vector);
        }
    }
}
