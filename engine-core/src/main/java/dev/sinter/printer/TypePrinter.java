package dev.sinter.printer;

import dev.sinter.SinterException;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.ObjectType;
import dev.sinter.types.StructType;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Writes a type as it stands in a cast. */
final class TypePrinter {
    private TypePrinter() {}

    static String print(DataType type) {
        if (type instanceof ObjectType) {
            throw SinterException.unsupported("writing an application's object as SQL");
        }
        if (type.layout() != Layout.NESTED) {
            return type.sql().toUpperCase(Locale.ROOT);
        }
        StringJoiner text = new StringJoiner(", ", type.typeName().toUpperCase(Locale.ROOT) + "<", ">");
        List<DataType> children = type.children();
        for (int i = 0; i < children.size(); i++) {
            String label =
                    type instanceof StructType struct ? name(struct.field(i).name()) + ": " : "";
            text.add(label + print(children.get(i)));
        }
        // Without the space, the brackets of an empty struct are an operator.
        return children.isEmpty() ? "STRUCT< >" : text.toString();
    }

    private static String name(String field) {
        if (field.contains("${")) {
            throw SinterException.unsupported(
                    "writing the field name " + Names.quote(field) + " as SQL, where Spark takes ${ for a variable");
        }
        return Names.quote(field);
    }
}
