package dev.sinter.files.csv.write;

import dev.sinter.SinterException;
import dev.sinter.files.format.RowWriter;
import dev.sinter.serde.TextPrinter;
import dev.sinter.serde.csv.CsvWriter;
import dev.sinter.text.Names;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes one CSV file. A field is quoted whenever it would otherwise be read as something else. */
final class CsvFileWriter implements RowWriter {
    private static final int FLUSH_BYTES = 64 << 10;

    private final OutputStream out;
    private final @Nullable Writer transcoder;
    private final CsvWriterFormat format;
    private final Schema schema;
    private final TextPrinter[] printers;
    private final Value[] texts;
    private final Value value = new Value();
    private final byte[] lineEnd;
    private final CsvWriter writer;
    private final @Nullable NullRows nullRows;

    CsvFileWriter(OutputStream out, Schema schema, CsvWriterFormat format) {
        this.out = out;
        this.format = format;
        this.schema = schema;
        transcoder = format.charset.equals(StandardCharsets.UTF_8)
                ? null
                : new OutputStreamWriter(out, format.charset.newEncoder());
        printers = new TextPrinter[schema.size()];
        Arrays.setAll(printers, i -> TextPrinter.of(schema.field(i).type(), format.values, TextPrinter.Style.LOSSLESS));
        texts = Value.row(schema.size());
        lineEnd = format.lineEnd.getBytes(StandardCharsets.UTF_8);
        writer = new CsvWriter(format.syntax(schema.size()), CsvWriter.Quoting.LOSSLESS, new Value());
        nullRows = format.marksNullRows && schema.size() > 1 ? new NullRows(schema, !format.quote.isEmpty()) : null;
        if (format.header) {
            for (int i = 0; i < schema.size(); i++) {
                field(value.setString(schema.field(i).name()), i);
                endField(i);
            }
        }
    }

    @Override
    public void write(ColumnarBatch batch) {
        ColumnVector[] columns = batch.columns;
        if (nullRows != null) {
            nullRows.survey(batch);
        }
        for (int row = 0; row < batch.size; row++) {
            int marked = nullRows != null && isAllNull(columns, row) ? nullRows.mark() : -1;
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
            if (writer.size() >= FLUSH_BYTES) {
                flush();
            }
        }
    }

    private static boolean isAllNull(ColumnVector[] columns, int row) {
        for (ColumnVector column : columns) {
            if (!column.isNull(row)) {
                return false;
            }
        }
        return true;
    }

    private void field(Value text, int column) {
        if (!writer.write(text, column == 0)) {
            throw new SinterException(
                    "22023",
                    "A value of the column " + Names.quote(schema.field(column).name())
                            + " cannot be written without quotes, and the option `quote` turns them off");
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
        try {
            if (transcoder == null) {
                out.write(writer.buffer(), 0, writer.size());
            } else {
                transcoder.append(
                        StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(writer.buffer(), 0, writer.size())));
                transcoder.flush();
            }
        } catch (CharacterCodingException e) {
            throw new SinterException(
                    "22021", "A value has a character that the encoding " + format.charset + " lacks; use UTF-8", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        writer.clear();
    }

    @Override
    public void finish() {
        if (nullRows != null) {
            nullRows.finish();
        }
        flush();
    }
}
