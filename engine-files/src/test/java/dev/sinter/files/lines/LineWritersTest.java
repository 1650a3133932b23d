package dev.sinter.files.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.sinter.context.Settings;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.csv.write.CsvWriterFormat;
import dev.sinter.files.format.EncodedFile;
import dev.sinter.files.format.FileWriterFormat;
import dev.sinter.files.json.JsonWriterFormat;
import dev.sinter.files.parquet.write.RandomData;
import dev.sinter.query.QueryContext;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextPrinter;
import dev.sinter.serde.csv.CsvSplitter;
import dev.sinter.serde.csv.CsvWriter;
import dev.sinter.serde.json.JsonText;
import dev.sinter.serde.json.JsonWriter;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The loops over columns give the bytes that writing one value at a time gives. */
class LineWritersTest {
    private static final ZoneId ZONE = ZoneId.of("Asia/Kathmandu");
    private static final int ROWS = 700;
    private static final String[] PIECES = {
        "a",
        "word",
        "longer than a word",
        " ",
        ",",
        ";",
        "\"",
        "\\",
        "\n",
        "\r",
        "\t",
        "\1",
        "\177",
        "#",
        "é",
        "音",
        "😀",
        "\uFEFF",
        "NA",
        "-",
        "1"
    };
    private static final List<Map<String, String>> CSV_OPTIONS = List.of(
            Map.of(),
            Map.of("escape", "\"", "lineSep", "\r\n"),
            Map.of("sep", "\t", "nullValue", "NA", "comment", "#"),
            Map.of("sep", "-", "nullValue", "0"),
            Map.of("sep", ":;", "comment", "1", "nullValue", "true"),
            Map.of("sep", "é", "emptyValue", "EMPTY"),
            Map.of("sep", " ", "quote", "."),
            Map.of("lineSep", ";", "escapeQuotes", "false"),
            Map.of("quoteAll", "true"),
            Map.of("ignoreLeadingWhiteSpace", "true", "ignoreTrailingWhiteSpace", "true"));

    private final Random random = new Random(5);
    private final RandomData data = new RandomData(5);
    private final QueryContext context = QueryContext.serial(Settings.defaults());
    private final Value value = new Value();

    private ColumnarBatch batch(List<DataType> others) {
        List<DataType> types = new ArrayList<>(others);
        types.add(AtomicType.STRING);
        types.add(AtomicType.STRING);
        types.add(new DecimalType(12, 10));
        Collections.shuffle(types, random);
        Collections.swap(types, 0, random.nextBoolean() ? types.indexOf(AtomicType.STRING) : 0);
        ColumnarBatch batch = data.batch(types, ROWS);
        for (ColumnVector column : batch.columns) {
            if (column.type == AtomicType.STRING) {
                column.release();
                for (int row = 0; row < ROWS; row++) {
                    column.append(text());
                }
            }
        }
        return batch;
    }

    private Value text() {
        StringBuilder text = new StringBuilder();
        for (int count = random.nextInt(random.nextInt(100) == 0 ? 3000 : 5); count > 0; count--) {
            text.append(PIECES[random.nextInt(random.nextBoolean() ? 3 : PIECES.length)]);
        }
        byte[] bytes = text.toString().getBytes(UTF_8);
        // A string that is cut short may end within a character.
        value.setBytes(bytes, 0, Math.max(0, bytes.length - random.nextInt(2)));
        value.isNull = random.nextInt(10) == 0;
        return value;
    }

    private static Schema schemaOf(ColumnarBatch batch) {
        List<Field> fields = new ArrayList<>();
        for (ColumnVector column : batch.columns) {
            fields.add(new Field(PIECES[fields.size() % PIECES.length] + fields.size(), column.type));
        }
        return new Schema(fields);
    }

    private void check(FileWriterFormat format, ColumnarBatch batch, byte[] expected) throws IOException {
        byte[] written = EncodedFile.of(format, schemaOf(batch), List.of(batch), context);
        assertThat(Arrays.mismatch(written, expected))
                .as("the first byte that differs")
                .isEqualTo(-1);
        assertThat(context.memory().used()).isZero();
    }

    @Test
    void csv() throws IOException {
        List<DataType> types = new ArrayList<>(RandomData.PRIMITIVES);
        types.remove(AtomicType.BINARY);
        for (Map<String, String> options : CSV_OPTIONS) {
            ColumnarBatch batch = batch(types);
            String lineEnd = options.getOrDefault("lineSep", "\n");
            CsvWriter.Syntax syntax = new CsvWriter.Syntax(
                    options.getOrDefault("sep", ","),
                    options.getOrDefault("quote", "\"").charAt(0),
                    options.getOrDefault("escape", "\\").charAt(0),
                    options.containsKey("comment") ? options.get("comment").charAt(0) : CsvSplitter.NONE,
                    List.of(lineEnd),
                    options.getOrDefault("nullValue", ""),
                    options.get("emptyValue"),
                    options.containsKey("quoteAll"),
                    !options.containsKey("escapeQuotes"),
                    options.containsKey("ignoreLeadingWhiteSpace"),
                    options.containsKey("ignoreTrailingWhiteSpace"));
            check(new CsvWriterFormat(new FileOptions(options), ZONE, false), batch, csvOf(batch, syntax));
        }
    }

    private byte[] csvOf(ColumnarBatch batch, CsvWriter.Syntax syntax) {
        CsvWriter writer = new CsvWriter(syntax, CsvWriter.Quoting.LOSSLESS, new Value());
        List<TextPrinter> printers = batch.types().stream()
                .map(type -> TextPrinter.of(type, new FormatOptions(Map.of(), ZONE), TextPrinter.Style.LOSSLESS))
                .toList();
        Value text = new Value();
        for (int row = 0; row < batch.size; row++) {
            for (int i = 0; i < printers.size(); i++) {
                if (i > 0) {
                    writer.writeSeparator();
                }
                if (batch.columns[i].read(row, value).isNull) {
                    writer.writeNull(i == 0);
                } else {
                    printers.get(i).print(value, text);
                    writer.write(text, i == 0);
                }
            }
            writer.writeRaw(syntax.specials().get(0).getBytes(UTF_8));
        }
        return Arrays.copyOf(writer.buffer(), writer.size());
    }

    @Test
    void json() throws IOException {
        for (int round = 0; round < 6; round++) {
            List<DataType> types = new ArrayList<>(round < 4 ? RandomData.PRIMITIVES : List.of());
            for (int i = 0; i < (round < 4 ? 5 : 0); i++) {
                types.add(data.type(3));
            }
            ColumnarBatch batch = batch(types);
            Map<String, String> options = Map.of(
                    "ignoreNullFields", String.valueOf(round % 2 == 0),
                    "writeNonAsciiCharacterAsCodePoint", String.valueOf(round / 2 == 1));
            check(
                    new JsonWriterFormat(new FileOptions(options), ZONE, false),
                    batch,
                    jsonOf(batch, round % 2 == 1, round / 2 == 1));
        }
    }

    private byte[] jsonOf(ColumnarBatch batch, boolean writesNulls, boolean asciiOnly) throws IOException {
        FormatOptions options =
                new FormatOptions(Map.of(Names.key("ignoreNullFields"), String.valueOf(!writesNulls)), ZONE);
        List<JsonWriter> writers = batch.types().stream()
                .map(type -> new JsonWriter(type, options, true))
                .toList();
        Schema schema = schemaOf(batch);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = (asciiOnly ? JsonText.LENIENT : JsonText.OUTPUT).createGenerator(bytes)) {
            out.setRootValueSeparator(null).setHighestNonEscapedChar(asciiOnly ? 0x7F : 0);
            for (int row = 0; row < batch.size; row++) {
                out.writeStartObject();
                for (int i = 0; i < writers.size(); i++) {
                    if (!batch.columns[i].read(row, value).isNull || writesNulls) {
                        out.writeFieldName(new SerializedString(schema.field(i).name()));
                        writers.get(i).write(value, out);
                    }
                }
                out.writeEndObject();
                out.writeRaw('\n');
            }
        }
        return bytes.toByteArray();
    }
}
