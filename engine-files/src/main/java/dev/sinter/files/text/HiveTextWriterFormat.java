package dev.sinter.files.text;

import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.files.format.FileWriterFormat;
import dev.sinter.files.format.RowWriter;
import dev.sinter.query.QueryContext;
import dev.sinter.types.Schema;
import java.nio.charset.StandardCharsets;
import java.util.StringJoiner;

/** Writes a text table of Hive's. Where readers skip lines, a file begins with as many lines of the columns' names. */
final class HiveTextWriterFormat implements FileWriterFormat {
    private final HiveLines lines;

    HiveTextWriterFormat(HiveLines lines) {
        this.lines = lines;
    }

    @Override
    public String extension() {
        return "";
    }

    @Override
    public void check(Schema schema) {
        lines.check(schema);
    }

    @Override
    public FileEncoding encoding(Schema schema) {
        return new FileEncoding() {
            @Override
            public RowWriter newWriter(BlockOutput out, QueryContext context) {
                return new HiveLineWriter(schema, lines, out);
            }

            @Override
            public byte[] head() {
                StringJoiner names =
                        new StringJoiner(new String(lines.separators[0], StandardCharsets.UTF_8), "", "\n");
                schema.fields().forEach(field -> names.add(field.name().replaceAll("[\r\n]", " ")));
                return names.toString().repeat(lines.headerLines).getBytes(StandardCharsets.UTF_8);
            }
        };
    }
}
