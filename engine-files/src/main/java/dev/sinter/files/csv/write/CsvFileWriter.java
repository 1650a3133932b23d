package dev.sinter.files.csv.write;

import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.format.RowWriter;
import dev.sinter.serde.TextPrinter;
import dev.sinter.serde.csv.CsvWriter;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes one CSV file. A field is quoted whenever it would otherwise be read as something else. */
final class CsvFileWriter implements RowWriter {
    private static final int FLUSH_BYTES = 64 << 10;

    private final BlockOutput out;
    private final @Nullable Transcoder transcoder;
    private int rows;
    private final CsvWriterFormat format;
    private final Schema schema;
    private final TextPrinter[] printers;
    private final Value[] texts;
    private final Value value = new Value();
    private final byte[] lineEnd;
    private final CsvWriter writer;
    private final @Nullable NullRows nullRows;

    CsvFileWriter(BlockOutput out, Schema schema, CsvWriterFormat format, @Nullable NullRows nullRows) {
        this.out = out;
        this.format = format;
        this.schema = schema;
        transcoder = format.charset.equals(StandardCharsets.UTF_8) ? null : new Transcoder(format.charset);
        printers = new TextPrinter[schema.size()];
        Arrays.setAll(printers, i -> TextPrinter.of(schema.field(i).type(), format.values, TextPrinter.Style.LOSSLESS));
        texts = Value.row(schema.size());
        lineEnd = format.lineEnd.getBytes(StandardCharsets.UTF_8);
        writer = new CsvWriter(format.syntax(schema.size()), CsvWriter.Quoting.LOSSLESS, new Value());
        this.nullRows = nullRows;
    }

    @Override
    public void write(ColumnarBatch batch, int from, int count) {
        ColumnVector[] columns = batch.columns;
        for (int row = from; row < from + count; row++) {
            int marked = nullRows != null && NullRows.isAllNull(columns, row) ? nullRows.mark() : -1;
            for (int i = 0; i < columns.length; i++) {
                if (columns[i].isNull(row)) {
                    if (i == marked) {
                        writer.writeEmptyQuotes();
                    }
                    writer.writeNull(i == 0);
                } else {
                    printers[i].print(columns[i].read(row, value), texts[i]);
                    field(texts[i], i);
                }
                endField(i);
            }
            rows++;
            if (writer.size() >= FLUSH_BYTES) {
                flush();
                if (out.isFull()) {
                    endBlock();
                }
            }
        }
    }

    private void field(Value text, int column) {
        if (!writer.write(text, column == 0)) {
            throw CsvEncoding.needsQuotes(schema.field(column));
        }
    }

    private void endField(int column) {
        if (column + 1 < printers.length) {
            writer.writeSeparator();
        } else {
            writer.writeRaw(lineEnd);
        }
    }

    private void flush() {
        if (transcoder == null) {
            out.write(writer.buffer(), 0, writer.size());
        } else {
            byte[] bytes = transcoder.convert(writer.buffer(), writer.size());
            out.write(bytes, 0, bytes.length);
        }
        writer.clear();
    }

    @Override
    public void endBlock() {
        if (rows > 0) {
            flush();
            out.endBlock(rows, null);
            rows = 0;
        }
    }
}
