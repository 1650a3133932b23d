package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Parquet files as pandas, Spark and DuckDB really write them: with types that differ, or that SQL does not have. */
class ParquetSchemasTest {
    private final Session session = Session.create();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        session.close();
    }

    private static Path resource(String name) throws URISyntaxException {
        return Path.of(ParquetSchemasTest.class.getResource("/parquet/" + name).toURI());
    }

    private void write(String name, String query) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + folder.resolve(name + ".parquet") + "'");
        }
    }

    private String rows(String query, Path files) {
        return session.sql(query.replace("FILES", "'" + files + "'"))
                .collectAsList()
                .toString();
    }

    private String rows(String query) {
        return rows(query, folder);
    }

    @Test
    void aColumnWithoutATypeTakesThatOfOtherFiles() throws Exception {
        assertThat(rows("SELECT typeof(note), count(*), count(note) FROM FILES GROUP BY 1", resource("all-null")))
                .isEqualTo("[[string,2,1]]");
        assertThat(rows("SELECT typeof(note), note FROM FILES", resource("all-null/a.parquet")))
                .isEqualTo("[[int,null]]");
        Files.copy(resource("all-null/a.parquet"), folder.resolve("a.parquet"));
        for (String value : List.of("[1.5]", "{'x': 1}", "map([1], [2])", "true", "DATE '2020-01-01'", "1::TINYINT")) {
            write("b", "SELECT 9::BIGINT AS id, " + value + " AS note");
            assertThat(rows("SELECT typeof(note), note FROM FILES WHERE note IS NOT NULL"))
                    .isEqualTo(rows("SELECT typeof(note), note FROM FILES", folder.resolve("b.parquet")));
            assertThat(rows("SELECT note FROM FILES WHERE note IS NULL")).isEqualTo("[[null]]");
        }
    }

    @Test
    void aColumnOfNullsYieldsToValuesOfAnotherType() throws SQLException {
        write("a", "SELECT NULL::DOUBLE AS note, {'x': NULL::INT, 'y': 1} AS s, []::INT[] AS tags");
        write("b", "SELECT 'text' AS note, {'x': 'z', 'y': 2} AS s, ['t'] AS tags");
        assertThat(rows("SELECT note, s.x, size(tags), get(tags, 0) FROM FILES ORDER BY s.y"))
                .isEqualTo("[[null,null,0,null], [text,z,1,t]]");
        write("c", "SELECT 1.5::DOUBLE AS note");
        assertThatThrownBy(() -> rows("SELECT * FROM FILES"))
                .hasMessageContainingAll("42825", "string in", "b.parquet", "double in", "c.parquet");
    }

    @Test
    void integersBesideDoublesAreDoublesUnlessOneWouldChange() throws Exception {
        assertThat(rows("SELECT typeof(n), count(*), count(n) FROM FILES GROUP BY 1", resource("int-or-double")))
                .isEqualTo("[[double,4,3]]");
        write("a", "SELECT 9007199254740992 AS n, [3::BIGINT] AS list");
        write("b", "SELECT 0.5::DOUBLE AS n, [0.5::DOUBLE] AS list");
        assertThat(rows("SELECT bigint(n), list[0] FROM FILES WHERE n > 1")).isEqualTo("[[9007199254740992,3.0]]");
        session.sql("CREATE TEMPORARY VIEW t USING parquet OPTIONS (path '" + folder + "')");
        write("c", "SELECT 9007199254740993 AS n");
        assertThatThrownBy(() -> rows("SELECT n FROM t"))
                .hasMessageContainingAll("22003", "c.parquet", "`n`", "9007199254740993");
    }

    @Test
    void readsTheHighestLevelOfZstandard() throws URISyntaxException {
        assertThat(rows("SELECT count(*), sum(id) FROM FILES", resource("zstd22")))
                .isEqualTo("[[2000,1999000]]");
    }

    @Test
    void refusesADamagedFooter() {
        assertThatThrownBy(() -> rows("SELECT count(*) FROM FILES", resource("footer.parquet")))
                .hasMessageContainingAll("22000", "footer.parquet", "SchemaElement");
    }

    @Test
    void aFieldThatCannotBeReadFailsOnlyTheQueriesThatReadIt() throws SQLException {
        write("a", """
                SELECT i AS id, s, [s, s] AS list, map(['k'], [s]) AS byKey, {'inner': s, 'n': i} AS nest
                FROM (SELECT i, CASE WHEN i < 2 THEN {'t': TIME '24:00', 'a': i, 'b': 'x' || i} END AS s
                      FROM range(3) r(i))""");
        for (String value :
                List.of("s.a", "list[1].a", "list.a[0]", "byKey['k'].a", "nest.inner.a", "get(list, 0).a")) {
            assertThat(rows("SELECT " + value + " FROM FILES ORDER BY id")).isEqualTo("[[0], [1], [null]]");
        }
        assertThat(rows("SELECT id FROM FILES WHERE s IS NULL")).isEqualTo("[[2]]");
        assertThat(rows("SELECT e.b FROM FILES LATERAL VIEW explode(list) AS e WHERE e.a = 1"))
                .isEqualTo("[[x1], [x1]]");
        assertThat(rows("SELECT v.b FROM FILES LATERAL VIEW explode(byKey) AS k, v WHERE v.a = 1"))
                .isEqualTo("[[x1]]");
        assertThat(rows("SELECT l.s.b, r.s.a FROM FILES l JOIN FILES r ON l.s.a = r.id + 1"))
                .isEqualTo("[[x1,0]]");
        assertThat(
                        rows(
                                "SELECT max(u.b) FROM (SELECT s AS u FROM FILES UNION ALL SELECT nest.inner FROM FILES LIMIT 9)"))
                .isEqualTo("[[x1]]");
        for (String value : List.of("s", "s.t", "to_json(s)", "list[0]", "nest.inner", "count(DISTINCT s)")) {
            assertThatThrownBy(() -> rows("SELECT " + value + " FROM FILES"))
                    .as(value)
                    .hasMessageContainingAll("22008", "24:00");
        }
    }

    @Test
    void fieldsThatAreLeftUnreadChangeNoAnswer() throws SQLException {
        write("a", """
                SELECT i AS id, s, [s, {'a': 7, 'b': 'y'}] AS list, map([s], [s]) AS pairs
                FROM (SELECT i, {'a': i % 2, 'b': 'x' || i % 3} AS s FROM range(12) r(i))""");
        session.sql("CREATE TABLE t AS SELECT * FROM '" + folder + "'");
        for (String query : List.of(
                "SELECT s.a FROM (SELECT DISTINCT s FROM FILES)",
                "SELECT s.a FROM (SELECT s FROM FILES UNION SELECT list[1] FROM FILES)",
                "SELECT s.a FROM (SELECT s FROM FILES EXCEPT ALL SELECT s FROM FILES WHERE id < 3)",
                "SELECT s.a, count(*) FROM FILES GROUP BY ROLLUP (s)",
                "SELECT s.a, rank() OVER (ORDER BY s), lag(s) OVER (ORDER BY id).b FROM FILES",
                "SELECT id, s.a FROM FILES ORDER BY s DESC, id LIMIT 3",
                "SELECT l.s.a FROM FILES l JOIN FILES r USING (s)",
                "SELECT s.a FROM FILES WHERE s IN (SELECT s FROM FILES WHERE id = 1)",
                "SELECT s.a, (SELECT max(s) FROM FILES).b FROM FILES",
                "SELECT pairs[s].a FROM FILES",
                "SELECT k.a, v.b FROM FILES LATERAL VIEW explode(pairs) AS k, v",
                "SELECT b, list[0].a FROM FILES LATERAL VIEW inline(list) AS a, b",
                "SELECT array_max(list).a, transform(list, e -> e.b)[0], s.b FROM FILES",
                "SELECT coalesce(s, list[1]).b, CAST(s AS struct<p: string, q: string>).p FROM FILES",
                "WITH c AS (SELECT s FROM FILES ORDER BY id LIMIT 4) SELECT x.s.a, y.s.b FROM c x, c y",
                "SELECT s.b, input_file_name() IS NULL FROM FILES")) {
            String sorted = "SELECT * FROM (" + query + ") ORDER BY ALL";
            assertThat(rows(sorted)).as(query).isEqualTo(rows(sorted.replace("FILES", "t")));
        }
    }

    @Test
    void manyFilesAreReadInOrderAndMayBeCorrupt() throws SQLException, IOException {
        for (int i = 10; i < 50; i++) {
            session.sql("COPY (SELECT " + i + " AS n) TO '" + folder.resolve(i + ".parquet") + "'");
        }
        assertThat(rows("SELECT n FROM FILES WHERE n > 46")).isEqualTo("[[47], [48], [49]]");
        Files.writeString(folder.resolve("10.parquet"), "damaged");
        Files.writeString(folder.resolve("49.parquet"), "damaged");
        DataFrameReader reader = session.read().schema("n int");
        assertThatThrownBy(() -> reader.parquet(folder.toString()).count()).hasMessageContaining("10.parquet");
        assertThat(reader.option("ignoreCorruptFiles", true)
                        .parquet(folder.toString())
                        .where("n > 10")
                        .count())
                .isEqualTo(38);
    }
}
