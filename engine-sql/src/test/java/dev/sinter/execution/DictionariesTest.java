package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DictionariesTest {
    @AutoClose
    private final Queries queries = new Queries();

    @BeforeEach
    void createTables() {
        queries.given(
                "CREATE TABLE coded AS SELECT array('m', 'c', NULL, 'x')[CAST(id % 4 AS INT)] AS s FROM range(140000)",
                "CREATE TABLE other AS SELECT array('x', 'only', 'c', NULL)[CAST(id % 4 AS INT)] AS s FROM range(8)",
                "CREATE TABLE plain AS SELECT if(id = 5, 'm', 'unique ' || id) AS s FROM range(300000)");
    }

    @Test
    void aLiteralThatIsNotInTheDictionary() {
        String query = "SELECT count(*) FROM coded WHERE %s";
        Map.of(
                        "s = 'd'",
                        0,
                        "s <> 'd'",
                        105_000,
                        "s < 'd'",
                        35_000,
                        "s IN ('d', 'e', 'x')",
                        35_000,
                        "s NOT IN ('d', 'x')",
                        70_000,
                        "s NOT IN ('d', NULL)",
                        0,
                        "s <=> 'd'",
                        0,
                        "NOT s <=> 'd'",
                        140_000,
                        "s = 'd' OR s LIKE 'x%'",
                        35_000)
                .forEach((test, count) ->
                        assertThat(queries.row(query.formatted(test))).as(test).isEqualTo(count.toString()));
    }

    @Test
    void joinsAcrossDifferentDictionariesAndNone() {
        assertThat(queries.row("SELECT count(*) FROM coded a JOIN other b ON a.s = b.s"))
                .isEqualTo("140000");
        assertThat(queries.row("SELECT count(*) FROM coded a JOIN other b ON a.s <=> b.s"))
                .isEqualTo("210000");
        assertThat(queries.row("SELECT count(*) FROM coded a JOIN plain b ON a.s = b.s"))
                .isEqualTo("35000");
        assertThat(queries.rows("SELECT s FROM other WHERE s NOT IN (SELECT s FROM coded WHERE s > '')"))
                .containsExactly("only", "only");
        assertThat(queries.rows("SELECT DISTINCT a.s, b.s FROM coded a FULL JOIN other b ON a.s = b.s ORDER BY 1, 2"))
                .containsExactly("NULL,NULL", "NULL,only", "c,c", "m,NULL", "x,x");
    }

    @Test
    void aUnionOfDifferentDictionaries() {
        assertThat(
                        queries.rows(
                                "SELECT s FROM coded UNION SELECT s FROM other UNION SELECT s FROM plain WHERE s < 'n' ORDER BY s"))
                .containsExactly("NULL", "c", "m", "only", "x");
    }

    @Test
    void anInsertExtendsTheDictionaryOrEndsIt() {
        String query = "SELECT s, count(*) FROM coded WHERE s < 'n' GROUP BY s ORDER BY s";
        assertThat(queries.rows(query)).containsExactly("c,35000", "m,35000");
        queries.given("INSERT INTO coded VALUES ('d'), ('c'), ('')");
        assertThat(queries.rows(query)).containsExactly(",1", "c,35001", "d,1", "m,35000");
        queries.given("INSERT INTO coded SELECT s FROM plain");
        assertThat(queries.rows(query)).containsExactly(",1", "c,35001", "d,1", "m,35001");
    }

    @Test
    void aColumnOfOnlyNulls() {
        queries.given("CREATE TABLE blank AS SELECT s FROM coded WHERE s IS NULL");
        assertThat(queries.row("SELECT s, count(*), max(s) FROM blank GROUP BY s ORDER BY s"))
                .isEqualTo("NULL,35000,NULL");
        assertThat(queries.row("SELECT count(*) FROM blank a JOIN other b ON a.s <=> b.s"))
                .isEqualTo("70000");
    }
}
