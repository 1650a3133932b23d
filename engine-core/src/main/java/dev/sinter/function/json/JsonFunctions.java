package dev.sinter.function.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.document.OptionsArgument;
import dev.sinter.function.document.Schemas;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.json.JsonBuffer;
import dev.sinter.serde.json.JsonScanner;
import dev.sinter.serde.json.JsonText;
import dev.sinter.serde.json.JsonWriter;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Functions on JSON text. Each can fail, since text beyond the limits of {@link JsonText} is an error. */
public final class JsonFunctions {
    public static final String NAMES =
            "from_json to_json get_json_object json_array_length json_object_keys schema_of_json";

    private static final DataType KEYS = new ArrayType(AtomicType.STRING);

    private JsonFunctions() {}

    @SqlFunction(
            names = "from_json",
            takes = "any, any, any?",
            returns = "the schema's type",
            description = "Reads JSON text, nested up to 1000 levels deep, by a schema and a map of options. What is"
                    + " malformed or does not fit is NULL, or an error in the mode FAILFAST.",
            example = "from_json('{\"a\":1}', 'a INT') => {\"a\":1}")
    public static Expression fromJson(Arguments call) {
        String schema = Schemas.text(call, 1);
        DataType type = schema.stripLeading().startsWith("{")
                ? DataType.fromJson(schema).asNullable()
                : Schemas.parse(schema);
        if (type.layout() != Layout.NESTED && type != AtomicType.VARIANT) {
            throw call.mismatch("the schema must be a struct, an array, a map or variant");
        }
        FormatOptions options = OptionsArgument.read(call, 2);
        JsonToStructs.check(type, options);
        return call.call(type, method("read", type, options), List.of(text(call)));
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void read(Value json, DataType type, FormatOptions options, Value out) {
        if (out.state == null) {
            out.state = new JsonToStructs(type, options, out);
        }
        Value result = json.isNull ? json : ((JsonToStructs) out.state).read(json);
        if (result.isNull) {
            out.setNull();
        } else if (type == AtomicType.VARIANT) {
            result.vector.read(result.position, out);
        } else {
            out.setNested(result.vector, result.position);
        }
    }

    @SqlFunction(
            names = "to_json",
            takes = "any, any?",
            returns = "string",
            description =
                    "A struct, an array, a map or a variant as JSON text. A field that is NULL is left out, unless the"
                            + " option ignoreNullFields is false.",
            example = "to_json(array(1, NULL)) => [1,null]")
    public static Expression toJson(Arguments call) {
        if (call.type(0).layout() != Layout.NESTED && call.type(0) != AtomicType.VARIANT) {
            throw call.mismatch("it takes a struct, an array, a map or a variant");
        }
        FormatOptions options = OptionsArgument.read(call, 1);
        JsonWriter.check(call.type(0), options);
        return call.call(AtomicType.STRING, method("write", call.type(0), options), List.of(call.get(0)));
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void write(Value value, DataType type, FormatOptions options, Value out) {
        if (out.state == null) {
            out.state = new JsonWriter(type, options);
        }
        if (value.isNull) {
            out.setNull();
        } else {
            ((JsonWriter) out.state).write(value, out);
        }
    }

    @SqlFunction(
            names = "get_json_object",
            takes = "string, string",
            returns = "string",
            description = "The text of what a path of .name, ['name'], [index] and [*] selects, or NULL if it selects"
                    + " nothing or the text is malformed.",
            example = "get_json_object('{\"a\":[1,2]}', '$.a[1]') => 2")
    public static Expression getJsonObject(Arguments call) {
        return new Call(new Selection(), call.list(), AtomicType.STRING);
    }

    private record Selection() implements ScalarFunction {
        @Override
        public String name() {
            return "get_json_object";
        }

        @Override
        public Implementation implement(List<Expression> arguments, DataType result) {
            return arguments.get(1) instanceof Literal path && !path.isNull()
                    ? method("select", JsonPath.of(path.value().string()))
                    : method("selectByColumn");
        }
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void select(byte[] json, int offset, int length, JsonPath path, Value out) {
        Selector selector = Selector.of(out);
        path.select(json, offset, length, selector.quick, selector.buffer, out);
    }

    /** What a call site keeps between rows. */
    private static final class Selector {
        final QuickWalk quick = new QuickWalk();
        final JsonBuffer buffer;

        /** The path of the last row, which the next often repeats. */
        final Value text = new Value();

        JsonPath path = JsonPath.of("");

        private Selector(Value out) {
            buffer = new JsonBuffer(out);
        }

        static Selector of(Value out) {
            if (out.state == null) {
                out.state = new Selector(out);
            }
            return (Selector) out.state;
        }
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void selectByColumn(
            byte[] json, int offset, int length, byte[] path, int pathOffset, int pathLength, Value out) {
        Selector last = Selector.of(out);
        if (!Arrays.equals(last.text.bytes, 0, last.text.length, path, pathOffset, pathOffset + pathLength)) {
            last.text.copyBytes(path, pathOffset, pathLength);
            last.path = JsonPath.of(last.text.string());
        }
        last.path.select(json, offset, length, last.quick, last.buffer, out);
    }

    @SqlFunction(
            names = "json_array_length",
            takes = "any",
            returns = "int",
            description = "The number of elements of a JSON array, or NULL for any other text.",
            example = "json_array_length('[1,[2,3]]') => 2")
    public static Expression jsonArrayLength(Arguments call) {
        return call.call(AtomicType.INT, method("countElements"), List.of(text(call)));
    }

    @Scalar(canFail = true, returnsNull = true)
    public static int countElements(byte[] json, int offset, int length, Value out) {
        JsonScanner scanner = scanner(out);
        int at = scanner.enter(scanner.load(json, offset, length), '[');
        int count = 0;
        for (; JsonScanner.hasItem(at); count++) {
            at = scanner.nextItem(scanner.value(at, 1), ']');
        }
        out.isNull = false;
        return at == JsonScanner.DECLINED ? countByParser(json, offset, length, out) : count;
    }

    private static JsonScanner scanner(Value out) {
        if (out.state == null) {
            out.state = new JsonScanner();
        }
        return (JsonScanner) out.state;
    }

    private static int countByParser(byte[] json, int offset, int length, Value out) {
        int count = 0;
        try (JsonParser parser = JsonText.LENIENT.createParser(json, offset, length)) {
            out.isNull = parser.nextToken() != JsonToken.START_ARRAY;
            while (!out.isNull && parser.nextToken() != JsonToken.END_ARRAY) {
                parser.skipChildren();
                count++;
            }
        } catch (IOException e) {
            JsonText.requireWithinLimits(e);
            out.setNull();
        }
        return count;
    }

    @SqlFunction(
            names = "json_object_keys",
            takes = "any",
            returns = "array<string>",
            description = "The names of a JSON object's members, or NULL for any other text.",
            example = "json_object_keys('{\"a\":{\"b\":1}}') => [\"a\"]")
    public static Expression jsonObjectKeys(Arguments call) {
        return call.call(KEYS, method("listKeys"), List.of(text(call)));
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void listKeys(byte[] json, int offset, int length, Value out) {
        ArrayVector keys = (ArrayVector) out.ownVector(KEYS);
        JsonScanner scanner = scanner(out);
        int at = scanner.enter(scanner.load(json, offset, length), '{');
        while (JsonScanner.hasItem(at) && (at = scanner.key(at)) >= 0) {
            keys.elements.append(scanner.keyCharacters());
            at = scanner.nextItem(scanner.value(at, 1), '}');
        }
        if (at == JsonScanner.DECLINED) {
            listKeysByParser(json, offset, length, out);
        } else {
            keys.appendArray(0);
            out.setNested(keys, 0);
        }
    }

    private static void listKeysByParser(byte[] json, int offset, int length, Value out) {
        ArrayVector keys = (ArrayVector) out.ownVector(KEYS);
        try (JsonParser parser = JsonText.LENIENT.createParser(json, offset, length)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                out.setNull();
                return;
            }
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                keys.elements.append(out.setString(parser.currentName()));
                parser.nextToken();
                parser.skipChildren();
            }
            keys.appendArray(0);
            out.setNested(keys, 0);
        } catch (IOException e) {
            JsonText.requireWithinLimits(e);
            out.setNull();
        }
    }

    @SqlFunction(
            names = "schema_of_json",
            takes = "any, any?",
            returns = "string",
            description = "The schema that constant JSON text has, in the form that from_json takes.",
            example = "schema_of_json('[{\"a\":0}]') => ARRAY<STRUCT<a: BIGINT>>")
    public static Expression schemaOfJson(Arguments call) {
        return Literal.of(Schemas.write(SchemaOfJson.infer(Schemas.sample(call), OptionsArgument.read(call, 1))));
    }

    /** The first argument, which Spark does not cast to a string. */
    private static Expression text(Arguments call) {
        if (call.type(0) != AtomicType.STRING && call.type(0) != AtomicType.NULL) {
            throw call.mismatch("the JSON text must be a string");
        }
        return call.cast(0, AtomicType.STRING);
    }

    private static Implementation method(String name, Object... prepared) {
        return Implementation.of(JsonFunctions.class, name, prepared);
    }
}
