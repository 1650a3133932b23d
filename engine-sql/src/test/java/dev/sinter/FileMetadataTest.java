package dev.sinter;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The hidden column {@code _metadata}. In SQL, {@code @} is the test's folder. */
class FileMetadataTest {
    private final Session session =
            Session.builder().config("codegen", "strict").config("threads", "4").build();

    @TempDir
    Path root;

    @BeforeEach
    void writeFiles() throws IOException {
        write("j/k=1/a b.json", "{\"n\":1}\n{\"n\":2}\n");
        write("j/k=2/c.json", "{\"n\":3}\n");
        sql("CREATE TABLE t USING json LOCATION '@/j'");
    }

    @AfterEach
    void close() {
        session.close();
    }

    private void write(String name, String text) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        Files.setLastModifiedTime(Files.writeString(file, text), FileTime.fromMillis(86_400_123));
    }

    private DataFrame sql(String text) {
        return session.sql(text.replace("@", root.toString()));
    }

    private static String rows(DataFrame frame) {
        return frame.collectAsList().stream().map(Row::toString).sorted().collect(Collectors.joining());
    }

    @Test
    void eachAliasOfAJoinHasItsOwn() {
        DataFrame files = session.read().json(root.resolve("j").toString());
        DataFrame pairs = files.alias("a")
                .join(files.alias("b"), col("a.n").equalTo(col("b.n").plus(2)));

        assertThat(rows(pairs.selectExpr("a._metadata.file_size", "b._metadata.file_size")))
                .isEqualTo("[8,16]");
    }

    @Test
    void itDescribesTheFile() {
        assertThat(sql("SELECT _metadata.* FROM t").columns())
                .containsExactly(
                        "file_path",
                        "file_name",
                        "file_size",
                        "file_block_start",
                        "file_block_length",
                        "file_modification_time");
        assertThat(rows(sql("SELECT m.* EXCEPT (file_modification_time), unix_millis(m.file_modification_time)"
                        + " FROM (SELECT _metadata m FROM t WHERE n = 1)")))
                .isEqualTo("[file:" + root.toUri().getRawPath() + "j/k=1/a%20b.json,a%20b.json,16,0,16,86400123]");
        assertThat(rows(sql("SELECT input_file_block_start(), input_file_block_length() FROM t WHERE n = 3")))
                .isEqualTo("[0,8]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            SELECT t.*, t._metadata.file_size FROM t WHERE n = 3                                    # [3,2,8]
            SELECT * FROM '@/j' WHERE _METADATA.file_size = 8                                       # [3,2]
            SELECT x._metadata.file_size FROM (SELECT n FROM json.`@/j` ORDER BY n LIMIT 1) x(a)    # [16]
            SELECT _metadata.file_size, count(*) FROM t GROUP BY _metadata                          # [16,2][8,1]
            SELECT n FROM t ORDER BY _metadata.file_size, n LIMIT 1                                 # [3]
            SELECT a.n, b._metadata.file_size FROM t a LEFT JOIN t b ON a.n + 1 = b.n               # [1,16][2,8][3,null]
            SELECT _metadata.file_size FROM t JOIN range(3, 4) r(n) USING (n)                       # [8]
            SELECT n FROM t WHERE EXISTS (SELECT 1 FROM range(9) WHERE id = _metadata.file_size)    # [3]
            SELECT DISTINCT _metadata.file_size FROM t LATERAL VIEW explode(array(1, 2)) e          # [16][8]
            FROM t |> SELECT n |> EXTEND 1 |> WHERE n > 2 |> SELECT _metadata.file_name             # [c.json]
            WITH c AS (SELECT _metadata.file_size s FROM t) SELECT * FROM c UNION SELECT n FROM t   # [16][1][2][3][8]
            """)
    void itIsSeenAndPrinted(String query, String expected) {
        assertThat(rows(sql(query))).isEqualTo(expected);
        assertThat(rows(session.sql(sql(query).toSql()))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT _metadata FROM v",
                "WITH c AS (TABLE t) SELECT _metadata FROM c",
                "SELECT _metadata FROM (SELECT DISTINCT n FROM t)",
                "SELECT _metadata FROM (TABLE t UNION ALL TABLE t)",
                "SELECT _metadata FROM range(1)"
            })
    void itIsNotSeen(String query) {
        sql("CREATE VIEW v AS SELECT * FROM t");
        assertThatThrownBy(() -> sql(query)).hasMessageContaining("Only files have `_metadata`");
    }

    @Test
    void aViewMayReadIt() {
        sql("CREATE VIEW v AS SELECT _metadata.file_size FROM t");
        assertThat(rows(sql("SELECT sum(file_size) FROM v"))).isEqualTo("[40]");
    }

    @Test
    void aConditionOnItLeavesOutFiles() {
        String query = "SELECT n, _metadata.file_size, _metadata.file_path FROM t WHERE _metadata.file_name LIKE 'c%'";
        assertThat(rows(sql("EXPLAIN " + query))).contains("Files: 1 of 2").doesNotContain("struct(");
    }

    @Test
    void dataFramesReachItThroughTheirSteps() {
        DataFrame frame = session.read()
                .json(root + "/j")
                .filter("n > 1")
                .withColumn("one", lit(1))
                .drop("k");
        assertThat(rows(frame.select("n", "_metadata.file_size"))).isEqualTo("[2,16][3,8]");
        assertThat(rows(frame.filter(frame.col("_metadata.file_size").lt(9))
                        .withColumn("f", col("_metadata.file_name"))))
                .isEqualTo("[3,1,c.json]");
        assertThat(rows(frame.as("f").groupBy("f._metadata.file_size").count())).isEqualTo("[16,1][8,1]");
    }

    @Test
    void aColumnOfTheSameNameComesFirst() throws IOException {
        write("own.json", "{\"_metadata\":7}");
        DataFrame frame = session.read().json(root + "/own.json");
        DataFrame both =
                frame.select(col("_metadata"), frame.metadataColumn("_metadata").getField("file_name"));
        assertThat(rows(both)).isEqualTo("[7,own.json]");
        assertThat(rows(session.sql(both.toSql()))).isEqualTo("[7,own.json]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"strict", "off", "on"})
    void parquetNumbersItsRowsWhateverTheFilter(String codegen) {
        sql("SET codegen = " + codegen);
        sql("COPY (SELECT id, string(id % 3) s FROM range(500000)) TO '@/p.parquet'");
        String from = " FROM '@/p.parquet' WHERE ";
        assertThat(rows(sql("SELECT count(*), count_if(id = _metadata.row_index)" + from + "id >= 100000 AND s = '1'")))
                .isEqualTo("[133334,133334]");
        assertThat(rows(sql("SELECT s, id" + from + "_metadata.row_index = 499999")))
                .isEqualTo("[1,499999]");
        assertThat(rows(sql("SELECT max(_metadata.row_index)" + from + "true"))).isEqualTo("[499999]");
        assertThat(rows(sql("SELECT _metadata.file_name, id" + from + "id = 5")))
                .isEqualTo("[p.parquet,5]");
    }
}
