package dev.sinter;

import static dev.sinter.Functions.callFunction;
import static dev.sinter.Functions.col;
import static dev.sinter.Functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.types.DataTypes;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the SQL corpus cannot show of functions that are written in SQL. */
class SqlFunctionsTest {
    private final Session session = Session.create();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void aCachedGlobalViewGivesNoSessionWhatIsAnothersOwn() {
        try (Session other = session.newSession()) {
            for (Session each : List.of(session, other)) {
                int own = each.equals(session) ? 1 : 2;
                each.sql("DECLARE v = " + own);
                each.sql("CREATE TEMP FUNCTION mine() RETURN " + own);
                each.sql("CREATE TEMP VIEW held AS SELECT " + own + " AS n");
            }
            for (String query : List.of("SELECT v", "SELECT mine() AS n", "SELECT n FROM held")) {
                session.sql("CREATE OR REPLACE GLOBAL TEMP VIEW seen AS " + query);
                session.sql("CACHE TABLE global_temp.seen");
                assertThat(session.table("global_temp.seen").first().getInt(0))
                        .as(query)
                        .isEqualTo(1);
                assertThat(other.table("global_temp.seen").first().getInt(0))
                        .as(query)
                        .isEqualTo(2);
            }
        }
    }

    @Test
    void aShortNameSuggestsOnlyNamesThatShareSomethingWithIt() {
        assertThatThrownBy(() -> session.sql("SELECT f(1)"))
                .hasMessageContaining("There is no function `f`. Did you mean `if`?");
    }

    @Test
    void theDataFrameApiCallsThem() {
        session.sql("CREATE FUNCTION plus(a INT, b INT DEFAULT 10) RETURN a + b");

        Dataset<Row> sums = session.range(1, 2)
                .select(
                        callFunction("plus", col("id")),
                        callFunction("default.plus", col("id")),
                        expr("plus(b => 2, a => id)"));

        assertThat(sums.columns())
                .containsExactly(
                        "spark_catalog.default.plus(id)",
                        "spark_catalog.default.plus(id)",
                        "spark_catalog.default.plus(id, 2)");
        assertThat(sums.collectAsList()).containsExactly(RowFactory.create(11, 11, 3));
        assertThat(sums.toSql()).contains(" + CAST(10 AS INT)");
    }

    @Test
    void sessionsShareOnlyThoseThatAreNotTemporary() {
        session.sql("CREATE FUNCTION lasting() RETURN 1");
        session.sql("CREATE TEMPORARY FUNCTION passing() RETURN 2");
        try (Session other = session.newSession()) {
            assertThat(other.sql("SELECT lasting()").first().getInt(0)).isEqualTo(1);
            assertThatThrownBy(() -> other.sql("SELECT passing()")).hasMessageContaining("42883");
        }
    }

    @Test
    void aCostlyArgumentIsEvaluatedOnce() {
        AtomicInteger calls = new AtomicInteger();
        session.udf()
                .register(
                        "counted",
                        (UDF1<Long, Long>) id -> calls.incrementAndGet() > 0 ? id : null,
                        DataTypes.LongType);
        session.sql("CREATE FUNCTION cube(x BIGINT) RETURN IF(x > 0, x * x * x, -x)");

        assertThat(session.sql("SELECT cube(counted(id)) FROM range(2, 4)").collectAsList())
                .containsExactly(RowFactory.create(8L), RowFactory.create(27L));
        assertThat(calls).hasValue(2);
    }

    @Test
    void temporaryOnesShareTheirNamesWithTheApplications() {
        session.udf().register("f", (UDF1<Integer, Integer>) x -> 1, DataTypes.IntegerType);
        assertThatThrownBy(() -> session.sql("CREATE TEMPORARY FUNCTION f(x INT) RETURN 2"))
                .hasMessageContaining("42723");
        assertThatThrownBy(() -> session.sql("CREATE FUNCTION g() RETURN f(0)")).hasMessageContaining("42K0F");
        assertThat(session.sql("SELECT session.f(0)").first().getInt(0)).isEqualTo(1);

        session.sql("CREATE OR REPLACE TEMPORARY FUNCTION f(x INT) RETURN 2");
        assertThat(session.sql("SELECT f(0)").first().getInt(0)).isEqualTo(2);

        session.udf().register("f", (UDF1<Integer, Integer>) x -> 3, DataTypes.IntegerType);
        session.sql("DROP TEMPORARY FUNCTION f");
        assertThatThrownBy(() -> session.sql("SELECT f(0)")).hasMessageContaining("42883");
    }

    @Test
    void bodiesThatDoubleAtEachLevelAreRefused() {
        for (String first : List.of("x + 1", "x + rand()", "(SELECT max(id + x) FROM range(2))")) {
            session.sql("CREATE OR REPLACE FUNCTION f0(x DOUBLE) RETURN " + first);
            assertThatThrownBy(() -> {
                        for (int i = 1; i < 40; i++) {
                            session.sql("CREATE OR REPLACE FUNCTION f%d(x DOUBLE) RETURN f%d(x) + f%2$d(-x)"
                                    .formatted(i, i - 1));
                        }
                    })
                    .hasMessageContaining("54001");
        }
    }

    @Test
    void nestedCallsDoNotMultiplyTheirArguments() {
        session.sql("CREATE FUNCTION twice(x BIGINT) RETURN x + x");

        String call = "twice(".repeat(60) + "id" + ")".repeat(60);

        assertThat(session.sql("SELECT " + call + " FROM range(1, 2)").first().getLong(0))
                .isEqualTo(1L << 60);
    }

    @Test
    void nestingHasALimit() {
        session.sql("CREATE FUNCTION f0(x INT) RETURN x");
        for (int i = 1; i < 100; i++) {
            session.sql("CREATE FUNCTION f%d(x INT) RETURN f%d(x) + 1".formatted(i, i - 1));
        }
        assertThat(session.sql("SELECT f99(id) FROM range(1)").first().getInt(0))
                .isEqualTo(99);
        assertThatThrownBy(() -> session.sql("CREATE FUNCTION f100(x INT) RETURN f99(x)"))
                .hasMessageContaining("54K00");
    }

    @Test
    void aPreparedQueryFollowsAReplacedFunction() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:");
                Statement statement = connection.createStatement();
                PreparedStatement query = connection.prepareStatement("SELECT f(?) + n FROM g(?)")) {
            statement.execute(
                    "CREATE FUNCTION g(x INT) RETURNS TABLE RETURN SELECT count(*) AS n FROM range(9) WHERE id < x");
            for (int factor = 2; factor <= 3; factor++) {
                statement.execute("CREATE OR REPLACE FUNCTION f(x INT) RETURN SELECT max(x * id) FROM range("
                        + (factor + 1) + ")");
                for (int value = 1; value <= 4; value++) {
                    query.setInt(1, value);
                    query.setInt(2, value);
                    assertThat(lines(query.executeQuery(), 1)).containsExactly("" + (factor + 1) * value);
                }
            }
        }
    }

    @Test
    void jdbcListsThem() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA shop");
            statement.execute(
                    "CREATE FUNCTION shop.my_rows(n INT) RETURNS TABLE COMMENT 'Rows' RETURN SELECT 'a' AS s");
            statement.execute("CREATE TEMPORARY FUNCTION my_value(d DATE) RETURN year(d)");
            DatabaseMetaData metadata = connection.getMetaData();

            assertThat(lines(metadata.getFunctions(null, null, "my%"), 5))
                    .containsExactly("null null my_value null 1", "spark_catalog shop my_rows Rows 2");
            assertThat(lines(metadata.getFunctionColumns(null, "shop", "%", "%"), 7))
                    .containsExactly(
                            "spark_catalog shop my_rows n 1 4 int", "spark_catalog shop my_rows s 5 12 string");

            connection.setReadOnly(true);
            assertThatThrownBy(() -> statement.execute("DROP FUNCTION shop.my_rows"))
                    .hasMessageContaining("read-only");
            assertThatThrownBy(() -> statement.execute("CREATE FUNCTION f() RETURN 1"))
                    .hasMessageContaining("read-only");
        }
    }

    private static List<String> lines(ResultSet rows, int columns) throws SQLException {
        try (rows) {
            List<String> lines = new ArrayList<>();
            while (rows.next()) {
                List<String> values = new ArrayList<>();
                for (int i = 1; i <= columns; i++) {
                    values.add(rows.getString(i));
                }
                lines.add(String.join(" ", values));
            }
            return lines;
        }
    }
}
