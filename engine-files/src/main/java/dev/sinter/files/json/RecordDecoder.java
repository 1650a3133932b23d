package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.SinterException;
import dev.sinter.function.json.JsonScalars;
import dev.sinter.serde.TextValues;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Appends records to vectors, for one worker. The values of other keys are checked for their syntax only. */
final class RecordDecoder {
    /** Consumes the value at the parser, which is not null, and appends it if it fits. */
    private interface Part {
        boolean append(JsonParser parser) throws IOException;
    }

    /** Absent keys take memory but no input, so the values that are appended are counted too. */
    private static final int VALUES_PER_POLL = 16 << 10;

    private final JsonOptions options;
    private final ScalarReaders scalars;
    private final Runnable poll;
    private final Members root;
    private @Nullable RecordCursor records;
    private boolean fits;
    private int values;

    /**
     * @param table all columns, which decide what a key stands for
     * @param targets a vector for each column that is wanted, and otherwise null
     * @param poll run whenever many values have been appended
     */
    RecordDecoder(
            Schema table, @Nullable ColumnVector[] targets, JsonOptions options, DateOrders orders, Runnable poll) {
        this.options = options;
        this.poll = poll;
        scalars = new ScalarReaders(options, orders, () -> Objects.requireNonNull(records));
        root = new Members(table.fields(), targets, "");
    }

    /** Appends the cursor's record. In a lenient mode, a value that does not fit is NULL, and the result false. */
    boolean append(RecordCursor cursor) throws IOException {
        records = cursor;
        fits = true;
        root.append(cursor.parser());
        return fits;
    }

    private Slot slot(ColumnVector vector, String path) {
        return new Slot(vector, path, part(vector, path), width(vector));
    }

    /** How many vectors get a value when this gets a NULL. */
    private static int width(ColumnVector vector) {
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
                if (parser.currentToken() != JsonToken.START_OBJECT) {
                    return false;
                }
                members.append(parser);
                struct.appendStruct();
                return true;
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
        JsonScalars.Reader reader = scalars.of(vector.type, path);
        return parser -> {
            Value value = reader.read(parser);
            if (value != null) {
                vector.append(value);
            }
            return value != null;
        };
    }

    private Part entries(MapVector map, String path) {
        if (map.keys.type.layout() == Layout.NESTED) {
            throw SinterException.unsupported("a map with keys of type " + map.keys.type.sql() + " in JSON");
        }
        Function<Value, @Nullable Value> keys = TextValues.parser(map.keys.type, options.values);
        Slot entry = slot(map.values, path + "[]");
        Value text = new Value();
        return parser -> {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                return false;
            }
            int start = map.keys.size;
            boolean whole = true;
            Set<Object> seen = new HashSet<>();
            while (parser.nextFieldName() != null) {
                Value key = keys.apply(TokenText.characters(parser, text));
                if (key == null) {
                    reject(misfit(parser, map.keys.type, path));
                } else if (!seen.add(identity(key, map.keys.type))) {
                    reject(MalformedJson.duplicateKey(parser));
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

    /** Appends the value at the parser, or else NULL, and says whether it fitted. As in Spark, a list fits only whole. */
    private boolean append(Slot slot, JsonParser parser) throws IOException {
        count(slot.width);
        if (parser.currentToken() == JsonToken.VALUE_NULL) {
            slot.vector.appendNull();
        } else if (!slot.part.append(parser)) {
            boolean blank =
                    options.modeOpen && parser.currentToken() == JsonToken.VALUE_STRING && parser.getTextLength() == 0;
            if (options.mode == JsonOptions.Mode.FAILFAST && !blank) {
                throw misfit(parser, slot.vector.type, slot.path);
            }
            fits &= blank;
            parser.skipChildren();
            slot.vector.appendNull();
            return options.mode == JsonOptions.Mode.FAILFAST || options.detect;
        }
        return true;
    }

    private void count(int appended) {
        values += appended;
        if (values >= VALUES_PER_POLL) {
            values = 0;
            poll.run();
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

    private void reject(MalformedJson fault) throws MalformedJson {
        if (options.mode == JsonOptions.Mode.FAILFAST) {
            throw fault;
        }
        fits = false;
    }

    private static MalformedJson misfit(JsonParser parser, DataType type, String path) throws IOException {
        String problem = " does not fit the type " + type.sql() + MalformedJson.MODE_HINT;
        return new MalformedJson(
                "22018", "in the field " + Names.quote(path) + ", " + TokenText.describe(parser) + problem, parser);
    }

    /** Where the values of one field go. */
    private record Slot(ColumnVector vector, String path, Part part, int width) {}

    /**
     * Reads the members of objects. A key stands for the field of exactly its name, or with detection for that in another
     * case. Spark passes over such a key and so loses its value, which is malformed unless a mode is lenient.
     */
    private final class Members {
        private static final int GUESSES = 256;
        private static final int ABSENT = -1;

        private final Map<String, Integer> exact = new HashMap<>();
        private final Map<String, Integer> folded = new HashMap<>();
        private final @Nullable Slot[] slots;
        private final int[] wanted;
        private final long[] seenIn;

        /** The keys of the last object in their order, and their fields: the next object most likely has the same. */
        private String[] lastKeys = {};

        private int[] lastFields = {};
        private long objects;

        Members(List<Field> fields, @Nullable ColumnVector[] targets, String prefix) {
            slots = new Slot[fields.size()];
            seenIn = new long[slots.length];
            int[] found = new int[slots.length];
            int count = 0;
            for (int i = 0; i < slots.length; i++) {
                String name = fields.get(i).name();
                exact.putIfAbsent(name, i);
                folded.putIfAbsent(Names.key(name), i);
                ColumnVector target = targets[i];
                if (target != null) {
                    slots[i] = slot(target, prefix + name);
                    found[count++] = i;
                }
            }
            wanted = Arrays.copyOf(found, count);
        }

        void append(JsonParser parser) throws IOException {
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
                    RecordDecoder.this.append(slot, parser);
                }
            }
            for (int field : wanted) {
                if (seenIn[field] != objects) {
                    Slot slot = Objects.requireNonNull(slots[field]);
                    count(slot.width);
                    slot.vector.appendNull();
                }
            }
        }

        private int find(String key, JsonParser parser) throws MalformedJson {
            Integer known = exact.get(key);
            int field = known != null ? known : folded.getOrDefault(Names.key(key), ABSENT);
            if (known != null || field == ABSENT || options.detect) {
                return field;
            }
            Slot slot = slots[field];
            if (slot != null && options.mode == JsonOptions.Mode.FAILFAST) {
                throw new MalformedJson(
                        "22030",
                        "the key " + Names.quote(key) + " and the field " + Names.quote(slot.path)
                                + " differ only in case. To match keys in any case, use FROM 'path' or `file`; to read NULL, as"
                                + " Spark does, set the option `mode` to PERMISSIVE",
                        parser);
            }
            return ABSENT;
        }

        /** Makes way for a repeated key's later value, which Spark keeps. */
        private void replace(Slot slot, JsonParser parser) throws IOException {
            if (options.detect || (options.mode == JsonOptions.Mode.FAILFAST && !options.schemaGiven)) {
                reject(MalformedJson.duplicateKey(parser));
            }
            retract(slot.vector);
        }
    }
}
