package dev.sinter.files.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvFormatTest {
    private static final Schema TWO_STRINGS = schema(AtomicType.STRING, AtomicType.STRING);
    private static final Schema NUMBER_AND_STRING = schema(AtomicType.INT, AtomicType.STRING);

    @TempDir
    Path folder;

    @Test
    void readsEveryType() throws IOException {
        Schema schema = schema(
                AtomicType.BOOLEAN,
                AtomicType.BYTE,
                AtomicType.SHORT,
                AtomicType.INT,
                AtomicType.LONG,
                AtomicType.FLOAT,
                AtomicType.DOUBLE,
                new DecimalType(5, 2),
                new DecimalType(30, 1),
                AtomicType.DATE,
                AtomicType.TIMESTAMP,
                AtomicType.BINARY);
        String text = "true,-1,300,\"70000\",9000000000,1.5,2e3,1.005,-12345678901234567890.5,1970-01-03,"
                + "1970-01-01 01:00:01,raw\n,,,\"\",,,,,,,,";
        assertThat(read(text, schema))
                .containsExactly(
                        "1|-1|300|70000|9000000000|1.5|2000.0|101|-12345678901234567890.5|2|1000000|raw",
                        "NULL|".repeat(11) + "NULL");
    }

    @Test
    void readsQuotesAndLineEndings() throws IOException {
        String text = "\uFEFFa,b\r\n\r\n  \n\"x,y\",\"say \\\"hi\\\"\"\r\"two\r\nlines\",\"\"\n"
                + ",5\" disk\n\"a\\\"b\\\\\",\"c\\d\"";
        assertThat(read(text, TWO_STRINGS, "multiLine", "true"))
                .containsExactly("a|b", "x,y|say \"hi\"", "two\nlines|NULL", "NULL|5\" disk", "a\"b\\|c\\d");
    }

    @Test
    void followsTheOptions() throws IOException {
        String text = "# it's \"open\n\n'the\nid'\tname\n1\t'a\t''b'\n#\t'\nNA\tNA\n";
        assertThat(read(
                        text,
                        NUMBER_AND_STRING,
                        "DELIMITER",
                        "\\t",
                        "header",
                        "True",
                        "multiLine",
                        "true",
                        "escape",
                        "'",
                        "quote",
                        "'",
                        "comment",
                        "#",
                        "nullValue",
                        "NA"))
                .containsExactly("1|a\t'b", "NULL|NULL");
        assertThat(read("\"a,b\"\n", TWO_STRINGS, "quote", "")).containsExactly("\"a|b\"");
        assertThat(read("\"a\\\",b\n", TWO_STRINGS, "escape", "\"")).containsExactly("a\\|b");
        assertThat(read("a\n \n\n b\n", schema(AtomicType.STRING))).containsExactly("a", " b");
        assertThat(read("", TWO_STRINGS, "header", "true")).isEmpty();
    }

    @Test
    void readsSingleByteEncodingsOnlyWhenTold() throws IOException {
        byte[] bytes = {'1', ',', 'a', '\n', '2', ',', 'c', 'a', 'f', (byte) 0xE9, (byte) 0x80, '\n', '3', ',', '\n'};
        Path file = Files.write(folder.resolve("old.csv"), bytes);
        assertThat(rows(open(file, NUMBER_AND_STRING, 5, "encoding", "windows-1252"), false))
                .containsExactly("1|a", "2|café€", "3|NULL");
        assertThatThrownBy(() -> rows(open(file, NUMBER_AND_STRING, 100), false))
                .hasMessageContainingAll("line 2, column 2", "not valid UTF-8", "22021");
    }

    @Test
    void acceptsJustTheUtf8ThatTheJdkDoes() {
        int[] edges = {0x41, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5};
        Random random = new Random(1);
        for (int trial = 0; trial < 20_000; trial++) {
            byte[] bytes = new byte[16];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) edges[random.nextInt(i == 0 ? edges.length : 8)];
            }
            int length = 1 + random.nextInt(4);
            assertThat(Utf8Validator.isValid(bytes, 0, length))
                    .isEqualTo(!new String(bytes, 0, length, StandardCharsets.UTF_8).contains("\uFFFD"));
        }
    }

    @Test
    void readsRandomFilesAlikeWhereverTheRangesFall() throws IOException {
        String[] pieces = {"a", "text ", ",", "\"", "\n", "\r\n", "\\", "#", "音", "-", "\t"};
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            StringBuilder text = new StringBuilder("first,second\n");
            List<String> expected = new ArrayList<>();
            int count = seed % 10 == 0 ? 3000 : random.nextInt(30);
            for (int row = 0; row < count; row++) {
                List<String> values = new ArrayList<>();
                for (int column = 0; column < 2; column++) {
                    String value = random.ints(random.nextInt(4), 0, random.nextBoolean() ? 2 : pieces.length)
                            .mapToObj(piece -> pieces[piece])
                            .collect(Collectors.joining());
                    boolean quoted = value.matches("(?s)[\"#].*|.*[,\n].*") || random.nextInt(8) == 0;
                    String inner = value.replace("\\", "\\\\").replace("\"", random.nextBoolean() ? "\"\"" : "\\\"");
                    text.append(quoted ? '"' + inner + '"' : value).append(column == 0 ? "," : "");
                    values.add(value.isEmpty() ? "NULL" : value);
                }
                expected.add(String.join("|", values));
                text.append(
                        List.of("\n", "\n", "\r\n", "\r", "\n\n", "\n#,\"\n").get(random.nextInt(6)));
            }
            Path file = Files.writeString(folder.resolve("part-0.csv"), text);
            for (int rangeBytes : count > 100 ? new int[] {5000, 1 << 20} : new int[] {1 + seed % 7, 64, 1 << 20}) {
                Opened table = open(file, TWO_STRINGS, rangeBytes, "header", "true", "comment", "#");
                assertThat(rows(table, seed % 2 == 1)).as("seed %d", seed).isEqualTo(expected);
            }
            Path packed = folder.resolve("part-0.csv.gz");
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
                out.write(Files.readAllBytes(file));
            }
            Opened streamed = open(packed, TWO_STRINGS, 1 + 3 * seed, "header", "true", "comment", "#");
            assertThat(rows(streamed, false)).as("seed %d", seed).isEqualTo(expected);
        }
    }

    @Test
    void readsStrayQuotesAsSparkDoesWhereverTheRangesFall() throws IOException {
        String text = """
                "a""b",1
                "Quoted" and more,2
                "a" ,"a"b"c"
                "a"",b"
                "a,b"c,\"\"\"\"
                """;
        for (String multiLine : List.of("false", "true")) {
            assertThat(read(text, TWO_STRINGS, "multiLine", multiLine))
                    .containsExactly(
                            "\"a\"\"b\"|1", "\"Quoted\" and more|2", "a|\"a\"b\"c\"", "a\"|b\"", "\"a,b\"c|\"\"");
        }
        assertThat(read("1,\"Open\r\n2,size 3\"\n3,\"a\\", TWO_STRINGS))
                .containsExactly("1|Open", "2|size 3\"", "3|a\\");
        assertThat(read("1,\"a\n2,c\n", TWO_STRINGS, "multiLine", "true", "mode", "PERMISSIVE"))
                .containsExactly("1|a\n2,c\n");
    }

    @Test
    void namesThePlaceAndCauseOfAMalformedRecord() {
        assertMalformed("1,a\r\n\r\n2\r\n", "line 3, column 2 (`c1`)", "ends after 1 of its 2 fields", "22P04");
        assertMalformed("1,\"a\nb\"\n2,b,c\n", "line 3, column 3", "more than its 2 fields", "22P04");
        assertMalformed("1,a\n2,\"b\n3,c\n", "line 2, column 2", "never closed", "22P04");
        assertMalformed("1,\"a\\", "line 1, column 2", "never closed", "22P04");
        assertMalformed("1,\"a\"b\n", "line 1, column 2", "text follows its closing quote", "22P04");
        assertMalformed("1,a\n2,b\nthree,c\n", "line 3, column 1 (`c0`)", "three", "SQLSTATE 22");
    }

    @Test
    void boundsTheLengthOfARecord() throws IOException {
        String longField = "x".repeat(300_000);
        Path file = Files.writeString(folder.resolve("long.csv"), "1," + longField + "\n2,\"" + longField + "\"");
        assertThat(rows(open(file, NUMBER_AND_STRING, 100_000), false))
                .containsExactly("1|" + longField, "2|" + longField);
        Files.writeString(file, "1,a\n2,\"" + "x".repeat(RangeBuffer.MAX_RECORD_BYTES + 1));
        assertThatThrownBy(() -> rows(open(file, NUMBER_AND_STRING, 4 << 20), false))
                .hasMessageContainingAll("line 2, column 2", "64 MB", "22001");
    }

    @Test
    void parsesOnlyTheColumnsThatAreAskedFor() throws IOException {
        Path file = Files.writeString(folder.resolve("some.csv"), "one,a\ntwo,b\n");
        FileScan source = open(file, NUMBER_AND_STRING, 100).scan();
        assertThat(source.rowCount()).isEqualTo(2);
        assertThat(rows(source, List.of(1, 1), false)).containsExactly("a|a", "b|b");
        assertThat(rows(source, List.of(), false)).hasSize(2);
    }

    @Test
    void keepsBlankLinesOfOneColumnWhereverTheRangesFall() throws IOException {
        Path file = Files.writeString(folder.resolve("part-0.csv"), "\r\na\r\n\r\n\"\"\r\n\n");
        for (int rangeBytes = 1; rangeBytes < 14; rangeBytes++) {
            assertThat(rows(open(file, schema(AtomicType.STRING), rangeBytes), false))
                    .containsExactly("NULL", "a", "NULL", "NULL", "NULL");
        }
    }

    @Test
    void followsQuotesAfterPaddingWhereverTheRangesFall() throws IOException {
        assertThat(read(
                        "a,  \"b\nc\" \n  \"d\n\", e \"f\n",
                        TWO_STRINGS,
                        "multiLine",
                        "true",
                        "ignoreLeadingWhiteSpace",
                        "true",
                        "ignoreTrailingWhiteSpace",
                        "true"))
                .containsExactly("a|b\nc", "d\n|e \"f");
    }

    @Test
    void readsSeparatorsOfSeveralBytes() throws IOException {
        assertThat(read("a::\"b::c\"\nd:e::\n", TWO_STRINGS, "sep", "::")).containsExactly("a|b::c", "d:e|NULL");
        assertThat(read("a§b~c§\"~\"~\n", TWO_STRINGS, "multiLine", "true", "sep", "§", "lineSep", "~"))
                .containsExactly("a|b", "c|~");
    }

    @Test
    void readsEveryMemberOfAGzipFileAndRefusesATruncatedOne() throws IOException {
        Path file = folder.resolve("two.csv.gz");
        for (String member : List.of("1,a\n", "2,b\n")) {
            try (OutputStream out = new GZIPOutputStream(
                    Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND))) {
                out.write(member.getBytes(StandardCharsets.UTF_8));
            }
        }
        assertThat(rows(open(file, NUMBER_AND_STRING, 100), false)).containsExactly("1|a", "2|b");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 9));
        assertThatThrownBy(() -> rows(open(file, NUMBER_AND_STRING, 100), false))
                .hasMessageContainingAll("two.csv.gz", "truncated");
    }

    @Test
    void namesTheLineThatIsNotInTheStatedEncoding() throws IOException {
        Path file = Files.write(folder.resolve("wide.csv"), "1,音\n2,b\n".getBytes(StandardCharsets.UTF_16));
        assertThat(rows(open(file, NUMBER_AND_STRING, 3, "encoding", "UTF-16"), false))
                .containsExactly("1|音", "2|b");
        assertThatThrownBy(() -> rows(open(file, NUMBER_AND_STRING, 3), false)).hasMessageContaining("`encoding`");
        Files.writeString(file, "1,a\n2,é\n");
        assertThatThrownBy(() -> rows(open(file, NUMBER_AND_STRING, 3, "encoding", "US-ASCII"), false))
                .hasMessageContainingAll("line 2", "`encoding`");
    }

    @Test
    void refusesWhatItCannotRead() throws IOException {
        assertRefused("colour", "red", "42616");
        assertRefused("header", "yes", "42616");
        assertRefused("quote", "''", "42616");
        assertRefused("sep", "\"", "42616");
        assertRefused("mode", "lenient", "42616");
        assertRefused("dateFormat", "dd/MM/YYYY", "42616");
        assertRefused("encoding", "runes", "42616");
        assertThatThrownBy(() -> open(folder, schema(new ArrayType(AtomicType.INT)), 100))
                .hasMessageContainingAll("array<int>", "0A000");
        Path compressed = Files.writeString(folder.resolve("data.csv.xz"), "a,b");
        assertThatThrownBy(() -> rows(open(compressed, TWO_STRINGS, 100), false))
                .hasMessageContaining("0A000");
    }

    private void assertRefused(String option, String value, String sqlState) {
        assertThatThrownBy(() -> open(folder, TWO_STRINGS, 100, option, value))
                .hasMessageContainingAll("`" + option + "`", sqlState);
    }

    private void assertMalformed(String text, String... parts) {
        for (int rangeBytes : new int[] {3, 1000}) {
            assertThatThrownBy(() -> {
                        Path file = Files.writeString(folder.resolve("part-bad.csv"), text);
                        rows(open(file, NUMBER_AND_STRING, rangeBytes), false);
                    })
                    .isInstanceOf(SinterException.class)
                    .hasMessageContaining("bad.csv")
                    .hasMessageContainingAll(parts);
        }
    }

    /** The rows, after checking that tiny ranges give the same. */
    private List<String> read(String text, Schema schema, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("data.csv"), text);
        List<String> rows = rows(open(file, schema, 1 << 20, options), false);
        assertThat(rows(open(file, schema, 1, options), false)).isEqualTo(rows);
        return rows;
    }

    private record Opened(CsvFormat format, Path path, Schema schema) {
        FileScan scan() {
            return format.open(DataFile.of(path), schema);
        }
    }

    private static Opened open(Path path, Schema schema, int rangeBytes, String... pairs) {
        Map<String, String> options = new HashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            options.put(pairs[i], pairs[i + 1]);
        }
        CsvFormat format = new CsvFormat(
                new FormatRequest(new FileOptions(options), ZoneOffset.ofHours(1), false, true), rangeBytes);
        format.check(schema);
        return new Opened(format, path, schema);
    }

    private static List<String> rows(Opened table, boolean backwards) {
        return rows(
                table.scan(), IntStream.range(0, table.schema().size()).boxed().toList(), backwards);
    }

    /** Reading backwards stands for workers that run ahead of those with the earlier ranges. */
    private static List<String> rows(FileScan table, List<Integer> ordinals, boolean backwards) {
        BatchSource source = table.read(ordinals, List.of(), QueryContext.serial(Settings.defaults()));
        BatchIterator shared = source.newIterator();
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < source.morsels(); i++) {
            BatchIterator iterator = backwards ? source.newIterator() : shared;
            iterator.open(backwards ? source.morsels() - 1 - i : i);
            List<String> ofMorsel = new ArrayList<>();
            for (ColumnarBatch batch = iterator.next(); batch != null; batch = iterator.next()) {
                for (int row = 0; row < batch.size; row++) {
                    StringJoiner line = new StringJoiner("|");
                    for (ColumnVector column : batch.columns) {
                        line.add(text(column.read(row, new Value()), column.type));
                    }
                    ofMorsel.add(line.toString());
                }
            }
            rows.addAll(backwards ? 0 : rows.size(), ofMorsel);
        }
        return rows;
    }

    private static String text(Value value, DataType type) {
        if (value.isNull) {
            return "NULL";
        }
        return switch (type.layout()) {
            case BYTES -> value.string();
            case FLOAT, DOUBLE -> Double.toString(value.real);
            case WIDE -> value.decimal((DecimalType) type).toPlainString();
            default -> Long.toString(value.low);
        };
    }

    private static Schema schema(DataType... types) {
        return new Schema(IntStream.range(0, types.length)
                .mapToObj(i -> new Field("c" + i, types[i]))
                .toList());
    }
}
