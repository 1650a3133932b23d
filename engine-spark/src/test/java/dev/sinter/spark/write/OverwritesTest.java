package dev.sinter.spark.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sinter.DataFrame;
import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.spark.BothEngines;
import dev.sinter.spark.FaultyFileSystem;
import dev.sinter.spark.LocalSpark;
import dev.sinter.spark.SparkSessions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogEventListener;
import org.apache.spark.sql.catalyst.catalog.RenameTableEvent;
import org.apache.spark.sql.catalyst.catalog.RenameTablePreEvent;
import org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An overwrite that fails, wherever it does, leaves the old rows as Spark itself reads them. */
class OverwritesTest {
    private static final SparkSession SPARK = LocalSpark.spark();
    private static final String OLD = "[[1,a], [2,b]]";
    private static final String NEW_ROWS = "SELECT * FROM VALUES (3, 'a'), (4, 'c') v(id, p)";

    @TempDir
    static Path warehouse;

    private final Session session = LocalSpark.session();

    @BeforeAll
    static void createSchema() {
        SPARK.sql("CREATE DATABASE over LOCATION 'faulty:" + warehouse + "'");
    }

    @AfterAll
    static void dropSchema() {
        SPARK.sql("DROP DATABASE over CASCADE");
    }

    @AfterEach
    void nothingIsLeftBehind() throws IOException {
        FaultyFileSystem.heal();
        session.close();
        assertThat(SPARK.sql("SHOW TABLES IN over LIKE '*_new_*|*_old_*'").collectAsList())
                .isEmpty();
        try (Stream<Path> files = Files.walk(warehouse)) {
            assertThat(files.map(Path::toString).filter(name -> name.matches(".*(_overwrites|_new_|_old_).*")))
                    .isEmpty();
        }
    }

    private static String create(String name, String clauses) {
        SPARK.sql("CREATE TABLE over." + name + " (id INT, p STRING) " + clauses);
        SPARK.sql("INSERT INTO over." + name + " SELECT /*+ COALESCE(1) */ * FROM VALUES (1, 'a'), (2, 'b')");
        return "over." + name;
    }

    private static String rows(String table) {
        SPARK.catalog().refreshTable(table);
        return sorted(SPARK.table(table).collectAsList());
    }

    private static String sorted(List<Row> rows) {
        return rows.stream().map(Row::toString).sorted().toList().toString();
    }

    private static String partitions(String table) {
        return sorted(SPARK.sql("SHOW PARTITIONS " + table).collectAsList());
    }

    /** Fails the writing of a file, then each rename of the switch in turn, and at last lets the write succeed. */
    private static void failAtEachStep(Runnable write, Supplier<String> rows) {
        FaultyFileSystem.failWhen(step -> step.matches("create .*part-.*"));
        BothEngines.failure(write);
        assertThat(rows.get()).isEqualTo(OLD);
        for (int step = 1; ; step++) {
            AtomicInteger left = new AtomicInteger(step);
            FaultyFileSystem.failWhen(change -> change.startsWith("rename")
                    && !change.matches(".*(_temporary|hive-staging).*")
                    && left.decrementAndGet() == 0);
            Throwable failure = catchThrowable(write::run);
            FaultyFileSystem.heal();
            if (left.get() > 0) {
                assertThat(failure).isNull();
                assertThat(step).isGreaterThan(2);
                return;
            }
            assertThat(failure).isInstanceOf(SinterException.class);
            assertThat(rows.get()).as("step " + step).isEqualTo(OLD);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "flat | USING parquet | [[3,a], [4,c]] |",
                "parts | USING json PARTITIONED BY (p) | [[3,a], [4,c]] | [[p=a], [p=c]]",
                "hive | STORED AS TEXTFILE PARTITIONED BY (p) | [[2,b], [3,a], [4,c]] | [[p=a], [p=b], [p=c]]"
            })
    void insertOverwrite(String name, String clauses, String expected, String partitions) {
        SPARK.conf().set("hive.exec.dynamic.partition.mode", "nonstrict");
        String table = create(name, clauses);
        SPARK.conf().unset("hive.exec.dynamic.partition.mode");
        failAtEachStep(() -> session.sql("INSERT OVERWRITE " + table + " " + NEW_ROWS), () -> rows(table));
        assertThat(rows(table)).isEqualTo(expected);
        if (partitions != null) {
            assertThat(partitions(table)).isEqualTo(partitions);
        }
    }

    @Test
    void aDynamicOverwriteOfAUri() {
        String path = "faulty://" + warehouse.resolve("uri");
        session.sql("SELECT * FROM VALUES (1, 'a'), (2, 'b') v(id, p)")
                .write()
                .partitionBy("p")
                .json(path);
        Supplier<String> rows =
                () -> sorted(SPARK.read().schema("id INT, p STRING").json(path).collectAsList());
        failAtEachStep(
                () -> session.sql(NEW_ROWS)
                        .write()
                        .mode("overwrite")
                        .option("partitionOverwriteMode", "dynamic")
                        .partitionBy("p")
                        .json(path),
                rows);
        assertThat(rows.get()).isEqualTo("[[2,b], [3,a], [4,c]]");
    }

    @Test
    void saveAsTable() {
        String table = create("saved", "USING parquet PARTITIONED BY (p)");
        DataFrame other = session.table(table).selectExpr("id * 10 AS n", "p AS q");
        failAtEachStep(() -> other.write().mode("overwrite").partitionBy("q").saveAsTable(table), () -> rows(table));
        assertThat(rows(table)).isEqualTo("[[10,a], [20,b]]");
        assertThat(warehouse.resolve("saved/q=a")).isDirectory();
    }

    /** It is Spark's default, and renames a table in its own way. */
    @Test
    void saveAsTableInTheCatalogInMemory() {
        String key = "spark.sql.catalogImplementation";
        SPARK.sparkContext().conf().set(key, "in-memory");
        SparkSession plain = new org.apache.spark.sql.classic.SparkSession(SPARK.sparkContext());
        try (Session own = SparkSessions.create(plain)) {
            plain.sql("CREATE DATABASE plain LOCATION 'faulty:" + warehouse.resolve("plain") + "'");
            own.sql(NEW_ROWS).write().mode("overwrite").partitionBy("p").saveAsTable("plain.t");
            DataFrame larger = own.table("plain.t").selectExpr("id + 1 AS id", "p");
            Runnable write =
                    () -> larger.write().mode("overwrite").partitionBy("p").saveAsTable("plain.t");
            FaultyFileSystem.failWhen(step -> step.matches("rename .*_new_\\w+ .*/t"));
            BothEngines.failure(write);
            FaultyFileSystem.heal();
            assertThat(sorted(plain.table("plain.t").collectAsList())).isEqualTo("[[3,a], [4,c]]");
            write.run();
            assertThat(sorted(plain.table("plain.t").collectAsList())).isEqualTo("[[4,a], [5,c]]");
        } finally {
            SPARK.sparkContext().conf().set(key, "hive");
        }
    }

    @Test
    void saveAsTableAtAPathWhileTheCatalogFails() {
        String path = "faulty:" + warehouse.resolve("own folder");
        String table = create("placed", "USING parquet LOCATION '" + path + "'");
        Runnable write = () -> session.sql(NEW_ROWS)
                .write()
                .mode("overwrite")
                .option("path", path)
                .partitionBy("p")
                .saveAsTable(table);
        AtomicInteger left = new AtomicInteger();
        // Spark passes on no lesser failure of a listener.
        ExternalCatalogEventListener failing = event -> {
            if ((event instanceof RenameTablePreEvent || event instanceof RenameTableEvent)
                    && left.decrementAndGet() == 0) {
                throw new LinkageError("Injected failure");
            }
        };
        SPARK.sharedState().externalCatalog().addListener(failing);
        try {
            for (int step = 1; step <= 4; step++) {
                left.set(step);
                assertThat(BothEngines.failure(write)).hasMessageContaining("Injected");
                assertThat(rows(table)).isEqualTo(OLD);
            }
        } finally {
            SPARK.sharedState().externalCatalog().removeListener(failing);
        }
        write.run();
        assertThat(rows(table)).isEqualTo("[[3,a], [4,c]]");
        assertThat(warehouse.resolve("own folder/p=c")).isDirectory();
    }

    @Test
    void theNextReadUndoesASwitchWhoseWriterDied() throws IOException {
        String table = create("died", "USING parquet");
        AtomicBoolean dead = new AtomicBoolean();
        FaultyFileSystem.failWhen(step -> dead.get() || (step.endsWith("/done") && !dead.getAndSet(true)));
        BothEngines.failure(() -> session.sql("INSERT OVERWRITE " + table + " " + NEW_ROWS));
        FaultyFileSystem.heal();
        assertThat(rows(table)).isNotEqualTo(OLD);
        try (Stream<Path> files = Files.walk(warehouse.resolve("died"))) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, FileTime.fromMillis(0));
            }
        }
        assertThat(BothEngines.rows(session, "SELECT * FROM " + table + " ORDER BY id"))
                .hasToString(OLD);
    }

    @Test
    void anInsertThatTheOverwriteDidNotReadIsNotLost() {
        String table = create("raced", "USING parquet");
        AtomicBoolean inserted = new AtomicBoolean();
        FaultyFileSystem.failWhen(step -> {
            if (step.endsWith("/draft") && !inserted.getAndSet(true)) {
                CompletableFuture.runAsync(() -> SPARK.sql("INSERT INTO " + table + " VALUES (9, 'z')"))
                        .join();
            }
            return false;
        });
        String rewrite = "INSERT OVERWRITE " + table + " SELECT * FROM " + table + " WHERE id <> 1";
        assertThat(BothEngines.failure(session, rewrite).sqlState()).isEqualTo("40001");
        session.sql(rewrite);
        assertThat(rows(table)).isEqualTo("[[2,b], [9,z]]");
    }

    @Test
    void partitionsKeepTheirFoldersAndTheTableItsBucketsAndOptions() {
        SPARK.sql("CREATE TABLE over.kept (id INT, Day DATE, p CHAR(2)) USING csv OPTIONS (sep ';')"
                + " PARTITIONED BY (Day, p) CLUSTERED BY (id) INTO 2 BUCKETS");
        SPARK.sql("ALTER TABLE over.kept ADD PARTITION (Day = '2024-01-01', p = 'a') LOCATION 'faulty:"
                + warehouse.resolve("apart") + "'");
        session.sql("INSERT INTO over.kept VALUES (1, DATE '2024-01-01', 'a'), (2, DATE '2024-01-02', 'a'),"
                + " (3, NULL, ':/'), (4, DATE '2024-01-02', NULL)");
        session.sql("INSERT OVERWRITE over.kept PARTITION (day, p = 'a') VALUES (5, DATE '2024-01-01')");
        session.sql("INSERT OVERWRITE over.kept PARTITION (day = NULL, p) VALUES (6, '%')");
        session.sql("INSERT OVERWRITE over.kept PARTITION (day = '2024-01-02', p = NULL) SELECT 7 WHERE false");
        assertThat(rows("over.kept")).isEqualTo("[[5,2024-01-01,a ], [6,null,% ]]");
        assertThat(warehouse.resolve("apart")).isDirectoryContaining("glob:**_0000[01].c000.csv");
        assertThat(SPARK.sql("SELECT * FROM over.kept WHERE id = 5").count()).isEqualTo(1);
    }

    @Test
    void whatSparkHasCachedOfATableFollowsIt() {
        String table = create("cached", "USING parquet PARTITIONED BY (p)");
        SPARK.sql("CACHE TABLE " + table);
        session.sql("INSERT OVERWRITE " + table + " SELECT id + 1, p FROM " + table);
        assertThat(sorted(SPARK.table(table).collectAsList())).isEqualTo("[[2,a], [3,b]]");
        assertThat(SPARK.catalog().isCached(table)).isTrue();
        session.table(table)
                .where("id = 3")
                .write()
                .mode("overwrite")
                .partitionBy("p")
                .saveAsTable(table);
        assertThat(sorted(SPARK.table(table).collectAsList())).isEqualTo("[[3,b]]");
    }

    @Test
    void aTableMayAskForDynamicOverwrites() {
        String table = create("asks", "USING parquet OPTIONS (partitionOverwriteMode 'dynamic') PARTITIONED BY (p)");
        session.sql("INSERT OVERWRITE " + table + " " + NEW_ROWS);
        assertThat(rows(table)).isEqualTo("[[2,b], [3,a], [4,c]]");
    }

    @Test
    void aHivePartitionGetsTheColumnsThatItsTableHasGained() {
        SPARK.sql("CREATE TABLE over.grown (id INT) PARTITIONED BY (p STRING) STORED AS TEXTFILE");
        SPARK.sql("INSERT INTO over.grown PARTITION (p = 'a') VALUES (1)");
        SPARK.sql("ALTER TABLE over.grown ADD COLUMNS (n INT)");
        session.sql("INSERT OVERWRITE over.grown VALUES (2, 3, 'a')");
        assertThat(rows("over.grown")).isEqualTo("[[2,3,a]]");
    }

    @Test
    void aTableThatSparkWouldEmptyFirstIsRefused() {
        String url = "jdbc:derby:memory:overwrites;create=true";
        SPARK.conf().set("spark.sql.catalog.derby", JDBCTableCatalog.class.getName());
        SPARK.conf().set("spark.sql.catalog.derby.url", url);
        try {
            SPARK.sql("CREATE TABLE derby.APP.T (id INT)");
            SPARK.sql("CREATE TABLE over.linked USING jdbc OPTIONS (url '" + url + "', dbtable 'APP.T')");
            session.sql("INSERT INTO derby.APP.T VALUES (1)");
            for (Runnable refused : List.<Runnable>of(
                    () -> session.sql("INSERT OVERWRITE derby.APP.T VALUES (2)"),
                    () -> session.sql("INSERT OVERWRITE over.linked VALUES (2)"),
                    () -> session.range(1).write().mode("overwrite").saveAsTable("derby.APP.T"))) {
                assertThat(BothEngines.failure(refused)).hasMessageContaining("append, or write a new table");
            }
            assertThat(rows("over.linked")).isEqualTo("[[1]]");
        } finally {
            SPARK.conf().unset("spark.sql.catalog.derby");
            SPARK.conf().unset("spark.sql.catalog.derby.url");
        }
    }
}
