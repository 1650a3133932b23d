package dev.sinter.files.json;

import dev.sinter.datetime.DatetimePattern;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.files.format.FileWriterFormat;
import dev.sinter.files.json.write.JsonEncoding;
import dev.sinter.files.lines.ColumnCells;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.json.JsonWriter;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.time.ZoneId;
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
        options.expect("pretty", "false");
        options.expect("sortKeys", "false");
    }

    @Override
    public String extension() {
        return ".json";
    }

    @Override
    public void check(Schema schema) {
        for (Field field : schema.fields()) {
            if (field.type() != AtomicType.STRING
                    && ColumnCells.alphabet(field.type(), values).isEmpty()) {
                new JsonWriter(field.type(), values, true);
            }
        }
    }

    @Override
    public FileEncoding encoding(Schema schema) {
        return new JsonEncoding(schema, values, writesNulls, asciiOnly, separator);
    }
}
