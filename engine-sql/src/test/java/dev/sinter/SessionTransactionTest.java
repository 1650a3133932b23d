package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.memory.MemoryPool;
import dev.sinter.types.DataTypes;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Transactions in the Java API, where each belongs to a thread. */
class SessionTransactionTest {
    private static final String LARGE = "SELECT xxhash64(id) AS n FROM range(500000)";
    private static final long LARGE_BYTES = 4_000_000;

    private final Session session = Session.create();

    @BeforeEach
    void create() {
        session.sql("CREATE TABLE t AS SELECT 1L AS n");
    }

    @AfterEach
    void close() {
        session.close();
    }

    private long count() {
        return session.table("t").count();
    }

    private void insert() {
        session.sql("INSERT INTO t VALUES (2)");
    }

    private static <T> T elsewhere(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start())
                .join();
    }

    private void rolledBack(Runnable work) {
        assertThatThrownBy(() -> session.transaction(() -> {
                    work.run();
                    throw new IllegalStateException("on purpose");
                }))
                .hasMessage("on purpose");
    }

    private static void assertFails(String sqlState, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SinterException.class, e -> assertThat(e.sqlState()).isEqualTo(sqlState));
    }

    @Test
    void commitsUnlessTheWorkThrows() {
        rolledBack(this::insert);
        long seen = session.transaction(() -> {
            insert();
            rolledBack(this::insert);
            session.transaction(this::insert);
            return count();
        });
        assertThat(seen).isEqualTo(3).isEqualTo(count());
        assertFails("2D000", () -> session.transaction(() -> session.sql("ROLLBACK")));
    }

    @Test
    void otherThreadsAreNoPartOfIt() {
        session.range(2).createOrReplaceTempView("kept");
        rolledBack(() -> {
            insert();
            session.range(3).createOrReplaceTempView("mine");
            assertThat(elsewhere(this::count)).isOne();
            assertThat(elsewhere(() -> session.catalog().tableExists("mine"))).isFalse();
            elsewhere(() -> session.sql("INSERT INTO t VALUES (7), (7)"));
            elsewhere(() -> session.transaction(() -> session.sql("INSERT INTO t VALUES (8)")));
            assertThat(count()).isEqualTo(2);
            assertThat(session.catalog().dropTempView("kept")).isTrue();
        });
        assertThat(count()).isEqualTo(4);
        assertThat(session.table("kept").count()).isEqualTo(2);
    }

    @Test
    void theLoserCanRunAgain() {
        assertFails(
                "40001",
                () -> session.transaction(() -> {
                    session.sql("UPDATE t SET n = n + 1");
                    elsewhere(() -> session.sql("UPDATE t SET n = n * 10"));
                }));
        session.transaction(() -> session.sql("UPDATE t SET n = n + 1"));
        assertThat(session.table("t").first().getLong(0)).isEqualTo(11);
    }

    @Test
    void dataFramesCachesAndAppendersTakePart(@TempDir Path folder) {
        DataFrame cached = session.table("t").where("n > 0").cache();
        assertThat(cached.count()).isOne();
        rolledBack(() -> {
            try (Appender rows = session.appender("t")) {
                rows.appendRow(5L).commit();
            }
            session.createDataset(List.of(6L), Long.class).write().insertInto("t");
            session.createDataFrame(List.of(RowFactory.create(7L)), cached.schema())
                    .write()
                    .mode("append")
                    .saveAsTable("t");
            cached.write().saveAsTable("copy");
            assertThat(cached.count()).isEqualTo(4);
            assertThat(elsewhere(cached::count)).isOne();
            assertThat(session.table("copy").count()).isEqualTo(4);
            assertFails(
                    "25001", () -> cached.write().parquet(folder.resolve("out").toString()));
        });
        assertThat(cached.count()).isOne();
        assertThat(session.catalog().tableExists("copy")).isFalse();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aDeltaTableByItsPathIsOnlyReadAndStaysAsItWas(@TempDir Path folder) {
        String delta = "delta.`" + folder.resolve("d") + "`";
        session.range(3).write().format("delta").save(folder.resolve("d").toString());
        session.transaction(() -> {
            assertThat(session.sql("SELECT * FROM " + delta).count()).isEqualTo(3);
            elsewhere(() -> session.sql("INSERT INTO " + delta + " VALUES (3)"));
            session.sql("INSERT INTO t SELECT * FROM " + delta);
            for (String write : List.of(
                    "INSERT INTO %s VALUES (9)",
                    "UPDATE %s SET id = 0",
                    "DELETE FROM %s",
                    "TRUNCATE TABLE %s",
                    "ALTER TABLE %s ADD COLUMN c INT",
                    "ALTER TABLE %s SET TBLPROPERTIES (a = 'b')",
                    "CREATE OR REPLACE TABLE %s (a INT) USING delta",
                    "OPTIMIZE %s",
                    "VACUUM %s",
                    "RESTORE TABLE %s TO VERSION AS OF 0")) {
                assertFails("25001", () -> session.sql(write.replace("%s", delta)));
            }
        });
        assertThat(count()).isEqualTo(4);
        assertThat(session.sql("DESCRIBE HISTORY " + delta).count()).isEqualTo(2);
    }

    @Test
    void noStatementChangesATableOfFiles(@TempDir Path folder) {
        session.sql(
                "CREATE TABLE f USING csv PARTITIONED BY (p) LOCATION ? AS SELECT 1 AS a, 2 AS p",
                folder.resolve("f").toString());
        session.sql("COPY (SELECT 5 AS a) TO ?", folder.resolve("loose.csv").toString());
        session.transaction(() -> {
            for (String write : List.of(
                    "INSERT OVERWRITE f VALUES (3, 2)",
                    "FROM t INSERT INTO t SELECT n INSERT INTO f SELECT 1, 1",
                    "LOAD DATA LOCAL INPATH '" + folder.resolve("loose.csv")
                            + "' OVERWRITE INTO TABLE f PARTITION (p = 2)",
                    "INSERT INTO f VALUES (3, 4)")) {
                assertFails("25001", () -> session.sql(write));
            }
        });
        rolledBack(() -> session.sql("ALTER TABLE f PARTITION (p = 2) RENAME TO PARTITION (p = 3)"));
        rolledBack(() -> session.sql("ALTER TABLE f DROP PARTITION (p = 2)"));
        assertThat(session.table("f").collectAsList()).containsExactly(RowFactory.create(1, 2));
        assertThat(count()).isOne();
    }

    @Test
    void theFirstStatementTakesTheSnapshotWhateverItReads() {
        session.transaction(() -> {
            session.sql("SELECT 1");
            elsewhere(() -> session.sql("DELETE FROM t"));
            assertThat(count()).isOne();
        });
    }

    @Test
    void aFunctionThatWritesDoesNotWaitForItsOwnStatement() {
        UDF1<Long, Long> writing = n -> {
            insert();
            return n;
        };
        session.udf().register("writing", writing, DataTypes.LongType);
        session.transaction(() -> assertThatThrownBy(() -> session.sql("UPDATE t SET n = writing(n)"))
                .hasStackTraceContaining("still running"));
    }

    @Test
    void aDeepQueryStaysInIt() {
        rolledBack(() -> {
            session.sql("CREATE TABLE fresh AS SELECT 1 AS n");
            String deep = "SELECT * FROM (".repeat(120) + "SELECT n FROM fresh" + ")".repeat(120);
            session.sql("INSERT INTO t " + deep);
            assertThat(session.sql("EXPLAIN " + deep).count()).isOne();
            assertThat(count()).isEqualTo(2);
        });
        assertThat(count()).isOne();
    }

    private static long stored() {
        return MemoryPool.process().stored();
    }

    @Test
    void oldRowsAreHeldOnlyWhileATransactionCanSeeThem() {
        long none = stored();
        session.sql("INSERT OVERWRITE t " + LARGE);
        long one = stored();
        session.transaction(() -> {
            count();
            for (int i = 0; i < 3; i++) {
                elsewhere(() -> session.sql("INSERT OVERWRITE t " + LARGE));
            }
            assertThat(stored() - one).isBetween(LARGE_BYTES / 2, (one - none) * 3 / 2);
        });
        rolledBack(() -> {
            session.sql("INSERT INTO t " + LARGE);
            session.sql("CREATE TABLE u AS " + LARGE);
        });
        session.transaction(() -> {
            session.sql("CREATE TABLE u AS " + LARGE);
            session.sql("DROP TABLE u");
        });
        assertThat(stored() - one).isLessThan(LARGE_BYTES / 2);
    }

    @Test
    void closingRollsBack() {
        long before = stored();
        Session other = session.newSession();
        other.sql("BEGIN");
        other.sql("INSERT INTO t " + LARGE);
        elsewhere(() -> {
            other.close();
            return other;
        });
        assertThat(count()).isOne();
        assertThat(stored() - before).isLessThan(LARGE_BYTES / 2);
    }

    @Test
    void theTransactionOfASessionThatIsGarbageHoldsNothing() throws InterruptedException {
        long before = stored();
        session.sql("INSERT OVERWRITE t " + LARGE);
        elsewhere(() -> {
            Session forgotten = session.newSession();
            forgotten.sql("BEGIN");
            forgotten.sql("INSERT INTO t " + LARGE);
            return "";
        });
        session.sql("TRUNCATE TABLE t");
        for (int i = 0; i < 200 && stored() - before >= LARGE_BYTES / 2; i++) {
            System.gc();
            Thread.sleep(20);
        }
        assertThat(stored() - before).isLessThan(LARGE_BYTES / 2);
    }
}
