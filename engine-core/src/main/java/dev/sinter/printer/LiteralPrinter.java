package dev.sinter.printer;

import dev.sinter.SinterException;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.ObjectType;
import dev.sinter.types.StructType;
import dev.sinter.types.ops.BytesTypeOps;
import dev.sinter.types.ops.TypeOps;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Writes a constant so that it is read back with exactly its value and its type, in any time zone. */
public final class LiteralPrinter {
    private LiteralPrinter() {}

    public static String print(Literal literal) {
        return print(literal.value(), literal.type());
    }

    public static String print(Value value, DataType type) {
        if (value.isNull) {
            return type == AtomicType.NULL ? "NULL" : cast("NULL", type);
        }
        return type.layout() == Layout.NESTED
                ? nested(value, type)
                : TypeOps.of(type).literal(value, type);
    }

    /** Text in quotes. */
    public static String string(String text) {
        return BytesTypeOps.quoted(text);
    }

    private static String nested(Value value, DataType type) {
        if (type instanceof ObjectType) {
            throw SinterException.unsupported("writing an application's object as SQL");
        }
        List<DataType> types = type.children();
        List<String> parts = new ArrayList<>();
        for (Value part : ((NestedVector) value.vector).parts(value.position)) {
            parts.add(print(part, types.get(parts.size() % types.size())));
        }
        if (type instanceof StructType struct) {
            return struct(struct, parts);
        }
        String built = type.typeName() + "(" + String.join(", ", parts) + ")";
        return parts.isEmpty() ? cast(built, type) : built;
    }

    /** A struct of values that are printed already. */
    static String struct(StructType type, List<String> values) {
        StringJoiner text = new StringJoiner(", ", values.isEmpty() ? "struct(" : "named_struct(", ")");
        for (int i = 0; i < values.size(); i++) {
            text.add(string(type.field(i).name())).add(values.get(i));
        }
        return text.toString();
    }

    private static String cast(String value, DataType type) {
        return "CAST(" + value + " AS " + TypePrinter.print(type) + ")";
    }
}
