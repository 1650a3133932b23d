package dev.sinter.function.document;

import dev.sinter.SinterException;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.SchemaParser;
import dev.sinter.types.StructType;
import dev.sinter.vector.Value;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Schema strings, read from an argument and written as {@code schema_of_json} gives them. */
public final class Schemas {
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-zA-Z_][a-zA-Z0-9_]*");

    private Schemas() {}

    /** The schema string that an argument holds. */
    public static String text(Arguments call, int index) {
        Literal schema = call.get(index).foldable() ? call.constant(index) : null;
        if (schema == null || schema.type() != AtomicType.STRING || schema.isNull()) {
            throw new SinterException("42K07", "The schema of " + call.name() + " must be a constant string")
                    .named("INVALID_SCHEMA.NON_STRING_LITERAL");
        }
        return schema.value().string();
    }

    /** As {@link SchemaParser#parseForReading}. */
    public static DataType parse(String text) {
        return SchemaParser.load().parseForReading(text);
    }

    /** The first argument, whose schema is to be inferred. */
    public static Value sample(Arguments call) {
        Literal sample = call.constant(0);
        if (sample.type() != AtomicType.STRING || sample.isNull()) {
            throw call.mismatch("it takes a constant string that is not NULL");
        }
        return sample.value();
    }

    /** Text that {@link #parse} turns back into the type. */
    public static String write(DataType type) {
        if (type instanceof ArrayType array) {
            return "ARRAY<" + write(array.element()) + ">";
        }
        if (!(type instanceof StructType struct)) {
            return type.sql().toUpperCase(Locale.ROOT);
        }
        StringJoiner text = new StringJoiner(", ", "STRUCT<", ">");
        for (Field field : struct.fieldList()) {
            text.add(fieldName(field.name()) + ": " + write(field.type()));
        }
        return text.toString();
    }

    /** A field's name, in backticks if it needs them. */
    public static String fieldName(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
    }
}
