package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A write is an operator at the top of its query's plan. */
class ExplainWritesTest {
    private final Session session = Session.create();

    @TempDir
    Path folder;

    @BeforeEach
    void createTables() {
        session.sql("CREATE TABLE t PARTITIONED BY (k) AS SELECT id, id % 2 AS k FROM range(10)");
        sql("CREATE TABLE f (id BIGINT, k BIGINT) USING parquet PARTITIONED BY (k) LOCATION '@/f'");
    }

    @AfterEach
    void close() {
        session.close();
    }

    private DataFrame sql(String text) {
        return session.sql(text.replace("@/", folder + "/"));
    }

    private String text(String statement) {
        return sql(statement).first().getString(0).replace(folder + "/", "@/");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            INSERT INTO t SELECT * FROM t                     | Write `t` to memory, Mode: append                | 10
            INSERT OVERWRITE t SELECT * FROM t WHERE id < 3   | Write `t` to memory, Mode: overwrite             | 3
            INSERT OVERWRITE t PARTITION (k = 1) VALUES (7)   | Write the changes of `t` to memory               | 6
            DELETE FROM t WHERE id < 3                        | Write the changes of `t` to memory               | 3
            CREATE TABLE u AS SELECT * FROM t                 | Write the new table `u` to memory                | 10
            CREATE TABLE u USING csv LOCATION '@/u' AS TABLE t | Write a folder to csv @/u, Mode: create          | 10
            INSERT INTO f SELECT * FROM t                     | Write `f` to parquet @/f, Mode: append, PartitionBy: [k] | 10
            COPY t TO '@/a.json'                              | Write a file to json @/a.json, Mode: create      | 10
            INSERT OVERWRITE DIRECTORY '@/d' USING csv TABLE t | Write a folder to csv @/d, Mode: overwrite       | 10
            FROM t INSERT INTO t SELECT * INSERT INTO f SELECT * | Write `f` to parquet @/f                      | 10
            """)
    void explainShowsAWriteThatOnlyAnalyzeRuns(String statement, String operator, long rows) {
        for (String mode : List.of("", "EXTENDED ", "COST ")) {
            assertThat(text("EXPLAIN " + mode + statement)).contains(operator);
        }
        assertThat(text("EXPLAIN CODEGEN " + statement)).contains("WholeStageCodegen subtrees");
        assertThat(folder).isEmptyDirectory();
        assertThat(text("SELECT count(*) || ' ' || sum(id) FROM t")).isEqualTo("10 45");
        assertThat(session.sql("SHOW TABLES").count()).isEqualTo(2);

        assertThat(text("EXPLAIN ANALYZE " + statement))
                .containsPattern(Pattern.quote(operator) + ".*\\n[ |]*rows " + rows + " .*write time");
    }

    @Test
    void explainRunsNoQuery() {
        assertThat(text("EXPLAIN INSERT INTO t SELECT 1 DIV (id - id), k FROM t"))
                .contains("Write `t`", "InMemoryScan t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            INSERT INTO t VALUES (1)           | 21S01
            INSERT INTO nowhere VALUES (1)     | 42P01
            CREATE TABLE t AS SELECT 1         | 42P07
            CREATE TABLE u (a INT)             | 0A000
            DELETE FROM f WHERE id = 1         | 0A000
            COPY t TO '@/a.csv' (speling true) | 42616
            DROP TABLE t                       | 0A000
            """)
    void explainRefusesWhatHasNoPlan(String statement, String state) {
        assertThatThrownBy(() -> sql("EXPLAIN " + statement))
                .isInstanceOfSatisfying(
                        SinterException.class, e -> assertThat(e.sqlState()).isEqualTo(state));
    }
}
