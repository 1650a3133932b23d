package dev.sinter.files.csv.write;

import dev.sinter.SinterException;
import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.files.format.RowWriter;
import dev.sinter.query.QueryContext;
import dev.sinter.serde.csv.CsvWriter;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the workers of one CSV write share: the header, and what is known about rows of NULLs. */
final class CsvEncoding implements FileEncoding {
    private final Schema schema;
    private final CsvWriterFormat format;
    private final @Nullable NullRows nullRows;

    CsvEncoding(Schema schema, CsvWriterFormat format) {
        this.schema = schema;
        this.format = format;
        this.nullRows =
                format.marksNullRows && schema.size() > 1 ? new NullRows(schema, !format.quote.isEmpty()) : null;
    }

    static SinterException needsQuotes(Field field) {
        return new SinterException(
                "22023",
                "A value of the column " + Names.quote(field.name())
                        + " cannot be written without quotes, and the option `quote` turns them off");
    }

    @Override
    public RowWriter newWriter(BlockOutput out, QueryContext context) {
        return new CsvFileWriter(out, schema, format, nullRows, context.memory());
    }

    @Override
    public byte[] head() {
        CsvWriter header = new CsvWriter(format.syntax(schema.size()), CsvWriter.Quoting.LOSSLESS, new Value());
        for (int i = 0; format.header && i < schema.size(); i++) {
            if (!header.write(new Value().setString(schema.field(i).name()), i == 0)) {
                throw needsQuotes(schema.field(i));
            }
            if (i + 1 < schema.size()) {
                header.writeSeparator();
            } else {
                header.writeRaw(format.lineEnd.getBytes(StandardCharsets.UTF_8));
            }
        }
        if (format.charset.equals(StandardCharsets.UTF_8)) {
            return Arrays.copyOf(header.buffer(), header.size());
        }
        LineTranscoder transcoder = new LineTranscoder(format.charset);
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        head.writeBytes(transcoder.preamble);
        head.writeBytes(transcoder.convert(header.buffer(), 0, header.size()));
        return head.toByteArray();
    }

    @Override
    public boolean survey(ColumnarBatch batch) {
        return nullRows == null || nullRows.survey(batch);
    }

    @Override
    public void finish() {
        if (nullRows != null) {
            nullRows.finish();
        }
    }
}
