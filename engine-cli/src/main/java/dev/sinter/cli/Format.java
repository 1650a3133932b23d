package dev.sinter.cli;

import dev.sinter.result.RowCursor;
import dev.sinter.result.TextTable;
import java.io.IOException;
import java.io.Writer;

/** The ways to print a result. Each streams, so a result need not fit in memory. */
enum Format {
    TABLE,
    CSV,
    JSON;

    void print(RowCursor rows, Writer out) throws IOException {
        switch (this) {
            case TABLE -> new TextTable(rows).draw(out, Long.MAX_VALUE);
            case CSV -> CsvPrinter.print(rows, out);
            case JSON -> new JsonPrinter(rows, out).print();
        }
    }
}
