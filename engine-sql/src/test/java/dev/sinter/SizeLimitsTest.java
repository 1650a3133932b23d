package dev.sinter;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.lit;
import static dev.sinter.SmallStack.list;
import static dev.sinter.SmallStack.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.context.TreeLimits;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import java.util.Collections;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each limit on the size of a query, from both sides. A check refuses, and never an overflow of the stack. */
class SizeLimitsTest {
    private final Session session = Session.create();

    @AfterEach
    void close() {
        session.close();
    }

    private static void refused(String sqlState, String words, Runnable work) {
        SmallStack.run(() -> assertThatThrownBy(work::run)
                .hasNoCause()
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        SinterException.class, e -> assertThat(e.sqlState()).isEqualTo(sqlState)));
    }

    private void gives(long expected, String sql) {
        SmallStack.run(() -> assertThat(session.sql(sql).first().getLong(0)).isEqualTo(expected));
    }

    @Test
    void textLength() {
        gives(1, "SELECT 1L" + " ".repeat((64 << 20) - 9));
        refused("54000", "characters", () -> session.sql("SELECT 1L" + " ".repeat((64 << 20) - 8)));
    }

    @Test
    void depth() {
        Column deepest = repeat(TreeLimits.MAX_DEPTH - 1, col("id"), (before, i) -> before.plus(col("id")));
        refused("54001", "nested too deeply", () -> deepest.plus(1));
        session.conf().set("codegen", "off");
        gives(11_991, "SELECT id" + " + id".repeat(11_990) + " FROM range(1, 2)");
        refused("54001", "nested too deeply", () -> session.sql("SELECT " + "NOT ".repeat(20_000) + "true"));
        refused("54001", "nested too deeply", () -> session.sql("SELECT " + "- ".repeat(20_000) + "1"));
        refused(
                "54001",
                "nested too deeply",
                () -> repeat(20_000, session.range(1), (frame, i) -> frame.filter(lit(true))));
    }

    @Test
    void parentheses() {
        gives(1, "SELECT " + "abs(".repeat(255) + "id" + ")".repeat(255) + " FROM range(1, 2)");
        gives(1, "SELECT id FROM (".repeat(255) + "SELECT id FROM range(1, 2)" + ")".repeat(255));
        gives(1, "SELECT (".repeat(100) + "SELECT id FROM range(1, 2)" + ")".repeat(100));
        gives(1, "SELECT " + "(".repeat(120) + "1L" + ")".repeat(120));
        gives(1, "SELECT " + "(".repeat(256) + "1L" + ")".repeat(256));
        refused("54001", "nested too deeply", () -> session.sql("SELECT " + "(".repeat(257) + "1" + ")".repeat(257)));
    }

    @Test
    void views() {
        session.sql("CREATE VIEW v1 AS SELECT id FROM range(1)");
        for (int i = 2; i <= 100; i++) {
            session.sql("CREATE VIEW v" + i + " AS SELECT id + 1 AS id FROM v" + (i - 1));
        }
        gives(99, "SELECT id FROM v100");
        refused("54K00", "Views are nested", () -> {
            session.sql("CREATE VIEW v101 AS SELECT id FROM v100");
            session.sql("SELECT id FROM v101");
        });
    }

    @Test
    void types() {
        DataType deepest = repeat(256, (DataType) AtomicType.INT, (type, i) -> new ArrayType(type));
        refused("54001", "type is nested", () -> new ArrayType(deepest));
        refused("54011", "fields", () -> repeat(40, (DataType) AtomicType.INT, (type, i) -> new MapType(type, type)));
        refused(
                "54001",
                "type is nested",
                () -> repeat(300, session.range(1), (frame, i) -> frame.withColumn("id", Functions.array(col("id")))));
    }

    @Test
    void columns() {
        DataFrame widest = repeat(15, session.range(1), (frame, i) -> frame.select("*", "*"));
        assertThat(widest.columns()).hasSize(TreeLimits.MAX_COLUMNS);
        refused("54011", "columns", () -> widest.select(col("*"), lit(1)).columns());
    }

    @Test
    void expressionNodes() {
        Column one = lit(1);
        assertThat(one.isInCollection(Collections.nCopies(TreeLimits.MAX_EXPRESSION_NODES - 2, one)))
                .isNotNull();
        refused(
                "54001",
                "nodes",
                () -> one.isInCollection(Collections.nCopies(TreeLimits.MAX_EXPRESSION_NODES - 1, one)));
    }

    @Test
    void growthThatDoublesIsStopped() {
        refused("54001", "nodes", () -> repeat(60, col("id"), (value, i) -> value.plus(value)));
        refused("54001", "operators", () -> repeat(60, session.range(1), (frame, i) -> frame.union(frame)));
        String tables = list(60, ", ", i -> "q" + (i + 1) + " AS (FROM q" + i + " UNION ALL FROM q" + i + ")");
        refused("54001", "operators", () -> session.sql("WITH q0 AS (SELECT 1), " + tables + " FROM q60"));
        session.sql("CREATE VIEW v0 AS SELECT 1 AS a");
        refused("54001", "operators", () -> {
            for (int i = 0; i < 60; i++) {
                session.sql("CREATE VIEW v" + (i + 1) + " AS SELECT x.a FROM v" + i + " x, v" + i + " y");
            }
        });
    }

    @Test
    void lateralAliasesAreComputedOnce() {
        String aliases = list(60, ", ", i -> "x" + i + " + x" + i + " AS x" + (i + 1));
        gives(1L << 60, "SELECT x60 FROM (SELECT id AS x0, " + aliases + " FROM range(1, 2))");
        gives(
                1L << 60,
                "SELECT x60 FROM (SELECT max(id) AS x0, " + aliases + " FROM range(1, 2) GROUP BY id ORDER BY x60)");
    }
}
