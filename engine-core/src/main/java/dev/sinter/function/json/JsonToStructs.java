package dev.sinter.function.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.SinterException;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextValues;
import dev.sinter.serde.json.JsonDecoder;
import dev.sinter.serde.json.JsonScalars;
import dev.sinter.serde.json.JsonScanner;
import dev.sinter.serde.json.JsonText;
import dev.sinter.serde.json.QuickDecoder;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads JSON texts as values of one type, for one worker. */
final class JsonToStructs implements QuickDecoder.Policy {
    private static final Value NULL = new Value().setNull();

    private final DataType type;
    private final FormatOptions options;
    private final JsonFactory factory;
    private final boolean failsFast;
    private final int corruptField;
    private final Value out;
    private final ColumnVector result;
    private final JsonDecoder decoder;
    private final JsonScanner scanner = new JsonScanner();
    private final QuickDecoder quick;

    /** For an array of structs, which Spark also reads from one object. */
    private final @Nullable JsonDecoder soleElement;

    JsonToStructs(DataType type, FormatOptions options, Value caller) {
        this.type = type;
        this.options = options;
        factory = JsonText.factory(options);
        failsFast = options.failsFast();
        corruptField = type instanceof StructType struct ? options.corruptField(struct) : -1;
        out = caller.sibling();
        result = out.ownVector(type);
        if (result instanceof StructVector struct && options.get(FormatOptions.SINGLE_VARIANT) != null) {
            ColumnVector whole = struct.fields[FormatOptions.soleVariant((StructType) type, corruptField)];
            decoder = new JsonDecoder(whole, this);
            quick = new QuickDecoder(scanner, whole, this);
        } else if (result instanceof StructVector struct) {
            @Nullable ColumnVector[] targets = struct.fields.clone();
            if (corruptField >= 0) {
                targets[corruptField] = null;
            }
            decoder = new JsonDecoder(((StructType) type).fieldList(), targets, this);
            quick = new QuickDecoder(scanner, ((StructType) type).fieldList(), targets, this);
        } else {
            decoder = new JsonDecoder(result, this);
            quick = new QuickDecoder(scanner, result, this);
        }
        soleElement = result instanceof ArrayVector array && array.elements instanceof StructVector
                ? new JsonDecoder(array.elements, this)
                : null;
    }

    /** Throws what is wrong with a schema or its options, even if no row comes. */
    static void check(DataType type, FormatOptions options) {
        new JsonToStructs(type, options, new Value());
    }

    /** The result is valid until the next call. */
    Value read(Value json) {
        result.clear();
        int start = scanner.load(json.bytes, json.offset, json.length);
        if (start < 0 || quick.append(start) < 0) {
            return readByParser(json);
        }
        if (result instanceof StructVector struct) {
            finish(struct, true, NULL);
        }
        return out.setNested(result, 0);
    }

    private Value readByParser(Value json) {
        result.clear();
        JsonDecoder used = decoder;
        boolean appended = false;
        try (JsonParser parser = factory.createParser(json.bytes, json.offset, json.length)) {
            if (parser.nextToken() == null) {
                return NULL;
            }
            if (soleElement != null && parser.currentToken() == JsonToken.START_OBJECT) {
                used = soleElement;
            }
            appended = used.append(parser);
        } catch (IOException e) {
            JsonText.requireWithinLimits(e);
        }
        boolean malformed = !appended || !used.allFitted();
        if (malformed && failsFast) {
            throw FormatOptions.malformed("JSON", json);
        }
        if (result instanceof StructVector struct) {
            finish(struct, appended, malformed ? json : NULL);
        } else if (!appended) {
            return NULL;
        } else if (result.size == 0) {
            ((ArrayVector) result).appendArray(0);
        }
        return out.setNested(result, 0);
    }

    /** A text that is no object gives a struct of NULLs. */
    private void finish(StructVector struct, boolean appended, Value corrupt) {
        if (!appended) {
            struct.clear();
        }
        for (int i = 0; i < struct.fields.length; i++) {
            if (i == corruptField) {
                struct.fields[i].append(corrupt);
            } else if (!appended) {
                struct.fields[i].appendNull();
            }
        }
        struct.appendStruct();
    }

    @Override
    public FormatOptions values() {
        return options;
    }

    @Override
    public Function<Value, @Nullable Value> textReader(DataType scalar, String path) {
        return TextValues.parser(scalar, options);
    }

    @Override
    public JsonScalars.Reader reader(DataType scalar, String path) {
        return JsonScalars.reader(scalar, options);
    }

    @Override
    public Function<Value, @Nullable Value> keyParser(DataType key) {
        if (key != AtomicType.STRING) {
            throw new SinterException(
                    "42K09", "The keys of JSON objects are strings, so they do not fit " + type.sql());
        }
        return text -> text;
    }
}
