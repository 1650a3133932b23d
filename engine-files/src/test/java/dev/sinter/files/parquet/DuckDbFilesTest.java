package dev.sinter.files.parquet;

import static dev.sinter.files.parquet.ParquetText.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.parquet.column.ColumnReader;
import dev.sinter.files.parquet.column.FileColumns;
import dev.sinter.files.parquet.column.ReadOptions;
import dev.sinter.files.parquet.column.ReadOptions.Rebase;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.memory.RevocableMemory;
import dev.sinter.query.QueryContext;
import dev.sinter.table.FieldSelection;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that DuckDB writes give DuckDB's values, and damaged copies of them a clean error or an answer. */
class DuckDbFilesTest {
    private static final List<String> VALUES = List.of(
            "i % 3 = 0",
            "(i % 200 - 100)::TINYINT",
            "(i % 256)::UTINYINT",
            "(65535 - i)::USMALLINT",
            "(4294967295 - i)::UINTEGER",
            "hash(i)",
            "(hash(i) % 4294967296)::BIGINT - 2147483648",
            "(hash(i)::HUGEINT - 9223372036854775808)::BIGINT",
            "((hash(i) % 4294967296)::BIGINT - 2147483648)::INTEGER",
            "(i / 4)::FLOAT",
            "i / 8 - 100",
            "(i / 7 - 50)::DECIMAL(8, 2)",
            "(i * -1001.5)::DECIMAL(17, 3)",
            "((i - 500)::HUGEINT * hash(i))::DECIMAL(30, 1)",
            "DATE '1500-01-01' + (i * 40)::INTEGER",
            "'v' || i % 7",
            "'é' || hash(i)",
            "md5(i::VARCHAR)::UUID",
            "[if(x = 2, NULL, x + i) FOR x IN range(i % 5)]",
            "[if(x = 1, NULL, ['s' || y FOR y IN range(x)]) FOR x IN range(i % 4)]",
            "{'a': nullif(i % 4, 0), 'b': if(i % 3 = 0, NULL, {'c': range(i % 3)})}",
            "map(range(i % 3), [if(i % 2 = 0, NULL, {'d': 'x' || x}) FOR x IN range(i % 3)])");

    @TempDir
    Path folder;

    @Test
    void readsEveryTypeInBothVersionsAndEachCodec() throws SQLException {
        List<String> expected = expected(5000);
        for (String codec : List.of("uncompressed", "snappy", "gzip", "zstd", "lz4_raw")) {
            for (String version : List.of("V1", "V2")) {
                String options = "COMPRESSION " + codec + ", PARQUET_VERSION " + version + ", ROW_GROUP_SIZE 4096";
                assertThat(rows(write(table(5000), options))).as(options).isEqualTo(expected);
            }
        }
    }

    /** DuckDB has the reference library, whose levels differ in the kinds of blocks and tables that they make. */
    @Test
    void readsZstandardOfAnyLevel() throws SQLException {
        List<String> expected = expected(8000);
        for (int level : new int[] {-5, 1, 9, 19}) {
            String options = "COMPRESSION zstd, COMPRESSION_LEVEL " + level;
            assertThat(rows(write(table(8000), options))).as(options).isEqualTo(expected);
        }
    }

    @Test
    void skipsToTheSameRowsThatItReads() throws SQLException {
        List<String> expected = expected(5000);
        Footer footer = Footer.read(DataFile.of(write(table(5000), "PARQUET_VERSION V2")));
        FileColumns columns =
                new FileColumns(footer, new ReadOptions(ZoneOffset.UTC, Rebase.CORRECTED, Rebase.CORRECTED, false));
        QueryContext context = ParquetText.context();
        RevocableMemory memory = context.memory().revocable("pages", () -> 0);
        Random random = new Random(1);
        for (int column = 0; column < VALUES.size(); column++) {
            ColumnReader reader =
                    columns.reader(columns.schema().field(column), FieldSelection.ALL, memory, context.cancellation());
            reader.open(footer.rowGroups().get(0));
            for (int row = 0; row < 3000; row += 3) {
                int skipped = random.nextInt(random.nextBoolean() ? 3 : 1500);
                reader.skip(skipped);
                row += skipped;
                assertThat(ParquetText.text(reader.read(3), 2))
                        .isEqualTo(expected.get(row + 2).split("\\|", -1)[column]);
            }
        }
        memory.close();
        assertThat(context.memory().used()).isZero();
    }

    @Test
    void readsTimestampsAndFailsOnlyOnTheColumnsThatItCannotRead() throws SQLException {
        Path file = write("""
                SELECT TIMESTAMP_MS '1969-12-31 23:59:59.5' a, TIMESTAMPTZ '2020-01-01 00:00:00.000001+00' b,
                    TIMESTAMP_NS '2020-01-01 00:00:00.000002' c, INTERVAL '1 month 2 days 3 seconds' d,
                    TIMESTAMP_NS '1970-01-01 00:00:00.000000001' e, TIME '00:00:01' f
                """, "COMPRESSION snappy");
        List<Field> fields = ParquetText.schema(file).fields();
        assertThat(ParquetText.schema(file).types())
                .startsWith(AtomicType.TIMESTAMP_NTZ, AtomicType.TIMESTAMP, AtomicType.TIMESTAMP_NTZ);
        assertThat(rows(file, Map.of(), fields.subList(0, 4)))
                .containsExactly(
                        "1969-12-31T23:59:59.500Z|2020-01-01T00:00:00.000001Z|2020-01-01T00:00:00.000002Z|1 2 3000000");
        assertThatThrownBy(() -> rows(file, fields.get(4))).hasMessageContainingAll("`e`", "truncateNanos");
        assertThat(rows(file, fields.get(5))).containsExactly("1000000000");
        assertThat(rows(file, new Field("e", AtomicType.LONG), new Field("f", AtomicType.LONG)))
                .containsExactly("1|1000000");
    }

    @Test
    void readsIntoAGivenSchemaByName() throws SQLException {
        Path file = write(
                "FROM (VALUES (300, 1.25, [{'x': 1, 'y': 2}, NULL], DATE '2020-01-02'), (NULL, NULL, NULL, NULL))"
                        + " t(n, d, s, day)",
                "COMPRESSION snappy");
        Field absent = new Field("z", new ArrayType(AtomicType.INT));
        assertThat(rows(
                        file,
                        new Field("D", new DecimalType(30, 4)),
                        new Field("n", AtomicType.DOUBLE),
                        absent,
                        new Field("s", new ArrayType(StructType.of(absent, new Field("Y", AtomicType.LONG)))),
                        new Field("day", AtomicType.TIMESTAMP_NTZ)))
                .containsExactly(
                        "1.2500|300.0|NULL|[{'z': NULL, 'Y': 2}, NULL]|2020-01-02T00:00:00Z",
                        "NULL|NULL|NULL|NULL|NULL");
        assertThat(rows(file, new Field("s", new ArrayType(StructType.of(absent)))))
                .containsExactly("[{'z': NULL}, NULL]", "NULL");
        assertThatThrownBy(() -> rows(file, new Field("n", AtomicType.BYTE))).hasMessageContaining("22003");
        assertThatThrownBy(() -> rows(file, new Field("d", new DecimalType(9, 1))))
                .hasMessageContainingAll("`d`", "decimal(3,2), which cannot be read as decimal(9,1)");
    }

    @Test
    void aDamagedFileGivesACleanErrorOrAnAnswer() throws SQLException, IOException {
        Random random = new Random(Long.getLong("fuzz.seed", 7));
        int rounds = Integer.getInteger("fuzz.rounds", 250);
        int refused = 0;
        Path damaged = folder.resolve("damaged.parquet");
        for (String options : List.of(
                "COMPRESSION uncompressed",
                "COMPRESSION uncompressed, PARQUET_VERSION V2",
                "COMPRESSION snappy",
                "COMPRESSION zstd",
                "COMPRESSION lz4_raw")) {
            byte[] original = Files.readAllBytes(write(table(40), options));
            for (int round = 0; round < rounds; round++) {
                Files.write(damaged, mutate(original, random));
                try {
                    rows(damaged);
                } catch (SinterException e) {
                    assertThat(e.sqlState()).as(e.getMessage()).matches("(22|0A|42|53|54)...");
                    assertThat(e.getMessage()).contains("damaged.parquet");
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(rounds);
    }

    private static byte[] mutate(byte[] original, Random random) {
        byte[] bytes = original.clone();
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            int at = random.nextInt(bytes.length - 8);
            switch (random.nextInt(5)) {
                case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> bytes[at] = (byte) random.nextInt(256);
                case 2 -> bytes[at] += (byte) (random.nextBoolean() ? 2 : -2);
                case 3 -> Arrays.fill(bytes, at, at + 1 + random.nextInt(5), (byte) (random.nextBoolean() ? -1 : 0));
                default -> System.arraycopy(original, random.nextInt(bytes.length - 8), bytes, at, 8);
            }
        }
        return bytes;
    }

    private static String table(int rows) {
        StringJoiner columns = new StringJoiner(", ", "SELECT ", " FROM range(" + rows + ") t(i)");
        for (int i = 0; i < VALUES.size(); i++) {
            columns.add("if(hash(i, " + i + ") % 9 = 0, NULL, " + VALUES.get(i) + ") c" + i);
        }
        return columns.toString();
    }

    private static List<String> expected(int count) throws SQLException {
        String query = "SELECT concat_ws('|', *COLUMNS(*)) FROM (SELECT coalesce(COLUMNS(*)::VARCHAR, 'NULL') FROM (";
        List<String> rows = new ArrayList<>();
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement();
                ResultSet result = statement.executeQuery(query + table(count) + "))")) {
            while (result.next()) {
                rows.add(result.getString(1));
            }
        }
        return rows;
    }

    private Path write(String query, String options) throws SQLException {
        Path file = folder.resolve("duck.parquet");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet, " + options + ")");
        }
        return file;
    }
}
