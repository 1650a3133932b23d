package dev.sinter.function.csv;

import dev.sinter.SinterException;
import dev.sinter.function.document.FormatOptions;
import dev.sinter.function.document.ValueFormats;
import dev.sinter.types.AtomicType;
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
            if (type.layout() == Layout.NESTED || type == AtomicType.BINARY) {
                throw SinterException.unsupported("a CSV field of type " + type.sql());
            }
            formatters.add(ValueFormats.formatter(type, options));
        }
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
