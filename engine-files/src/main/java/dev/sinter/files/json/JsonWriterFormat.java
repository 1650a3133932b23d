package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.files.format.FileWriterFormat;
import dev.sinter.files.format.RowWriter;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.json.JsonText;
import dev.sinter.serde.json.JsonWriter;
import dev.sinter.text.Names;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Writes JSON lines in UTF-8: an object for each row. */
public final class JsonWriterFormat implements FileWriterFormat {
    private final FormatOptions values;
    private final boolean writesNulls;
    private final boolean asciiOnly;
    private final String separator;

    /**
     * @param keepsNulls whether NULL fields are written unless {@code ignoreNullFields} says otherwise, so that the
     *     file shows all its columns in their order
     */
    public JsonWriterFormat(FileOptions options, ZoneId zone, boolean keepsNulls) {
        Map<String, String> shared = JsonOptions.patterns(options, DatetimePattern::forFormatting);
        writesNulls = !options.flag("ignoreNullFields", !keepsNulls);
        shared.put(Names.key("ignoreNullFields"), String.valueOf(!writesNulls));
        values = new FormatOptions(shared, zone);
        asciiOnly = options.flag("writeNonAsciiCharacterAsCodePoint", false);
        separator = options.text("lineSep", "\n");
        if (separator.isEmpty()) {
            throw FileOptions.invalid("lineSep", "must not be empty");
        }
        options.expect("encoding", "UTF-8");
        options.expect("charset", "UTF-8");
        options.expect("locale", "en-US");
        options.refuseOthers(List.of("pretty"));
    }

    @Override
    public String extension() {
        return ".json";
    }

    @Override
    public void check(Schema schema) {
        new JsonWriter(StructType.of(schema), values, true);
    }

    @Override
    public FileEncoding encoding(Schema schema) {
        return (out, context) -> create(out, schema);
    }

    private RowWriter create(BlockOutput out, Schema schema) {
        try {
            JsonFactory factory = asciiOnly ? JsonText.LENIENT : JsonText.OUTPUT;
            JsonGenerator generator = factory.createGenerator(out)
                    .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                    .setRootValueSeparator(null)
                    .setHighestNonEscapedChar(asciiOnly ? 0x7F : 0);
            return new Lines(generator, out, schema);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class Lines implements RowWriter {
        private final JsonGenerator generator;
        private final SerializedString[] names;
        private final JsonWriter[] columns;
        private final BlockOutput out;
        private int rows;
        private final Value value = new Value();

        Lines(JsonGenerator generator, BlockOutput out, Schema schema) {
            this.out = out;
            this.generator = generator;
            names = new SerializedString[schema.size()];
            columns = new JsonWriter[schema.size()];
            for (int i = 0; i < columns.length; i++) {
                names[i] = new SerializedString(schema.field(i).name());
                columns[i] = new JsonWriter(schema.field(i).type(), values, true);
            }
        }

        @Override
        public void write(ColumnarBatch batch, int from, int count) {
            try {
                for (int row = from; row < from + count; row++) {
                    generator.writeStartObject();
                    for (int i = 0; i < columns.length; i++) {
                        if (!batch.columns[i].read(row, value).isNull || writesNulls) {
                            generator.writeFieldName(names[i]);
                            columns[i].write(value, generator);
                        }
                    }
                    generator.writeEndObject();
                    generator.writeRaw(separator);
                    rows++;
                    if (out.isFull()) {
                        endBlock();
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void endBlock() {
            try {
                generator.flush();
                if (rows > 0) {
                    out.endBlock(rows, null);
                    rows = 0;
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
