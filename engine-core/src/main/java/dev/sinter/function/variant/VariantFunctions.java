package dev.sinter.function.variant;

import dev.sinter.cast.FromVariant;
import dev.sinter.cast.VariantCasts;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.document.Schemas;
import dev.sinter.serde.json.VariantParser;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.variant.binary.Variant;
import dev.sinter.variant.binary.VariantKind;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** The functions that make variants and read them. Each that reads one can fail, since a file's may be damaged. */
public final class VariantFunctions {
    public static final String NAMES = "parse_json try_parse_json to_variant_object variant_get try_variant_get"
            + " is_variant_null is_valid_variant schema_of_variant";

    private VariantFunctions() {}

    @SqlFunction(
            names = "parse_json try_parse_json",
            takes = "any",
            returns = "variant",
            description = "JSON text as a variant. Text that is malformed or repeats a key is an error, or NULL for"
                    + " try_parse_json.",
            example = "parse_json('{\"b\": 1.50, \"a\": null}') => {\"a\":null,\"b\":1.5}")
    public static Expression parseJson(Arguments call) {
        if (call.type(0) != AtomicType.STRING && call.type(0) != AtomicType.NULL) {
            throw call.mismatch("the JSON text must be a string");
        }
        return call.call(
                AtomicType.VARIANT,
                method("parse", isTry(call)).nullsIf(!isTry(call), "present"),
                List.of(call.cast(0, AtomicType.STRING)));
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void parse(byte[] json, int offset, int length, boolean lenient, Value out) {
        if (out.state == null) {
            out.state = new VariantParser(out);
        }
        VariantParser parser = (VariantParser) out.state;
        Value variant = parser.parse(json, offset, length);
        if (variant != null) {
            out.setBytes(variant.bytes, variant.offset, variant.length);
        } else if (lenient) {
            out.setNull();
        } else {
            throw parser.failure(json, offset, length);
        }
    }

    @SqlFunction(
            names = "to_variant_object",
            takes = "any",
            returns = "variant",
            description = "A struct, an array or a map with string keys as a variant. Structs and maps become"
                    + " objects, whose keys are sorted.",
            example = "to_variant_object(named_struct('b', 1, 'a', array(2))) => {\"a\":[2],\"b\":1}")
    public static Expression toVariantObject(Arguments call) {
        if (call.type(0).layout() != Layout.NESTED || !VariantCasts.canHold(call.type(0), true)) {
            throw call.mismatch("it takes a struct, an array or a map with string keys, without intervals or void");
        }
        return call.call(AtomicType.VARIANT, VariantCasts.holding(call.type(0)));
    }

    @SqlFunction(
            names = "variant_get try_variant_get",
            takes = "variant, string, string?",
            returns = "variant, or the named type",
            description = "What a path of .name, ['name'] and [index] leads to, or NULL, cast to the type that a"
                    + " constant names. A value that does not convert is an error, or NULL for try_variant_get.",
            example = "variant_get(parse_json('{\"a\": [1, \"2\"]}'), '$.a[1]', 'int') => 2")
    public static Expression variantGet(Arguments call) {
        DataType type = call.size() == 2 ? AtomicType.VARIANT : Schemas.parse(Schemas.text(call, 2));
        if (!VariantCasts.canRead(type)) {
            throw call.mismatch("a variant cannot be cast to " + type.sql());
        }
        return call.call(type, method("get", new VariantCasts.Target(type, call.zone(), isTry(call))));
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void get(
            byte[] bytes,
            int offset,
            int length,
            byte[] path,
            int pathOffset,
            int pathLength,
            VariantCasts.Target target,
            Value out) {
        if (out.state == null) {
            out.state = new Extraction(new LastPath(), new FromVariant(target, out));
        }
        Extraction state = (Extraction) out.state;
        Variant variant = state.reader.variant;
        int at = state.path.of(path, pathOffset, pathLength).find(variant, variant.load(bytes, offset, length));
        if (at == Variant.ABSENT) {
            out.setNull();
        } else {
            state.reader.read(at, out);
        }
    }

    private record Extraction(LastPath path, FromVariant reader) {}

    @SqlFunction(
            names = "is_variant_null",
            takes = "variant",
            returns = "boolean",
            description = "Whether a variant is JSON's null. It is false for SQL's NULL.",
            example = "is_variant_null(parse_json('null')) => true")
    @Scalar(canFail = true, returnsNull = true, nulls = "present")
    public static boolean isVariantNull(Value value, Value out) {
        if (out.state == null) {
            out.state = new Variant();
        }
        Variant variant = (Variant) out.state;
        return !value.isNull && variant.kind(variant.load(value)) == VariantKind.NULL;
    }

    @SqlFunction(
            names = "is_valid_variant",
            takes = "variant",
            returns = "boolean",
            description = "Whether a variant's bytes are sound. Those from a file or a program may be damaged.",
            example = "is_valid_variant(parse_json('[1]')) => true")
    @Scalar
    public static boolean isValidVariant(byte[] bytes, int offset, int length) {
        return Variant.isSound(bytes, offset, length);
    }

    @SqlFunction(
            names = "schema_of_variant",
            takes = "variant",
            returns = "string",
            description = "The types in a variant. Elements that have no common type are VARIANT.",
            example = "schema_of_variant(parse_json('[{\"a\": 1}]')) => ARRAY<OBJECT<a: BIGINT>>")
    @Scalar(canFail = true)
    public static void schemaOfVariant(byte[] bytes, int offset, int length, Value out) {
        VariantSchema schema = new VariantSchema();
        schema.add(out.setBytes(bytes, offset, length));
        out.setString(schema.toString());
    }

    static boolean isTry(Arguments call) {
        return call.name().startsWith("try_");
    }

    private static Implementation method(String name, Object... prepared) {
        return Implementation.of(VariantFunctions.class, name, prepared);
    }
}
