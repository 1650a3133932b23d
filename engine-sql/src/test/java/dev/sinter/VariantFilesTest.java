package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Variants in Parquet, JSON and CSV files. */
class VariantFilesTest {
    /** What Spark 4.3 wrote to the files under {@code parquet/variant}. */
    private static final String ROWS = """
            SELECT id, v, array(v, NULL) AS a, named_struct('w', v:user) AS s FROM (
                SELECT id, CASE id
                    WHEN 3 THEN NULL
                    WHEN 4 THEN parse_json('null')
                    WHEN 5 THEN parse_json('[1,"x"]')
                    WHEN 6 THEN parse_json('{"n":"six","user":7,"rare":{"é":[1e2]},"tags":[null,{"k":1}]}')
                    WHEN 7 THEN parse_json('{}')
                    WHEN 8 THEN parse_json('{"n":null,"user":{},"tags":[]}')
                    ELSE to_variant_object(named_struct(
                        'n', id, 'price', decimal(id) / 4, 'day', date_add(DATE '2024-02-28', int(id)),
                        'at', timestamp_seconds(id), 'local', TIMESTAMP_NTZ '2024-01-01 10:00:00.5', 'f', float(id),
                        'd', id * 1e0, 'ok', id % 2 = 0, 'raw', X'01FF', 'tags', array('t', string(id)),
                        'user', named_struct('name', repeat('x', int(id) * 3), 'age', 1))) END AS v
                FROM range(30))""";

    private final Session session = Session.builder().config("time_zone", "UTC").build();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        session.close();
    }

    private String rows(String sql) {
        return session.sql(sql.replace("DIR", folder.toString()))
                .collectAsList()
                .toString();
    }

    private SinterException failure(String sql) {
        return assertThrows(SinterException.class, () -> rows(sql));
    }

    /** Shredded as Spark infers it; by a schema that many values do not fit; and as before the type had an annotation. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"shredded | * | id NOT IN (5, 6)", "mixed | id, v | true", "unannotated | * | true"})
    void sparksFilesAreRead(String name, String columns, String condition) throws URISyntaxException {
        Path file = Path.of(
                Objects.requireNonNull(VariantFilesTest.class.getResource("/parquet/variant/" + name + ".parquet"))
                        .toURI());
        String items = "SELECT " + columns + ", schema_of_variant(v:day), schema_of_variant(v:f), v IS NULL FROM ";
        assertThat(rows(items + "'" + file + "' ORDER BY id"))
                .isEqualTo(rows(items + "(" + ROWS + ") WHERE " + condition + " ORDER BY id"));
    }

    @Test
    void parquetKeepsEveryValueAtAnyDepth() {
        String many = "SELECT n * 30 + id AS id, v, a, s, map('k', v) AS m FROM (" + ROWS + "), range(300) AS r(n)";
        rows("COPY (" + many + ") TO 'DIR/v.parquet'");
        String items = "SELECT *, schema_of_variant(v) FROM ";
        assertThat(rows(items + "'DIR/v.parquet' WHERE id % 7 = 0 OR id > 8900 ORDER BY id"))
                .isEqualTo(rows(items + "(" + many + ") WHERE id % 7 = 0 OR id > 8900 ORDER BY id"));
        assertThat(rows("SELECT count(*) FROM 'DIR/v.parquet' WHERE v IS NULL")).isEqualTo("[[300]]");
    }

    @Test
    void duckDbAndSinterReadEachOthersFiles() throws SQLException {
        rows("COPY (" + ROWS + ") TO 'DIR/ours.parquet'");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            try (ResultSet read = statement.executeQuery(
                    "SELECT typeof(v), v::json::varchar FROM '" + folder + "/ours.parquet' WHERE id = 8")) {
                assertThat(read.next()).isTrue();
                assertThat(read.getString(1) + read.getString(2))
                        .isEqualTo("VARIANT{\"n\":null,\"tags\":[],\"user\":{}}");
            }
            statement.execute("""
                    COPY (FROM (VALUES
                        ({'z': 1, 'u': '550e8400-e29b-41d4-a716-446655440000'::uuid, 't': time '01:02:03.5',
                          'ns': '2020-01-01 01:02:03.123456789'::timestamp_ns}::variant),
                        ({'z': 'x', 'a': [1.5]}::variant), (42::variant)) AS t(v)) TO 'DIR/theirs.parquet'""".replace("DIR", folder.toString()));
        }
        assertThat(rows("SELECT v FROM 'DIR/theirs.parquet'"))
                .isEqualTo(
                        "[[{\"ns\":\"2020-01-01 01:02:03.123456789\",\"t\":\"01:02:03.5\","
                                + "\"u\":\"550e8400-e29b-41d4-a716-446655440000\",\"z\":1}], [{\"a\":[1.5],\"z\":\"x\"}], [42]]");
    }

    @Test
    void aDamagedValueFailsOnlyWhoeverLooksIntoIt() {
        rows("COPY (SELECT named_struct('metadata', X'010000', 'value', bytes) AS v, bytes"
                + " FROM VALUES (X'0C07'), (X'0301'), (X'FC') AS t(bytes)) TO 'DIR/raw.parquet'");
        rows("CREATE TEMP VIEW raw (v variant) USING parquet OPTIONS (path 'DIR/raw.parquet')");
        assertThat(rows("SELECT v::int FROM raw WHERE is_valid_variant(v)")).isEqualTo("[[7]]");
        assertThat(failure("SELECT to_json(v) FROM raw").sqlState()).isEqualTo("22023");
        rows("CREATE TEMP VIEW flat (bytes variant) USING parquet OPTIONS (path 'DIR/raw.parquet')");
        assertThat(failure("TABLE flat").sqlState()).isEqualTo("42804");
    }

    @Test
    void eachJsonValueIsARecord() throws IOException {
        Files.writeString(folder.resolve("a.json"), "[1, {\"x\": 2}]\n{\"a\": 1.50}\n\"s\"\n12\nnull\n\n{'a': null}\n");
        for (String mode : new String[] {"FAILFAST", "PERMISSIVE"}) {
            String from = " FROM 'DIR/a.json' WITH (singleVariantColumn = 'v', mode = '" + mode + "')";
            assertThat(rows("SELECT to_json(v)" + from))
                    .isEqualTo("[[[1,{\"x\":2}]], [{\"a\":1.5}], [\"s\"], [12], [null], [{\"a\":null}]]");
            assertThat(rows("SELECT count(*)" + from)).isEqualTo("[[6]]");
        }
    }

    @Test
    void aJsonRecordThatNoVariantHoldsIsMalformed() throws IOException {
        Files.writeString(folder.resolve("a.json"), "{\"a\":1}\n{\"a\":1,\"a\":2}\n{\"a\":\n");
        assertThat(failure("FROM 'DIR/a.json' WITH (singleVariantColumn = 'v')").reason())
                .contains("line 2", "twice");
        rows("CREATE TEMP VIEW kept (v variant, _corrupt_record string) USING json"
                + " OPTIONS (path 'DIR/a.json', singleVariantColumn 'v')");
        assertThat(rows("TABLE kept")).isEqualTo("[[{\"a\":1},null], [null,{\"a\":1,\"a\":2}], [null,{\"a\":]]");
    }

    @Test
    void largeJsonFilesAreWrittenAndReadBack() {
        rows("COPY (SELECT id, to_variant_object(named_struct('n', array(id), 'pad', repeat('é', 30))) AS v"
                + " FROM range(60000)) TO 'DIR/large.json'");
        rows("CREATE TEMP VIEW typed (id bigint, v variant) USING json OPTIONS (path 'DIR/large.json')");
        assertThat(rows("SELECT count_if(v:n[0]::bigint = id) FROM typed")).isEqualTo("[[60000]]");
        assertThat(
                        rows(
                                "SELECT count_if(r:v.n[0]::bigint = r:id::bigint) FROM 'DIR/large.json' WITH (singleVariantColumn = 'r')"))
                .isEqualTo("[[60000]]");
    }

    @Test
    void csvFieldsAreWhatTheyLookLike() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "n,t\n1,2020-01-01\n1.50,true\n\"1,5\",\n");
        Files.writeString(folder.resolve("b.csv"), "other\nx\n");
        Files.writeString(folder.resolve("empty.csv"), "");
        assertThat(
                        rows(
                                "SELECT to_json(v) AS j FROM 'DIR/*.csv' WITH (singleVariantColumn = 'v', header = true) ORDER BY j"))
                .isEqualTo("[[{\"n\":\"1,5\",\"t\":null}], [{\"n\":1,\"t\":\"2020-01-01\"}], [{\"n\":1.5,\"t\":true}],"
                        + " [{\"other\":\"x\"}]]");
        assertThat(rows("SELECT v:t FROM 'DIR/a.csv' WITH (singleVariantColumn = 'v')"))
                .isEqualTo("[[\"2020-01-01\"], [true], [null]]");
        rows("CREATE TEMP VIEW typed (n string, t variant) USING csv OPTIONS (path 'DIR/a.csv', header 'true')");
        assertThat(rows("SELECT n, schema_of_variant(t) FROM typed"))
                .isEqualTo("[[1,DATE], [1.50,BOOLEAN], [1,5,null]]");
        assertThat(failure("COPY (TABLE typed) TO 'DIR/out.csv'").reason()).contains("to_json");
    }
}
