package dev.sinter.function.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.SinterException;
import dev.sinter.serde.FormatOptions;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON text as values of one type, for one worker. A value that does not fit its type spoils the arrays and maps
 * around it, up to the nearest struct, whose field is then NULL.
 */
final class JsonReader {
    private static final Value NULL = new Value().setNull();

    private final Value caller;
    private final DataType type;
    private final FormatOptions options;
    private final JsonFactory factory;
    private final boolean failsFast;
    private final JsonScalars.Reader root;
    private final @Nullable Fields rootFields;
    private final int corruptField;
    private boolean malformed;

    JsonReader(DataType type, FormatOptions options, Value caller) {
        this.caller = caller;
        this.type = type;
        this.options = options;
        this.factory = JsonText.factory(options);
        this.failsFast = options.failsFast();
        this.corruptField = type instanceof StructType struct ? options.corruptField(struct) : -1;
        Fields fields = type instanceof StructType struct ? new Fields(struct, corruptField) : null;
        this.rootFields = fields;
        this.root = fields != null ? fields : reader(type, true);
    }

    /** Throws what is wrong with a schema or its options, even if no row comes. */
    static void check(DataType type, FormatOptions options) {
        new JsonReader(type, options, new Value());
    }

    /** The result is valid until the next call. */
    Value read(Value json) {
        Value result = null;
        malformed = false;
        try (JsonParser parser = factory.createParser(json.bytes, json.offset, json.length)) {
            if (parser.nextToken() == null) {
                return NULL;
            }
            result = root.read(parser);
        } catch (IOException e) {
            JsonText.requireWithinLimits(e);
        }
        if (result != null && !malformed) {
            return result;
        }
        if (failsFast) {
            throw FormatOptions.malformed("JSON", json);
        }
        if (rootFields == null) {
            return result == null ? NULL : result;
        }
        if (result == null) {
            Arrays.fill(rootFields.values, NULL);
        }
        if (corruptField >= 0) {
            rootFields.values[corruptField] = json;
        }
        return rootFields.build();
    }

    private JsonScalars.Reader reader(DataType wanted, boolean isRoot) {
        if (wanted instanceof StructType struct) {
            return new Fields(struct, -1);
        }
        if (wanted instanceof ArrayType array) {
            return elements(array, isRoot && array.element() instanceof StructType);
        }
        return wanted instanceof MapType map ? entries(map) : JsonScalars.reader(wanted, options);
    }

    /** Consumes a whole value, whether or not it fits. */
    private static @Nullable Value consume(JsonScalars.Reader reader, JsonParser parser) throws IOException {
        Value value = parser.currentToken() == JsonToken.VALUE_NULL ? NULL : reader.read(parser);
        parser.skipChildren();
        return value;
    }

    private JsonScalars.Reader elements(ArrayType array, boolean wrapsObject) {
        JsonScalars.Reader element = reader(array.element(), false);
        Value out = caller.sibling();
        return parser -> {
            boolean single = wrapsObject && parser.currentToken() == JsonToken.START_OBJECT;
            if (!single && parser.currentToken() != JsonToken.START_ARRAY) {
                return null;
            }
            ArrayVector result = (ArrayVector) out.ownVector(array);
            boolean fits = !single || append(consume(element, parser), result.elements);
            while (!single && parser.nextToken() != JsonToken.END_ARRAY) {
                fits &= append(consume(element, parser), result.elements);
            }
            result.appendArray(0);
            return fits ? out.setNested(result, 0) : null;
        };
    }

    private JsonScalars.Reader entries(MapType map) {
        if (map.key() != AtomicType.STRING) {
            throw new SinterException(
                    "42K09", "The keys of JSON objects are strings, so they do not fit " + type.sql());
        }
        JsonScalars.Reader value = reader(map.value(), false);
        Value key = new Value();
        Value out = caller.sibling();
        return parser -> {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                return null;
            }
            MapVector result = (MapVector) out.ownVector(map);
            boolean fits = true;
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                result.keys.append(key.setString(parser.currentName()));
                parser.nextToken();
                fits &= append(consume(value, parser), result.values);
            }
            result.appendMap(0);
            return fits ? out.setNested(result, 0) : null;
        };
    }

    /** Returns whether the value fitted its type. */
    private static boolean append(@Nullable Value value, ColumnVector target) {
        target.append(value == null ? NULL : value);
        return value != null;
    }

    /** Reads an object as a struct. Names must match in case too. */
    private final class Fields implements JsonScalars.Reader {
        private final StructType struct;
        private final Map<String, Integer> positions = new HashMap<>();
        private final JsonScalars.Reader[] readers;
        private final Value[] values;
        private final Value out = caller.sibling();

        Fields(StructType struct, int skipped) {
            this.struct = struct;
            this.readers = new JsonScalars.Reader[struct.size()];
            this.values = new Value[struct.size()];
            for (int i = 0; i < readers.length; i++) {
                readers[i] = reader(struct.field(i).type(), false);
                if (i != skipped) {
                    positions.put(struct.field(i).name(), i);
                }
            }
        }

        @Override
        public @Nullable Value read(JsonParser parser) throws IOException {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                return null;
            }
            Arrays.fill(values, NULL);
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                Integer position = positions.get(parser.currentName());
                parser.nextToken();
                if (position == null) {
                    parser.skipChildren();
                } else {
                    Value value = consume(readers[position], parser);
                    malformed |= value == null;
                    values[position] = value == null ? NULL : value;
                }
            }
            return build();
        }

        Value build() {
            StructVector result = (StructVector) out.ownVector(struct);
            for (int i = 0; i < values.length; i++) {
                result.fields[i].append(values[i]);
            }
            result.appendStruct();
            return out.setNested(result, 0);
        }
    }
}
