package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.SinterException;
import dev.sinter.catalog.Names;
import dev.sinter.function.document.ValueFormats;
import dev.sinter.function.json.JsonScalars;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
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

    private final JsonOptions options;
    private final Members root;
    private boolean fits;

    /**
     * @param table all columns, which decide what a key stands for
     * @param targets a vector for each column that is wanted, and otherwise null
     */
    RecordDecoder(Schema table, @Nullable ColumnVector[] targets, JsonOptions options) {
        this.options = options;
        root = new Members(table.fields(), targets, "");
    }

    /** Appends the object at the parser. In a lenient mode, a value that does not fit is NULL, and the result false. */
    boolean append(JsonParser parser) throws IOException {
        fits = true;
        root.append(parser);
        return fits;
    }

    private Slot slot(ColumnVector vector, String path) {
        return new Slot(vector, path, part(vector, path));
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
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    append(element, parser);
                }
                array.appendArray(start);
                return true;
            };
        }
        if (vector instanceof MapVector map) {
            return entries(map, path);
        }
        JsonScalars.Reader reader = scalar(vector.type);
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
        Function<Value, @Nullable Value> keys = ValueFormats.parser(map.keys.type, options.values);
        Slot values = slot(map.values, path + "[]");
        Value text = new Value();
        return parser -> {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                return false;
            }
            int start = map.keys.size;
            Set<Object> seen = new HashSet<>();
            while (parser.nextFieldName() != null) {
                Value key = TokenText.characters(parser, text) == null ? null : keys.apply(text);
                if (key == null) {
                    reject(misfit(parser, map.keys.type, path));
                } else if (!seen.add(identity(key, map.keys.type))) {
                    reject(MalformedJson.duplicateKey(parser));
                } else {
                    map.keys.append(key);
                    parser.nextToken();
                    append(values, parser);
                    continue;
                }
                parser.nextToken();
                parser.skipChildren();
            }
            map.appendMap(start);
            return true;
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

    /** Reads the common spellings of a type without allocating, and leaves the others to the functions' reader. */
    private JsonScalars.Reader scalar(DataType type) {
        Value text = new Value();
        if (type == AtomicType.STRING) {
            return parser -> parser.currentToken().isStructStart()
                    ? TokenText.json(parser, text)
                    : TokenText.characters(parser, text);
        }
        if (type == AtomicType.NULL) {
            return parser -> null;
        }
        JsonScalars.Reader general = JsonScalars.reader(type, options.values);
        if (type == AtomicType.BYTE) {
            // Jackson takes 128 to 255 for unsigned bytes.
            return parser -> {
                Value value = general.read(parser);
                return value != null && value.low == parser.getIntValue() ? value : null;
            };
        }
        if (type.isFloating()) {
            return parser -> {
                Value value = general.read(parser);
                boolean overflows = value != null && Double.isInfinite(value.real) && endsInDigit(parser);
                return overflows ? null : value;
            };
        }
        boolean decimal = type instanceof DecimalType;
        if (!decimal && type != AtomicType.DATE && type != AtomicType.TIMESTAMP && type != AtomicType.TIMESTAMP_NTZ) {
            return general;
        }
        // Text is never given to the general reader as a decimal, since that drops commas, and so misreads "1,5".
        Function<Value, @Nullable Value> cast = ValueFormats.parser(type, options.values);
        return parser -> {
            JsonToken token = parser.currentToken();
            if (token == JsonToken.VALUE_STRING || (decimal && token.isNumeric())) {
                return TokenText.characters(parser, text) == null ? null : cast.apply(text);
            }
            return general.read(parser);
        };
    }

    private static boolean endsInDigit(JsonParser parser) throws IOException {
        return Character.isDigit(parser.getTextCharacters()[parser.getTextOffset() + parser.getTextLength() - 1]);
    }

    private void append(Slot slot, JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.VALUE_NULL) {
            slot.vector.appendNull();
        } else if (!slot.part.append(parser)) {
            reject(misfit(parser, slot.vector.type, slot.path));
            parser.skipChildren();
            slot.vector.appendNull();
        }
    }

    private void reject(MalformedJson fault) throws MalformedJson {
        if (options.mode == JsonOptions.Mode.FAILFAST) {
            throw fault;
        }
        fits = false;
    }

    private static MalformedJson misfit(JsonParser parser, DataType type, String path) throws IOException {
        String problem = type == AtomicType.STRING
                ? " holds half a surrogate pair, which is no character"
                : " does not fit the type " + type.sql();
        return new MalformedJson(
                "22018", "in the field " + Names.quote(path) + ", " + TokenText.describe(parser) + problem, parser);
    }

    /** Where the values of one field go. */
    private record Slot(ColumnVector vector, String path, Part part) {}

    /** Reads the members of objects. A key stands for the field of exactly its name, or else of that in another case. */
    private final class Members {
        private static final int GUESSES = 256;

        private final Map<String, Integer> exact = new HashMap<>();
        private final Map<String, Integer> folded = new HashMap<>();
        private final @Nullable Slot[] slots;
        private final int[] wanted;
        private final long[] seenIn;

        /** The keys of the last object in their order, and their fields: the next object most likely has the same. */
        private final String[] lastKeys = new String[GUESSES];

        private final int[] lastFields = new int[GUESSES];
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
                if (!key.equals(lastKeys[position])) {
                    Integer known = exact.get(key);
                    lastKeys[position] = key;
                    lastFields[position] = known != null ? known : folded.getOrDefault(Names.key(key), -1);
                }
                int field = lastFields[position];
                Slot slot = null;
                if (field >= 0 && seenIn[field] == objects) {
                    reject(MalformedJson.duplicateKey(parser));
                } else if (field >= 0) {
                    seenIn[field] = objects;
                    slot = slots[field];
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
                    Objects.requireNonNull(slots[field]).vector.appendNull();
                }
            }
        }
    }
}
