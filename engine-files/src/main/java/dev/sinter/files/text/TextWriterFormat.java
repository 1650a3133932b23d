package dev.sinter.files.text;

import dev.sinter.SinterException;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.files.format.FileWriterFormat;
import dev.sinter.files.format.RowWriter;
import dev.sinter.query.QueryContext;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes the strings of one column as lines, as they are. As in Spark, NULL is an empty line. */
final class TextWriterFormat implements FileWriterFormat, FileEncoding {
    private final byte[] separator;

    TextWriterFormat(FileOptions options) {
        separator = options.text("lineSep", "\n").getBytes(StandardCharsets.UTF_8);
        if (separator.length == 0) {
            throw FileOptions.invalid("lineSep", "must not be empty");
        }
        options.expect("encoding", "UTF-8");
        // Tables of text pass their options to both sides.
        options.flag("wholetext", false);
    }

    @Override
    public String extension() {
        return ".txt";
    }

    @Override
    public void check(Schema schema) {
        if (!schema.types().equals(List.of(AtomicType.STRING))) {
            throw SinterException.unsupported("writing " + StructType.of(schema).sql()
                            + " as text, which takes one column of type string besides the partition columns")
                    .named("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE");
        }
    }

    @Override
    public FileEncoding encoding(Schema schema) {
        return this;
    }

    @Override
    public RowWriter newWriter(BlockOutput out, QueryContext context) {
        return new RowWriter() {
            private final Value holder = new Value();
            private int rows;

            @Override
            public void write(ColumnarBatch batch, int from, int count) {
                for (int row = from; row < from + count; row++) {
                    Value line = batch.columns[0].read(row, holder);
                    if (!line.isNull) {
                        out.write(line.bytes, line.offset, line.length);
                    }
                    out.write(separator, 0, separator.length);
                    rows++;
                    if (out.isFull()) {
                        endBlock();
                    }
                }
            }

            @Override
            public void endBlock() {
                if (rows > 0) {
                    out.endBlock(rows, null);
                    rows = 0;
                }
            }
        };
    }
}
