package dev.sinter.files.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.context.Settings;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.EncodedFile;
import dev.sinter.query.QueryContext;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Schema;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.Codebook;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which encoding the writer picks, and that each comes back from DuckDB and from Sinter. */
class EncodingsTest {
    private static final String ENCODINGS = """
            SELECT CASE WHEN encodings LIKE '%DICTIONARY%' THEN 'dictionary' WHEN encodings LIKE '%DELTA%' THEN 'packed'
            ELSE 'plain' END FROM parquet_metadata(FILE)""";

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    private Connection duckDb;

    @BeforeEach
    void connect() throws SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
    }

    @AfterEach
    void disconnect() throws SQLException {
        duckDb.close();
    }

    private static ColumnVector column(DataType type, int rows, IntFunction<Value> values) {
        ColumnVector vector = ColumnVector.of(type, rows);
        for (int row = 0; row < rows; row++) {
            vector.append(values.apply(row));
        }
        return vector;
    }

    private static ColumnVector longs(int rows, IntToLongFunction values) {
        return column(AtomicType.LONG, rows, row -> new Value().setLong(values.applyAsLong(row)));
    }

    private WrittenFile roundTrip(Map<String, String> options, ColumnVector... columns) throws Exception {
        ColumnarBatch batch = new ColumnarBatch(columns, columns[0].size);
        WrittenFile file = WrittenFile.write(folder, batch, options);
        List<String> expected = ExactText.rows(batch);
        assertThat(file.rows(duckDb)).isEqualTo(expected);
        assertThat(file.ownRows(Map.of())).isEqualTo(expected);
        return file;
    }

    @Test
    void differencesOfEveryWidthComeBack() throws Exception {
        // The first rows make the writer choose packing. Each later block of 256 has another width, and sums wrap
        // around.
        IntToLongFunction values = row -> row < 2048 ? row : random.nextLong() >> (row / 256 % 64);
        for (int rows : new int[] {128, 129, 130, 193, 257, 258, 20_000}) {
            WrittenFile file = roundTrip(
                    Map.of("parquet.enable.dictionary", "false"),
                    longs(rows, values),
                    column(AtomicType.INT, rows, row -> new Value().setLong((int) values.applyAsLong(row))),
                    longs(rows, row -> row < 2048 ? Long.MAX_VALUE - 99 + row : Long.MIN_VALUE - row % 2));
            assertThat(file.query(duckDb, ENCODINGS)).containsOnly("packed");
        }
    }

    @Test
    void packedPagesMayHoldNullsAndElements() throws Exception {
        int rows = 9000;
        ArrayVector arrays = new ArrayVector(new ArrayType(AtomicType.LONG), 0);
        for (int row = 0; row < rows; row++) {
            int start = arrays.children[0].size;
            for (int i = 0; i < row % 3; i++) {
                arrays.children[0].append(new Value().setLong(3L * row + i));
            }
            arrays.appendArray(start);
        }
        ColumnVector sparse = column(
                AtomicType.LONG,
                rows,
                row -> row % 7 == 0 || row / 3000 == 1 ? new Value().setNull() : new Value().setLong(row));
        WrittenFile file = roundTrip(Map.of("parquet.page.size", "8192"), sparse, arrays);
        assertThat(file.query(duckDb, ENCODINGS)).containsOnly("packed");
    }

    @Test
    void picksTheEncodingThatSuitsTheNumbers() throws Exception {
        int rows = 20_000;
        ColumnVector[] columns = {
            longs(rows, row -> random.nextInt(50)),
            longs(rows, row -> random.nextInt(1_000_000)),
            longs(rows, row -> random.nextLong()),
            longs(rows, row -> random.nextInt(15_000) * 0x9E3779B97F4A7C15L)
        };
        assertThat(roundTrip(Map.of(), columns).query(duckDb, ENCODINGS))
                .containsExactly("dictionary", "packed", "plain", "dictionary");
        assertThat(roundTrip(Map.of("parquet.writer.version", "v1"), columns).query(duckDb, ENCODINGS))
                .containsExactly("dictionary", "plain", "plain", "dictionary");
    }

    @Test
    void triesADictionaryAgainAfterAPause() throws Exception {
        ColumnVector strings = column(
                AtomicType.STRING, 25_000, row -> new Value().setString("value " + (row < 5000 ? row : row % 3)));
        assertThat(roundTrip(Map.of("parquet.block.row.count.limit", "5000"), strings)
                        .query(duckDb, ENCODINGS))
                .containsExactly("plain", "plain", "dictionary", "dictionary", "dictionary");
    }

    @Test
    void runsOfEveryLengthComeBackAtEveryWidth() throws Exception {
        for (int distinct : new int[] {1, 2, 3, 7, 16, 17, 300}) {
            int[] run = {0, 0};
            IntFunction<Value> values = row -> {
                if (run[0]-- == 0) {
                    run[0] = random.nextInt(1 << random.nextInt(7));
                    run[1] = random.nextInt(distinct + 1);
                }
                return run[1] == distinct ? new Value().setNull() : new Value().setLong(run[1] * 1_000_003L);
            };
            WrittenFile file = roundTrip(Map.of(), column(AtomicType.LONG, 6000 + distinct, values));
            assertThat(file.query(duckDb, ENCODINGS)).containsOnly("dictionary");
        }
    }

    @Test
    void indexesMayNeedOverSixteenBits() throws Exception {
        ColumnVector numbers = longs(90_000, row -> row < 17_000 ? row % 5 : row);
        assertThat(roundTrip(Map.of(), numbers)
                        .query(duckDb, "SELECT stats_distinct_count FROM parquet_metadata(FILE)"))
                .containsExactly("73005");
    }

    @Test
    void boundsAreThoseOfTheStringsInEachRowGroup() throws Exception {
        // Few letters and a zero byte, so that many strings share their first eight bytes or differ only in length.
        IntFunction<Value> values = row -> {
            StringBuilder text = new StringBuilder(row / 500 % 2 == 0 ? "" : "https://");
            for (int length = random.nextInt(11); length > 0; length--) {
                text.append("\0aé".charAt(random.nextInt(3)));
            }
            return new Value().setString(text.toString());
        };
        ColumnVector strings = column(AtomicType.STRING, 4000, values);
        for (String dictionary : List.of("true", "false")) {
            WrittenFile file = roundTrip(
                    Map.of(
                            "parquet.block.row.count.limit",
                            "500",
                            "parquet.page.size",
                            "2000",
                            "parquet.enable.dictionary",
                            dictionary),
                    strings);
            assertThat(file.query(duckDb, "SELECT stats_min_value, stats_max_value FROM parquet_metadata(FILE)"))
                    .isEqualTo(file.query(
                            duckDb,
                            "SELECT min(c0), max(c0) FROM read_parquet(FILE, file_row_number = true)"
                                    + " GROUP BY file_row_number // 500 ORDER BY file_row_number // 500"));
        }
    }

    @Test
    void codesMeanOtherStringsUnderAnotherCodebook() throws Exception {
        Schema schema = WrittenFile.schemaOf(List.of(AtomicType.STRING));
        Path path = folder.resolve("coded.parquet");
        List<String> expected = new ArrayList<>();
        List<ColumnarBatch> batches = new ArrayList<>();
        for (String letters : List.of("abca", "cxba", "zzzy")) {
            Codebook codebook = new Codebook(letters.length());
            for (int round = 0; round < 4; round++) {
                ColumnarBatch batch = coded(letters, codebook, 300);
                expected.addAll(ExactText.rows(batch));
                batches.add(batch);
            }
        }
        ParquetWriterFormat format =
                new ParquetWriterFormat(new FileOptions(Map.of("parquet.block.row.count.limit", "700")));
        Files.write(path, EncodedFile.of(format, schema, batches, QueryContext.serial(Settings.defaults())));
        WrittenFile file = new WrittenFile(path, schema);
        assertThat(file.rows(duckDb)).isEqualTo(expected);
        assertThat(file.query(duckDb, ENCODINGS)).containsOnly("dictionary");
    }

    /** Each letter is an entry. */
    private ColumnarBatch coded(String letters, Codebook codebook, int rows) {
        BytesVector strings = new BytesVector(AtomicType.STRING, rows);
        strings.borrow(letters.getBytes(StandardCharsets.US_ASCII));
        int[] codes = random.ints(rows, 0, codebook.size + 1).toArray();
        for (int row = 0; row < rows; row++) {
            strings.starts[row] = codes[row];
            strings.lengths[row] = 1;
            if (codes[row] == codebook.size) {
                strings.setNull(row);
            }
        }
        strings.size = rows;
        strings.setCodes(codebook, codes);
        return new ColumnarBatch(new ColumnVector[] {strings}, rows);
    }
}
