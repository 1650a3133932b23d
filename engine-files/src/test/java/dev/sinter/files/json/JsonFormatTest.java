package dev.sinter.files.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.EncodedFile;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonFormatTest {
    private static final QueryContext CONTEXT = QueryContext.serial(Settings.defaults());

    @TempDir
    Path folder;

    private boolean detect;
    private int rangeBytes = 1 << 20;
    private @Nullable Schema given;

    private JsonFormat format(String... options) {
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < options.length; i += 2) {
            values.put(options[i], options[i + 1]);
        }
        return new JsonFormat(
                new FormatRequest(new FileOptions(values), ZoneId.of("UTC"), detect, given != null), rangeBytes, true);
    }

    private DataFile file(byte[] bytes) throws IOException {
        return DataFile.of(Files.write(Files.createTempFile(folder, "data", ".json"), bytes));
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private String types(String text, String... options) throws IOException {
        return StructType.of(format(options).infer(file(utf8(text)), CONTEXT)).sql();
    }

    private String read(String text, String... options) throws IOException {
        return read(utf8(text), options);
    }

    /** The rows that a file holds, as the writer prints them. */
    private String read(byte[] bytes, String... options) throws IOException {
        JsonFormat format = format(options);
        DataFile file = file(bytes);
        Schema schema = given != null ? given : format.infer(file, CONTEXT);
        List<Integer> ordinals = IntStream.range(0, schema.size()).boxed().toList();
        BatchSource source = format.open(file, schema).read(ordinals, List.of(), CONTEXT);
        List<ColumnarBatch> rows = new ArrayList<>();
        try (BatchIterator batches = source.newIterator()) {
            for (int morsel = 0; morsel < source.morsels(); morsel++) {
                batches.open(morsel);
                for (ColumnarBatch batch; (batch = batches.next()) != null; ) {
                    rows.add(batch.copy());
                }
            }
        }
        JsonWriterFormat lines = new JsonWriterFormat(new FileOptions(Map.of()), ZoneId.of("UTC"), false);
        byte[] written = EncodedFile.of(lines, schema, rows, CONTEXT);
        assertThat(CONTEXT.memory().used()).isZero();
        return new String(written, StandardCharsets.UTF_8);
    }

    private void give(DataType type) {
        given = new Schema(List.of(new Field("a", type)));
    }

    private void fails(String text, String... parts) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(SinterException.class)
                .hasMessageContaining(".json, line ")
                .hasMessageContainingAll(parts);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(utf8(text));
        }
        return bytes.toByteArray();
    }

    @Test
    void everyLayoutGivesTheSameRowsWhereverRangesEnd() throws IOException {
        String lines = "{'a':1,'b':[{'c':'é}\\n{😀'},{}]}\n{'a':2}\n{'b':[]}\n".replace('\'', '"');
        String pretty = lines.replace("},{", "},\n{").replace("{\"", "{\n  \"").replace("}]", "}\n]\n");
        List<byte[]> layouts = List.of(
                utf8(lines),
                utf8(lines.strip()),
                utf8("\uFEFF\r\n" + lines.replace("\n", " \r\n\r\n")),
                utf8(lines.replace("\n", "\r")),
                utf8(lines.replace("\n", "")),
                utf8(pretty),
                utf8("[" + lines.strip().replace("\n", ",\n") + "]"),
                lines.getBytes(StandardCharsets.UTF_16),
                ("\uFEFF" + lines).getBytes(StandardCharsets.UTF_16LE),
                gzip(lines));
        for (byte[] layout : layouts) {
            for (rangeBytes = 1; rangeBytes < 70; rangeBytes += 1 + rangeBytes / 4) {
                assertThat(read(layout)).isEqualTo(lines);
            }
        }
        assertThat(read(pretty, "multiLine", "true", "mode", "PERMISSIVE")).isEqualTo(lines);
        assertThat(read(lines.replace("\n", "|"), "lineSep", "|")).isEqualTo(lines);
        assertThat(read(" [ ]\n")).isEmpty();
        assertThat(read("")).isEmpty();
    }

    @Test
    void charactersMayStraddleBuffers() throws IOException {
        String lines = "{\"a\":\"€😀é\"}\n".repeat(20_000);
        assertThat(read(lines)).isEqualTo(lines);
        assertThat(read(gzip(lines))).isEqualTo(lines);
        assertThat(read(lines.getBytes(StandardCharsets.UTF_16LE), "encoding", "UTF-16LE"))
                .isEqualTo(lines);
    }

    @Test
    void aValueReadAsTextKeepsItsSpellingAcrossBuffers() throws IOException {
        give(AtomicType.STRING);
        StringBuilder text = new StringBuilder();
        StringBuilder expected = new StringBuilder();
        for (int length = 0; length < 900; length++) {
            String value = "[ 1.50,  'é" + "x".repeat(length % 300 == 0 ? 70_000 : length) + "' ]";
            text.append("{'a': ").append(value).append(" }\n");
            expected.append("{\"a\":\"").append(value).append("\"}\n");
        }
        rangeBytes = 100_000;
        assertThat(read("\uFEFF" + text)).isEqualTo(expected.toString());
        assertThat(read(text.toString(), "mode", "PERMISSIVE")).isEqualTo(expected.toString());
        assertThat(read(text.toString(), "mode", "PERMISSIVE", "multiLine", "true"))
                .isEqualTo(expected.toString());
    }

    @Test
    void infersAsSparkDoes() throws IOException {
        assertThat(
                        types(
                                "{'z':1,'d':'2025-01-02','m':1,'n':null,'e':{},'s':{'y':[]}}\n{'z':2.5,'m':[1],'s':{'x':true}}"))
                .isEqualTo("struct<d:string,m:string,n:string,s:struct<x:boolean,y:array<string>>,z:double>");
        assertThat(types("{'a':1,'b':null}", "primitivesAsString", "true", "dropFieldIfAllNull", "true"))
                .isEqualTo("struct<a:string>");
        assertThat(types("{'a':1.50,'t':'2025-01-02T03:04:05Z'}", "prefersDecimal", "true", "inferTimestamp", "true"))
                .isEqualTo("struct<a:decimal(3,2),t:timestamp>");
        assertThat(read("{'a':1.10}{'a':{'b':1.10}}{'a':'x'}"))
                .isEqualTo("{\"a\":\"1.10\"}\n{\"a\":\"{'b':1.10}\"}\n{\"a\":\"x\"}\n");
    }

    @Test
    void detectionLosesNoDigits() throws IOException {
        assertThat(types("{'a':9007199254740993,'b':1e400}{'a':0.5}")).isEqualTo("struct<a:double,b:double>");
        detect = true;
        assertThat(types("{'c':1e300,'d':NaN}")).isEqualTo("struct<c:double,d:double>");
        assertThat(read("{'a':9007199254740993}{'a':0.5}")).isEqualTo("{\"a\":9007199254740993.0}\n{\"a\":0.5}\n");
        for (String number : List.of(
                "12345678901234567890123", "3.14159265358979323846", "99999999999999.99", "1e400", "9".repeat(50))) {
            assertThat(read("{'a':" + number + "}")).contains(number);
        }
    }

    @Test
    void detectsDatesAndDecimalsAndKeepsOrder() throws IOException {
        detect = true;
        assertThat(types(
                        "{'p':59.80,'d':'2025-01-02','t':'2025-01-02','x':'2025-02-30','y':'2025','e':1e30,'f':1.5e3}\n"
                                + "{'p':100,'t':'2025-01-02 03:04:05.123456+01:00'}"))
                .matches(
                        "struct<p:decimal\\(\\d+,2\\),d:date,t:timestamp,x:string,y:string,e:double,f:decimal\\(4,0\\)>");
        assertThat(read("{'d':'03/04/2025'}", "dateFormat", "dd/MM/yyyy")).isEqualTo("{\"d\":\"2025-04-03\"}\n");
    }

    @Test
    void badInputNamesItsPlace() throws IOException {
        String good = "{\"a\":1}\r\n".repeat(9);
        for (int size : new int[] {16, 1000}) {
            rangeBytes = size;
            fails("\uFEFF" + good + "{\"é\":1,\"é\":2}", "line 10, column 8", "`é` occurs twice");
            fails(good + "{\"A\":1}", "line 10, column 2", "differ only in case");
            fails(good + "{\"a\":\"x", "line 10", "truncated");
            fails(good + "{\"a\":x}\n" + good, "line 10", "'x'");
            fails(good + "7", "line 10, column 1", "must be an object");
        }
        fails("[{\"a\":1},\n{\"a\":2}", "line 2", "truncated");

        fails("// note\n{}", "allowComments");
        byte[] latin = "{}\n{\"a\":\"é\"}".getBytes(StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> read(latin)).hasMessageContainingAll("line 2, column 7", "`encoding`");
        assertThat(read(latin, "encoding", "ISO-8859-1")).contains("é");
        byte[] packed = gzip(good);
        assertThatThrownBy(() -> read(Arrays.copyOf(packed, packed.length - 5))).hasMessageContaining("gzip");
        assertThatThrownBy(() -> read(Arrays.copyOf(packed, 4))).hasMessageContaining("gzip");
        assertThatThrownBy(() -> format("multiLines", "true")).hasMessageContaining("unknown");
    }

    @Test
    void limitsAreStated() throws IOException {
        String deepest = "{\"a\":".repeat(200) + "1" + "}".repeat(200) + "\n";
        assertThat(read(deepest)).isEqualTo(deepest);
        fails("{\"a\":" + "[".repeat(100_000), "limit of 200 levels");
        fails("{\"a\":" + "1".repeat(2000) + "}", "limit of 1000 digits");
        fails("{\"a\":\"" + "x".repeat(17 << 20) + "\"}", "limit of 16777216 characters");
        fails(
                IntStream.range(0, 10_001).mapToObj(i -> "{'k" + i + "':1}").collect(Collectors.joining()),
                "limit of 10000");
    }

    @Test
    void valuesMustFitAGivenSchema() throws IOException {
        give(AtomicType.BYTE);
        assertThat(read("{'a':-128,'other':[{}]}")).isEqualTo("{\"a\":-128}\n");
        for (String value : List.of("200", "1.5", "\"1\"", "true")) {
            fails("{}\n{\"a\":" + value + "}", "line 2, column 6", "`a`", value, "tinyint");
        }
        fails("{'a':1,'A':2}", "differ only in case", "`mode`");
        assertThat(read("{'a':1,'a':2}{'a':''}")).isEqualTo("{\"a\":2}\n{}\n");
        give(new DecimalType(4, 2));
        fails("{'a':100}", "decimal(4,2)");
        fails("{'a':'1,5'}", "decimal(4,2)");
        give(AtomicType.FLOAT);
        assertThat(read("{'a':1e60}")).contains("Infinity");
        give(new MapType(AtomicType.INT, new ArrayType(AtomicType.DATE)));
        fails("{'a':{'1':['soon']}}", "`a[][]`", "date");
        fails("{'a':{'1':[],'01':[]}}", "twice");
    }

    @Test
    void lenientModesKeepOrDropMalformedLines() throws IOException {
        String text = "{'a':1,'b':'x'}\n{'a':\n\n{'a':'two','b':'y'}\n{'a':3}\n";
        assertThat(types(text, "mode", "permissive")).isEqualTo("struct<_corrupt_record:string,a:string,b:string>");
        given = new Schema(List.of(
                new Field("a", AtomicType.INT),
                new Field("b", AtomicType.STRING),
                new Field("bad", AtomicType.STRING)));
        assertThat(read(text, "mode", "DROPMALFORMED")).isEqualTo("{\"a\":1,\"b\":\"x\"}\n{\"a\":3}\n");
        assertThat(read(text, "mode", "PERMISSIVE", "columnNameOfCorruptRecord", "bad"))
                .isEqualTo("""
                        {"a":1,"b":"x"}
                        {"bad":"{'a':"}
                        {"b":"y","bad":"{'a':'two','b':'y'}"}
                        {"a":3}
                        """);
        assertThat(read("[{'a':[]},\n7,\n{'a':3}]", "multiLine", "true", "mode", "DROPMALFORMED"))
                .isEqualTo("{\"a\":3}\n");
    }

    @Test
    void writtenValuesReadBackEqual() throws IOException {
        Map<DataType, String> values = Map.of(
                AtomicType.TIMESTAMP,
                "'1969-12-31T23:59:59.999999Z'",
                AtomicType.TIMESTAMP_NTZ,
                "'2025-01-02T03:04:05.120'",
                AtomicType.BINARY,
                "'AP8='",
                AtomicType.DOUBLE,
                "'-Infinity'",
                AtomicType.FLOAT,
                "-0.0",
                AtomicType.STRING,
                "''",
                new DecimalType(38, 10),
                "1E-10",
                new MapType(AtomicType.DATE, new ArrayType(AtomicType.LONG)),
                "{'2025-01-02':[1,null]}");
        for (Map.Entry<DataType, String> entry : values.entrySet()) {
            give(entry.getKey());
            String line = ("{'a':" + entry.getValue() + "}\n{}\n").replace('\'', '"');
            assertThat(read(line)).isEqualTo(line);
        }
    }
}
