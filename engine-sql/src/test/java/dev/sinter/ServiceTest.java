package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Literal;
import dev.sinter.parser.ParameterValues;
import dev.sinter.parser.ParsedStatement;
import dev.sinter.session.NamedCatalogs;
import dev.sinter.session.SessionState;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ServiceTest {
    private final Session session = Session.builder().config("threads", 2).build();

    @AfterEach
    void close() {
        session.close();
    }

    private static long number(Session session, String sql) {
        return session.sql(sql).collectAsList().get(0).getLong(0);
    }

    @Test
    void newSessionsShareOnlyLastingTables() {
        session.sql("CREATE TABLE t AS SELECT * FROM range(3)");
        session.sql("CREATE TEMP VIEW v AS SELECT * FROM t");
        session.conf().set("threads", 5);
        try (Session other = session.newSession()) {
            assertThat(other.catalog().tableExists("v")).isFalse();
            assertThat(other.conf().get("threads")).isEqualTo("2");
            other.sql("INSERT INTO t VALUES (3)");
            session.catalog().cacheTable("v");
            assertThat(session.table("v").count()).isEqualTo(4);
            other.sql("CREATE OR REPLACE TABLE t AS SELECT * FROM range(7)");
            assertThat(session.table("v").count()).isEqualTo(7);
            session.stop();
            session.stop();
            assertThat(other.table("t").count()).isEqualTo(7);
            assertThatThrownBy(session::newSession).hasMessageContaining("closed");
        }
    }

    @Test
    void aNamedCatalogOutlivesItsSessionsUntilItIsDropped() {
        try (SessionState first = NamedCatalogs.open("service", Map.of())) {
            ParsedStatement create = first.prepare("CREATE TABLE t AS SELECT * FROM range(?)");
            assertThat(first.run(create, ParameterValues.of(List.of(Literal.of(5))), new Cancellation())
                            .affectedRows())
                    .isEqualTo(5);
        }
        try (SessionState second = NamedCatalogs.open("service", Map.of())) {
            assertThat(NamedCatalogs.drop("service")).isTrue();
            ParsedStatement delete = second.prepare("DELETE FROM t WHERE id < 2");
            assertThat(second.run(delete, ParameterValues.NONE, new Cancellation())
                            .affectedRows())
                    .isEqualTo(2);
        }
        assertThat(NamedCatalogs.drop("service")).isFalse();
    }

    /** Each load breaks something that held of the one before: range, dictionary, uniqueness, order, NULLs, size. */
    @Test
    void everyRunSeesTheTableAsItIsNow() {
        List<String> loads = List.of(
                "SELECT id AS k, concat('a', id % 2) AS s FROM range(200)",
                "SELECT id * 10000000000 - 7 AS k, concat('z', id % 5) AS s FROM range(200)",
                "SELECT (200 - id) % 7 AS k, concat('u', id) AS s FROM range(200)",
                "SELECT nullif(id % 9, 3) AS k, nullif(concat('a', id % 2), 'a1') AS s FROM range(200)",
                "SELECT id AS k, 'a' AS s FROM range(0)",
                "SELECT id AS k, 'a' AS s FROM range(3)");
        List<String> queries = List.of(
                "SELECT s, count(k), sum(k * 2), count(DISTINCT k) FROM %s GROUP BY s ORDER BY s",
                "SELECT k, count(*) FROM %s WHERE k IS NULL OR k != 1 GROUP BY k ORDER BY k",
                "SELECT count(*) FROM %1$s a JOIN %1$s b USING (k) WHERE 500 NOT IN (SELECT k FROM %1$s)");
        session.sql("CREATE TABLE t AS " + loads.get(0));
        session.table("t").createOrReplaceTempView("frame");
        session.sql("CREATE TEMP VIEW text AS SELECT * FROM t");
        session.sql("CACHE TABLE cached AS SELECT * FROM t");
        Map<DataFrame, String> early = new IdentityHashMap<>();
        List<String> names = List.of("t", "frame", "text", "cached");
        for (int i = 0; i < names.size(); i++) {
            String query = queries.get(i % queries.size());
            early.put(session.sql(query.formatted(names.get(i))), query);
        }
        for (String reload : List.of(
                "CREATE OR REPLACE TABLE t AS ",
                "INSERT OVERWRITE t ",
                "DROP TABLE t;CREATE TABLE t AS ",
                "INSERT INTO t ")) {
            for (String load : loads) {
                for (String statement : (reload + load).split(";", -1)) {
                    session.sql(statement);
                }
                early.forEach((frame, query) -> assertThat(frame.collectAsList())
                        .as(reload + load + ": " + query)
                        .isEqualTo(session.sql(query.formatted("t")).collectAsList()));
            }
        }
    }

    @Test
    void aFrameSaysWhatBecameOfItsTable() {
        session.sql("CREATE TABLE t AS SELECT 1 AS a");
        DataFrame early = session.table("t");
        session.sql("CREATE OR REPLACE TABLE t AS SELECT 'x' AS a");
        assertThatThrownBy(early::count).hasMessageContaining("other columns");
        session.sql("DROP TABLE t");
        assertThatThrownBy(early::count).hasMessageContaining("no longer exists");
    }

    @Test
    void concurrentStatementsLoseNothingAndShowNoHalfWrite() throws Exception {
        session.sql("CREATE TABLE t (id BIGINT)");
        session.sql("CREATE TABLE swapped AS SELECT * FROM range(5)");
        List<Runnable> jobs = List.of(
                () -> session.sql("INSERT INTO t SELECT * FROM range(?)", 100),
                () -> session.sql("INSERT INTO t SELECT * FROM range(?)", 100),
                () -> session.sql("DELETE FROM t WHERE id < 0"),
                () -> session.sql("INSERT OVERWRITE t SELECT * FROM t"),
                () -> assertThat(number(session, "SELECT count(id) % 100 FROM t"))
                        .isZero(),
                () -> session.sql("CREATE OR REPLACE TABLE swapped AS SELECT rand() * 0 + id AS x FROM range(5)"),
                () -> assertThat(session.catalog().tableExists("swapped")).isTrue(),
                () -> session.sql("SET threads = 1"),
                () -> session.sql("SET threads = 3"));
        List<Callable<Boolean>> loops = new ArrayList<>();
        for (Runnable job : jobs) {
            loops.add(() -> {
                for (int i = 0; i < 25; i++) {
                    job.run();
                }
                return true;
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(jobs.size());
        try {
            for (Future<Boolean> loop : threads.invokeAll(loops)) {
                assertThat(loop.get()).isTrue();
            }
        } finally {
            threads.shutdown();
        }
        assertThat(session.table("t").count()).isEqualTo(5000);
    }

    @Test
    void theCatalogListsCachesAndDrops() {
        SessionCatalog catalog = session.catalog();
        session.sql("CREATE TABLE t (a INT)");
        session.range(3).createOrReplaceTempView("v");
        assertThat(catalog.listTables()
                        .select("name", "tableType", "isTemporary")
                        .collectAsList()
                        .toString()
                        .replace(" ", ""))
                .isEqualTo("[[t,MANAGED,false],[v,TEMPORARY,true]]");
        for (String name : List.of("t", "v")) {
            catalog.cacheTable(name);
            assertThat(catalog.isCached(name)).isTrue();
            catalog.uncacheTable(name);
            assertThat(catalog.isCached(name)).isFalse();
            catalog.cacheTable(name);
            catalog.clearCache();
            assertThat(catalog.isCached(name)).isFalse();
        }
        assertThat(catalog.dropTempView("t")).isFalse();
        assertThat(catalog.dropTempView("v")).isTrue();
        assertThat(catalog.tableExists("v")).isFalse();
    }

    @Test
    void getOrCreateGivesOneSessionUntilItStops() {
        Session first = Session.builder().appName("job").master("local[3]").getOrCreate();
        try (first) {
            assertThat(first.conf().get("threads")).isEqualTo("3");
            assertThat(first.conf().get("spark.app.name")).isEqualTo("job");
            assertThat(first.conf().get("nothing", "otherwise")).isEqualTo("otherwise");
            assertThat(Session.builder().master("local").getOrCreate()).isSameAs(first);
            assertThat(first.conf().get("threads")).isEqualTo("1");
            first.conf().unset("threads");
            assertThat(first.conf().get("threads")).isEqualTo("3");
        }
        try (Session second = Session.builder().getOrCreate()) {
            assertThat(second).isNotSameAs(first);
        }
        assertThatThrownBy(() -> Session.builder().master("yarn")).hasMessageContaining("yarn");
    }
}
