package dev.sinter.files.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.context.Workers;
import dev.sinter.files.access.FileOptions;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.types.TextLimit;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetWriterTest {
    private static final Map<String, String> SMALL_GROUPS = Map.of("parquet.block.row.count.limit", "2");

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

    @Test
    void everyTypeComesBackWithEveryCodec() throws Exception {
        ColumnarBatch batch = new RandomData(1).batch(RandomData.PRIMITIVES, 1500);
        List<String> expected = ExactText.rows(batch);
        Map<String, String> extensions =
                Map.of("snappy", ".snappy", "ZSTD", ".zstd", "gzip", ".gz", "lz4_raw", ".lz4raw", "uncompressed", "");
        for (Map.Entry<String, String> codec : extensions.entrySet()) {
            WrittenFile file = WrittenFile.write(folder, batch, Map.of("compression", codec.getKey()));
            assertThat(file.path().getFileName().toString()).matches("part\\d+" + codec.getValue() + ".parquet");
            assertThat(file.rows(duckDb)).as(codec.getKey()).isEqualTo(expected);
            assertThat(file.ownRows(Map.of())).as(codec.getKey()).isEqualTo(expected);
            assertThat(file.query(duckDb, "SELECT DISTINCT compression FROM parquet_metadata(FILE)"))
                    .containsExactly(codec.getKey().toUpperCase(Locale.ROOT));
        }
    }

    @Test
    void anEmptyFileKeepsItsTypes() throws Exception {
        List<DataType> types = new ArrayList<>(RandomData.PRIMITIVES.subList(0, 14));
        types.add(new DecimalType(38, 3));
        types.add(new MapType(AtomicType.STRING, new ArrayType(StructType.of(new Field("x", AtomicType.BYTE)))));
        WrittenFile file = WrittenFile.write(folder, ColumnarBatch.of(types, 0), Map.of());
        assertThat(file.rows(duckDb)).isEmpty();
        assertThat(file.ownRows(Map.of())).isEmpty();
        assertThat(file.table(Map.of()).schema().types()).isEqualTo(types);
        assertThat(String.join(" ", file.query(duckDb, "SELECT column_type FROM (DESCRIBE FROM FILE)")))
                .isEqualTo("BOOLEAN TINYINT SMALLINT INTEGER BIGINT FLOAT DOUBLE VARCHAR BLOB DATE"
                        + " TIMESTAMP WITH TIME ZONE TIMESTAMP INTEGER BIGINT DECIMAL(38,3)"
                        + " MAP(VARCHAR, STRUCT(x TINYINT)[])");
    }

    @Test
    void randomNestedDataComesBack() throws Exception {
        for (int seed = 0; seed < 30; seed++) {
            RandomData data = new RandomData(seed);
            ColumnarBatch batch = data.batch(List.of(data.type(4), data.type(2)), 1 + 45 * seed);
            Map<String, String> options = Map.of(
                    "parquet.page.size", String.valueOf(64 << seed % 11),
                    "parquet.dictionary.page.size", String.valueOf(32 << seed % 7),
                    "parquet.block.row.count.limit", String.valueOf(seed % 2 == 0 ? 301 : 5000),
                    "parquet.enable.dictionary", String.valueOf(seed % 5 != 0));
            WrittenFile file = WrittenFile.write(folder, batch, options);
            assertThat(file.rows(duckDb)).as("seed " + seed).isEqualTo(ExactText.rows(batch));
            assertThat(file.ownRows(options)).as("seed " + seed).isEqualTo(ExactText.rows(batch));
            assertThat(file.table(options).schema().types())
                    .isEqualTo(file.schema().types());
        }
    }

    @Test
    void mapKeysMayBeNested() throws Exception {
        ColumnarBatch keys = new RandomData(3).batch(List.of(new ArrayType(AtomicType.INT)), 1000);
        MapVector maps = new MapVector(new MapType(keys.columns[0].type, AtomicType.INT), 0);
        for (int row = 0; row < keys.size; row++) {
            int start = maps.keys.size;
            if (!keys.columns[0].isNull(row)) {
                maps.keys.appendRange(keys.columns[0], row, 1);
                maps.values.appendNull();
            }
            maps.appendMap(start);
        }
        ColumnarBatch batch = new ColumnarBatch(new ColumnVector[] {maps}, maps.size);
        assertThat(WrittenFile.write(folder, batch, Map.of()).rows(duckDb)).isEqualTo(ExactText.rows(batch));
    }

    @Test
    void usesDictionariesWhileTheyPay() throws Exception {
        ColumnarBatch batch = ColumnarBatch.of(List.of(AtomicType.STRING, AtomicType.LONG, AtomicType.STRING), 0);
        Value[] row = Value.row(3);
        for (int i = 0; i < 140_000; i++) {
            row[0].setString("city " + i % 7);
            row[1].setLong(i);
            row[2].setString(i < 60_000 ? "the same for long" : "and then ever different " + i);
            batch.append(row);
        }
        WrittenFile file = WrittenFile.write(folder, batch, Map.of());
        String columns = "row_group_num_rows, dictionary_page_offset IS NOT NULL, stats_distinct_count";
        assertThat(file.query(duckDb, "SELECT " + columns + " FROM parquet_metadata(FILE) WHERE row_group_id = 0"))
                .containsExactly("131072|true|7", "131072|false|null", "131072|true|null");
        assertThat(file.rows(duckDb)).isEqualTo(ExactText.rows(batch));
        assertThat(file.ownRows(Map.of())).isEqualTo(ExactText.rows(batch));
    }

    @Test
    void duckDbSkipsNoMatchingRow() throws Exception {
        ColumnarBatch batch = new RandomData(2).batch(RandomData.PRIMITIVES, 1000);
        WrittenFile file = WrittenFile.write(folder, batch, Map.of("parquet.block.row.count.limit", "37"));
        String scalar = "(SELECT %1$s FROM FILE WHERE %1$s IS NOT NULL ORDER BY hash(%1$s) LIMIT 1)";
        for (Field field : file.schema().fields()) {
            try (var statement = duckDb.createStatement()) {
                String set = "SET VARIABLE probe = " + scalar.formatted(field.name());
                statement.execute(set.replace("FILE", "'" + file.path() + "'"));
            }
            for (String test : List.of("= getvariable('probe')", "< getvariable('probe')", "> getvariable('probe')")) {
                String condition = field.name() + " " + test;
                List<String> unskipped =
                        file.query(duckDb, "SELECT count(*) FILTER (" + condition + ") FROM (FROM FILE OFFSET 0)");
                assertThat(file.query(duckDb, "SELECT count(*) FROM FILE WHERE " + condition))
                        .as(field.type().sql() + " " + test)
                        .isEqualTo(unskipped);
            }
        }
    }

    @Test
    void duckDbLeavesRowGroupsOutsideTheBoundsUnread() throws Exception {
        ColumnarBatch batch = ColumnarBatch.of(List.of(AtomicType.LONG, AtomicType.STRING), 0);
        for (int i = 0; i < 4; i++) {
            batch.append(new Value[] {new Value().setLong(i), new Value().setString("v" + i)});
        }
        WrittenFile file = WrittenFile.write(folder, batch, SMALL_GROUPS);
        String secondGroup = "SELECT min(data_page_offset) FROM parquet_metadata(FILE) WHERE row_group_id = 1";
        byte[] bytes = Files.readAllBytes(file.path());
        Arrays.fill(bytes, 4, Integer.parseInt(file.query(duckDb, secondGroup).get(0)), (byte) 0);
        WrittenFile damaged = new WrittenFile(Files.write(folder.resolve("damaged.parquet"), bytes), file.schema());
        assertThat(damaged.query(duckDb, "FROM FILE WHERE c0 > 2")).containsExactly("3|v3");
        assertThat(damaged.query(duckDb, "FROM FILE WHERE c1 = 'v2'")).containsExactly("2|v2");
        assertThatThrownBy(() -> damaged.rows(duckDb)).isInstanceOf(SQLException.class);
    }

    @Test
    void boundsOfRealsCoverBothZerosAndNeverHideNaN() throws Exception {
        ColumnarBatch batch = ColumnarBatch.of(List.of(AtomicType.DOUBLE), 0);
        for (double real : new double[] {0.0, 1, -1, -0.0, 2, Double.NaN, 7}) {
            batch.append(new Value[] {new Value().setDouble(real)});
        }
        batch.append(new Value[] {new Value().setNull()});
        WrittenFile file = WrittenFile.write(folder, batch, SMALL_GROUPS);
        assertThat(file.query(
                        duckDb,
                        "SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata(FILE)"))
                .containsExactly("-0.0|1.0|0", "-1.0|0.0|0", "null|null|0", "7.0|7.0|1");
        assertThat(file.query(duckDb, "SELECT count(*) FROM FILE WHERE c0 > 100"))
                .containsExactly("1");
    }

    @Test
    void boundsOfTextAreUnsignedAndCutBetweenCharacters() throws Exception {
        ColumnarBatch batch = ColumnarBatch.of(List.of(AtomicType.STRING), 0);
        String last = "\uDBFF\uDFFF";
        for (String text :
                List.of("é", "z", "日".repeat(30), "日".repeat(40), "a", "b" + last.repeat(20), last.repeat(20))) {
            batch.append(new Value[] {new Value().setString(text)});
        }
        assertThat(WrittenFile.write(folder, batch, SMALL_GROUPS).query(duckDb, """
                        SELECT stats_min_value, min_is_exact, stats_max_value, max_is_exact
                        FROM parquet_metadata(FILE)"""))
                .containsExactly(
                        "z|true|é|true",
                        "日".repeat(21) + "|false|" + "日".repeat(20) + "旦|false",
                        "a|true|c|false",
                        "null|null|null|null");
    }

    @Test
    void checksumsRevealAChangedValue() throws Exception {
        ColumnarBatch batch = ColumnarBatch.of(List.of(AtomicType.STRING), 0);
        batch.append(new Value[] {new Value().setString("x".repeat(3 << 20))});
        WrittenFile file = WrittenFile.write(folder, batch, Map.of("compression", "none"));
        assertThat(file.ownRows(Map.of())).isEqualTo(ExactText.rows(batch));
        byte[] bytes = Files.readAllBytes(file.path());
        bytes[1000] = 'y';
        Files.write(file.path(), bytes);
        assertThatThrownBy(() -> file.ownRows(Map.of())).hasMessageContaining("checksum");
    }

    @Test
    void rowGroupsShrinkToTheMemoryBudget() throws Exception {
        List<DataType> types = List.of(AtomicType.BINARY, new ArrayType(AtomicType.LONG));
        ColumnarBatch batch = new RandomData(4).batch(types, 40_000);
        MemoryBudget budget = new MemoryBudget(1 << 20);
        QueryContext context = new QueryContext(Settings.defaults(), budget, new Cancellation(), Workers.SERIAL);
        WrittenFile file = WrittenFile.write(folder, WrittenFile.schemaOf(types), batch, Map.of(), context);
        assertThat(budget.used()).isZero();
        assertThat(file.query(duckDb, "SELECT num_row_groups BETWEEN 3 AND 40 FROM parquet_file_metadata(FILE)"))
                .containsExactly("true");
        assertThat(file.rows(duckDb)).isEqualTo(ExactText.rows(batch));
        assertThat(file.ownRows(Map.of())).isEqualTo(ExactText.rows(batch));
    }

    @Test
    void theFooterHoldsTheSchemaAsSparkWritesIt() throws Exception {
        Schema schema = new Schema(List.of(
                new Field("a\"\n", AtomicType.STRING, true, new TextLimit(5, false)),
                new Field("b", new ArrayType(YearMonthIntervalType.YEAR_TO_MONTH))));
        WrittenFile file = WrittenFile.write(
                folder,
                schema,
                ColumnarBatch.of(schema.types(), 0),
                Map.of(),
                QueryContext.serial(Settings.defaults()));
        assertThat(file.query(duckDb, "SELECT decode(key), decode(value) FROM parquet_kv_metadata(FILE)"))
                .containsExactly("""
                        org.apache.spark.sql.parquet.row.metadata|{"type":"struct","fields":[\
                        {"name":"a\\"\\u000a","type":"string","nullable":true,\
                        "metadata":{"__CHAR_VARCHAR_TYPE_STRING":"varchar(5)"}},\
                        {"name":"b","type":{"type":"array","elementType":"interval year to month","containsNull":true},\
                        "nullable":true,"metadata":{}}]}""");
    }

    @Test
    void refusesWhatParquetCannotHold() {
        ParquetWriterFormat format = new ParquetWriterFormat(new FileOptions(Map.of()));
        for (DataType type : List.of(AtomicType.INTERVAL, new StructType())) {
            assertThatThrownBy(() -> format.check(WrittenFile.schemaOf(List.of(new ArrayType(type)))))
                    .isInstanceOf(SinterException.class)
                    .hasMessageContainingAll("`c0`", type.sql());
        }
        StructType twice = StructType.of(new Field("a", AtomicType.INT), new Field("A", AtomicType.INT));
        assertThatThrownBy(() -> format.check(twice.toSchema())).hasMessageContaining("named `A`");
        assertThatThrownBy(() -> format.check(WrittenFile.schemaOf(List.of(twice))))
                .hasMessageContaining("named `c0`.`A`");
        assertThatThrownBy(() -> format.check(new Schema(List.of()))).hasMessageContaining("without columns");
    }

    @Test
    void refusesBadOptions() {
        Map.of("compression", "zip", "parquet.page.size", "0", "headers", "true", "parquet.encryption.footer.key", "k")
                .forEach((name, value) -> assertThatThrownBy(
                                () -> new ParquetWriterFormat(new FileOptions(Map.of(name, value))))
                        .isInstanceOf(SinterException.class)
                        .hasMessageContaining("`" + name + "`"));
    }
}
