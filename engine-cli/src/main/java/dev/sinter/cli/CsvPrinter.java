package dev.sinter.cli;

import dev.sinter.result.RowCursor;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Schema;
import java.io.IOException;
import java.io.Writer;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** CSV with a header. NULL is an empty field, the empty string is {@code ""}, and binary is Base64. */
final class CsvPrinter {
    private CsvPrinter() {}

    static void print(RowCursor rows, Writer out) throws IOException {
        Schema schema = rows.schema();
        for (int i = 0; i < schema.size(); i++) {
            field(i, schema.field(i).name(), out);
        }
        out.write('\n');
        while (rows.next()) {
            for (int i = 0; i < schema.size(); i++) {
                String text = schema.field(i).type() == AtomicType.BINARY && rows.object(i) instanceof byte[] bytes
                        ? Base64.getEncoder().encodeToString(bytes)
                        : rows.text(i);
                field(i, text, out);
            }
            out.write('\n');
        }
    }

    private static void field(int column, @Nullable String text, Writer out) throws IOException {
        if (column > 0) {
            out.write(',');
        }
        if (text != null) {
            out.write(needsQuotes(text) ? '"' + text.replace("\"", "\"\"") + '"' : text);
        }
    }

    private static boolean needsQuotes(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == ',' || c == '"' || c == '\n' || c == '\r') {
                return true;
            }
        }
        return text.isEmpty();
    }
}
