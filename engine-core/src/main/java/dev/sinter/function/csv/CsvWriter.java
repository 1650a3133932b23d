package dev.sinter.function.csv;

import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextPrinter;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.StructType;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Writes structs of one type as records, for one worker. */
final class CsvWriter {
    private final CsvSyntax syntax;
    private final Value nullValue;
    private final List<UnaryOperator<Value>> formatters = new ArrayList<>();
    private final Value field = new Value();

    CsvWriter(StructType schema, FormatOptions options) {
        this.syntax = new CsvSyntax(options, true);
        this.nullValue = new Value().setString(options.text("nullValue", ""));
        for (DataType type : schema.children()) {
            formatters.add(formatter(type, options, nullValue));
        }
    }

    private static UnaryOperator<Value> formatter(DataType type, FormatOptions options, Value nullValue) {
        if (type.layout() != Layout.NESTED) {
            TextPrinter printer = TextPrinter.of(type, options, TextPrinter.Style.SPARK);
            Value out = new Value();
            return value -> {
                printer.print(value, out);
                return out;
            };
        }
        List<UnaryOperator<Value>> parts = new ArrayList<>();
        for (DataType part : type.children()) {
            parts.add(formatter(part, options, nullValue));
        }
        return new NestedField(parts, nullValue);
    }

    /** Throws what is wrong with a type or the options, even if no row comes. */
    static void check(StructType schema, FormatOptions options) {
        new CsvWriter(schema, options);
    }

    void write(StructVector structs, int row, Value out) {
        out.setBytes(out.buffer(0), 0, 0);
        for (int i = 0; i < formatters.size(); i++) {
            structs.fields[i].read(row, field);
            syntax.append(field.isNull ? nullValue : formatters.get(i).apply(field), field.isNull, i == 0, out);
        }
    }
}
