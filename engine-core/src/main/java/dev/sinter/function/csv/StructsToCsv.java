package dev.sinter.function.csv;

import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextPrinter;
import dev.sinter.serde.csv.CsvWriter;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.StructType;
import dev.sinter.vector.GrowthPolicy;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Writes structs of one type as records, for one worker. */
final class StructsToCsv {
    private final CsvWriter writer;
    private final List<UnaryOperator<Value>> formatters = new ArrayList<>();
    private final Value field = new Value();

    StructsToCsv(StructType schema, FormatOptions options, GrowthPolicy growth) {
        CsvCallOptions syntax = new CsvCallOptions(options, true);
        writer = syntax.writer(growth);
        Value nullValue = new Value().setString(syntax.nullValue);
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
        new StructsToCsv(schema, options, new Value());
    }

    void write(StructVector structs, int row, Value out) {
        writer.clear();
        for (int i = 0; i < formatters.size(); i++) {
            if (i > 0) {
                writer.writeSeparator();
            }
            if (structs.fields[i].read(row, field).isNull) {
                writer.writeNull(i == 0);
            } else {
                writer.write(formatters.get(i).apply(field), i == 0);
            }
        }
        out.setBytes(writer.buffer(), 0, writer.size());
    }
}
