package dev.sinter.files.csv.write;

import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.lines.LineWriter;
import dev.sinter.files.lines.Mark;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.serde.csv.CsvWriter;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Writes lines of CSV. A field is quoted whenever it would otherwise be read as something else. */
final class CsvFileWriter extends LineWriter {
    private final @Nullable LineTranscoder transcoder;
    private final @Nullable NullRows nullRows;
    private final CsvCells[] cells;
    private final Mark separator;
    private final Mark firstNull;
    private final Mark laterNull;
    private final Mark lineEnd;
    private final byte[] emptyQuotes;
    private final int lineBytes;

    CsvFileWriter(
            BlockOutput out, Schema schema, CsvWriterFormat format, @Nullable NullRows nullRows, MemoryBudget budget) {
        super(out, budget);
        this.nullRows = nullRows;
        transcoder = format.charset.equals(StandardCharsets.UTF_8) ? null : new LineTranscoder(format.charset);
        CsvWriter.Syntax syntax = format.syntax(schema.size());
        CsvWriter writer = new CsvWriter(syntax, CsvWriter.Quoting.LOSSLESS, new Value());
        separator = new Mark(syntax.separator());
        firstNull = new Mark(syntax.nullValue());
        laterNull = new Mark(syntax.separator().concat(syntax.nullValue()));
        lineEnd = new Mark(format.lineEnd);
        emptyQuotes = format.quote.repeat(2).getBytes(StandardCharsets.UTF_8);
        cells = new CsvCells[schema.size()];
        int bytes = lineEnd.length;
        for (int i = 0; i < cells.length; i++) {
            cells[i] = new CsvCells(schema.field(i), i == 0, syntax, format.values, writer, lines);
            bytes += laterNull.length + cells[i].width();
        }
        lineBytes = bytes;
    }

    @Override
    protected int lineBytes() {
        return lineBytes;
    }

    @Override
    protected void print(ColumnVector[] columns, int from) {
        int marked = nullRows != null && NullRows.occurIn(columns, from, lines.count) ? nullRows.mark() : -1;
        for (int i = 0; i < cells.length; i++) {
            lines.mark(columns[i], from, i == 0 ? Mark.NONE : separator, i == 0 ? firstNull : laterNull);
            cells[i].print(columns[i], from);
            if (i == marked) {
                markNullRows(columns, from);
            }
        }
        lines.mark(lineEnd);
    }

    private void markNullRows(ColumnVector[] columns, int from) {
        for (int line = 0; line < lines.count; line++) {
            if (NullRows.occurIn(columns, from + line, 1)) {
                lines.append(line, emptyQuotes, 0, emptyQuotes.length, 0);
            }
        }
    }

    @Override
    protected void emit(byte[] text, int offset, int length) {
        if (transcoder == null) {
            super.emit(text, offset, length);
        } else {
            byte[] converted = transcoder.convert(text, offset, length);
            super.emit(converted, 0, converted.length);
        }
    }
}
