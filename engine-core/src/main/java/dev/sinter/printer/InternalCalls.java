package dev.sinter.printer;

import dev.sinter.SinterException;
import dev.sinter.arithmetic.Divisors;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.collection.NestedKeys;
import dev.sinter.function.collection.StructFunctions;
import dev.sinter.function.text.LimitedText;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;

/** Writes the calls that the analyzer adds of its own accord, and that therefore remember no written form. */
final class InternalCalls {
    private InternalCalls() {}

    static String sql(Call call, ExpressionPrinter printer) {
        Implementation method = call.implementation();
        Class<?> owner = method.method().getDeclaringClass();
        String name = method.method().getName();
        if (owner == StructFunctions.class) {
            return name.equals("build")
                    ? struct(call.type(), call.children(), printer)
                    : field(call.child(0), (Integer) method.prepared().get(0), printer);
        } else if (call.function().name().equals("get_item") && call.child(0).type() instanceof MapType) {
            return printer.sql(call.child(0)) + "[" + printer.sql(call.child(1)) + "]";
        } else if (owner == Divisors.class) {
            // The division that it stands in gives NULL for zero by itself.
            return printer.sql(call.child(0));
        } else if (owner == NestedKeys.class) {
            // Whoever reads the text gives its keys their one form again.
            return printer.sql(call.child(0));
        } else if (owner == LimitedText.class && name.equals("pad")) {
            return "rpad(" + printer.sql(call.child(0)) + ", "
                    + method.prepared().get(0) + ", ' ')";
        }
        throw SinterException.unsupported("writing a call of " + call.function().name() + " as SQL");
    }

    static String struct(DataType type, List<Expression> values, ExpressionPrinter printer) {
        List<String> fields = new ArrayList<>();
        for (Expression value : values) {
            fields.add(printer.sql(value));
        }
        return LiteralPrinter.struct((StructType) type, fields);
    }

    /** A field of a struct, or of each struct in an array. One that shares its name is first given a name of its own. */
    private static String field(Expression value, int ordinal, ExpressionPrinter printer) {
        StructType struct = (StructType) (value.type() instanceof ArrayType array ? array.element() : value.type());
        String name = struct.field(ordinal).name();
        List<Field> numbered = new ArrayList<>();
        int namesakes = 0;
        for (Field field : struct.fieldList()) {
            namesakes += field.name().equalsIgnoreCase(name) ? 1 : 0;
            numbered.add(new Field("col" + numbered.size(), field.type()));
        }
        if (namesakes == 1) {
            return printer.sql(value) + "[" + LiteralPrinter.string(name) + "]";
        }
        DataType renamed = new StructType(numbered);
        String type = TypePrinter.print(value.type() instanceof ArrayType ? new ArrayType(renamed) : renamed);
        return "CAST(" + printer.sql(value) + " AS " + type + ")['col" + ordinal + "']";
    }
}
