package dev.sinter;

import static dev.sinter.Failures.fails;
import static dev.sinter.Functions.col;
import static dev.sinter.Functions.expr;
import static dev.sinter.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changing rows from Java, and what the SQL files cannot show of it. */
class MergeIntoTest {
    private final Session session = Session.create();

    @BeforeEach
    void createTable() {
        session.sql("CREATE TABLE t (k INT, v INT CHECK (v >= 0), s STRUCT<a: INT>)");
        session.sql("INSERT INTO t SELECT id, id, named_struct('a', id) FROM range(4)");
    }

    @AfterEach
    void close() {
        session.close();
    }

    private String rows() {
        return session.sql("SELECT k, v, s.a FROM t ORDER BY k").collectAsList().toString();
    }

    @Test
    void takesEveryClause() {
        DataFrame source = session.range(2, 6)
                .select(col("id").as("k"), col("id").multiply(10).as("v"));
        long changed = source.as("n")
                .mergeInto("t", session.table("t").col("k").equalTo(source.col("k")))
                .whenMatched(col("t.k").equalTo(2))
                .delete()
                .whenMatched()
                .update(Map.of("v", source.col("v"), "s.a", lit(-1)))
                .whenNotMatched(col("k").lt(5))
                .insert(Map.of("k", col("n.k")))
                .whenNotMatchedBySource(col("k").equalTo(0))
                .delete()
                .whenNotMatchedBySource()
                .update(Map.of("v", expr("v + 100")))
                .merge();
        assertThat(changed).isEqualTo(5);
        assertThat(rows()).isEqualTo("[[1,101,1], [3,30,-1], [4,null,null]]");
    }

    @Test
    void mergesATableIntoItself() {
        session.table("t")
                .withColumn("k", col("k").plus(2))
                .as("n")
                .mergeInto("t", expr("t.k = n.k"))
                .whenMatched()
                .updateAll()
                .whenNotMatched()
                .insertAll()
                .merge();
        assertThat(rows()).isEqualTo("[[0,0,0], [1,1,1], [2,0,0], [3,1,1], [4,2,2], [5,3,3]]");
    }

    @Test
    void refusesWhatIsIncomplete() {
        MergeIntoWriter<Row> writer = session.range(1).mergeInto("t", lit(true));
        fails("42K0E", "whenMatched", writer::merge);
        fails("42601", "at least one", () -> writer.whenMatched().update(Map.of()));
        fails("42613", "last", writer.whenMatched().delete().whenMatched().delete()::merge);
    }

    @Test
    void readsAFileWhoseTypesWereGuessedWrongly(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("new.csv"), "k,v\n" + "9,1\n".repeat(300_000) + "1,2.5\n");
        session.sql("MERGE INTO t USING '" + file + "' f ON t.k = f.k WHEN MATCHED THEN UPDATE SET v = f.v * 2");
        assertThat(rows()).isEqualTo("[[0,0,0], [1,5,1], [2,2,2], [3,3,3]]");
    }

    @Test
    void refusesATableOfFiles(@TempDir Path folder) {
        session.sql("CREATE TABLE f USING parquet LOCATION '" + folder.resolve("f") + "' AS SELECT 1 AS k");
        fails("0A000", "UPDATE on `f`", () -> session.sql("UPDATE f SET k = 2"));
        fails(
                "0A000",
                "MERGE on `f`",
                session.range(1).mergeInto("f", lit(true)).whenMatched().delete()::merge);
    }

    @Test
    void filtersTheTargetByASmallSource() {
        session.sql("CREATE TABLE big AS SELECT id, id AS v FROM range(200000)");
        for (String clauses : List.of(
                "WHEN MATCHED THEN DELETE",
                "WHEN MATCHED THEN UPDATE SET v = 0",
                "WHEN NOT MATCHED THEN INSERT VALUES (k, k)",
                "WHEN MATCHED THEN UPDATE SET v = 0 WHEN NOT MATCHED THEN INSERT VALUES (k, k)")) {
            String plan = session.sql("EXPLAIN MERGE INTO big USING t ON id = k " + clauses)
                    .first()
                    .getString(0);
            assertThat(plan).containsPattern("Scan big .*RuntimeFilters");
        }
    }

    @Test
    void narrowsTheTargetToAFewStrings() {
        session.sql("CREATE TABLE names AS SELECT concat('n', id) AS name FROM range(20000)");
        String plan = session.sql("EXPLAIN MERGE INTO names USING (SELECT 'n7' AS given) ON name = given"
                        + " WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (given)")
                .first()
                .getString(0);
        assertThat(plan).containsPattern("Scan names .*PushedFilters.* = 'n7'");
    }

    @Test
    void addsColumnsToADeltaTable(@TempDir Path folder) {
        String table = "delta.`" + folder.resolve("d") + "`";
        session.sql("CREATE TABLE " + table + " USING delta AS SELECT 0 AS k");
        DataFrame source = session.sql("SELECT k AS id, v FROM t WHERE k < 2");
        MergeIntoWriter<Row> faulty = source.mergeInto(table, expr("k = id")).withSchemaEvolution();
        fails("22012", "zero", faulty.whenMatched().update(Map.of("v", expr("v / id")))::merge);
        assertThat(session.table(table).columns()).containsExactly("k");
        source.mergeInto(table, expr("k = id"))
                .withSchemaEvolution()
                .whenMatched()
                .updateAll()
                .whenNotMatched()
                .insertAll()
                .merge();
        assertThat(session.table(table).orderBy("id").collectAsList()).hasToString("[[0,0,0], [null,1,1]]");
        session.sql("SET spark.databricks.delta.schema.autoMerge.enabled = true");
        session.sql(
                "MERGE INTO " + table + " USING (SELECT 1 AS id, 'x' AS w) ON v = 1 WHEN MATCHED THEN UPDATE SET *");
        assertThat(session.table(table).orderBy("id").collectAsList()).hasToString("[[0,0,0,null], [null,1,1,x]]");
    }

    @Test
    void checksAnAppendersRows() {
        try (Appender rows = session.appender("t")) {
            rows.appendRow(7, -1, null);
            fails("23001", "v = -1", rows::commit);
        }
        try (Appender rows = session.appender("t")) {
            rows.appendRow(7, 50, null);
            session.sql("ALTER TABLE t ADD CHECK (v < 10)");
            fails("40001", "`t`", rows::commit);
        }
        assertThat(session.table("t").count()).isEqualTo(4);
    }
}
