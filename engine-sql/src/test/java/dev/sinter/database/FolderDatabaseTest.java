package dev.sinter.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import dev.sinter.jdbc.SinterDataSource;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A database in a folder, as its users see it. */
class FolderDatabaseTest {
    @TempDir
    Path directory;

    private Path folder() {
        return directory.resolve("db");
    }

    private void run(Session session, String script) {
        for (String statement : script.replace("$DIR", directory.toString()).split(";\n", 0)) {
            session.sql(statement);
        }
    }

    private static String rows(Session session, String query) {
        return session.sql(query).collectAsList().toString();
    }

    /** The files as a kill would leave them now. */
    private Path copyOf(Path folder, String name) throws IOException {
        Path copy = directory.resolve(name);
        for (Path file : filesIn(folder)) {
            Path target = copy.resolve(folder.relativize(file));
            Files.createDirectories(target.getParent());
            Files.copy(file, target);
        }
        return copy;
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    private List<String> tableFolders() throws IOException {
        return Disk.entries(folder().resolve("tables")).stream().map(Disk::name).toList();
    }

    @Test
    void allThatWasDeclaredComesBackFromTheLogAndFromTheCatalog() throws IOException {
        List<String> queries = List.of(
                "SHOW SCHEMAS",
                "DESCRIBE SCHEMA EXTENDED shop",
                "DESCRIBE SCHEMA default",
                "SHOW TABLES IN shop LIKE 'i*|l*'",
                "SHOW CREATE TABLE shop.items",
                "SHOW PARTITIONS shop.items",
                "SHOW CREATE TABLE hive",
                "DESCRIBE EXTENDED shop.lax",
                "DESCRIBE FUNCTION EXTENDED shop.plus",
                "SELECT * FROM shop.items ORDER BY id",
                "SELECT * FROM shop.lax",
                "SELECT * FROM parts ORDER BY id",
                "SELECT * FROM times",
                "SELECT shop.plus(1), shop.most(), (SELECT count(*) FROM shop.upto(1))");
        List<String> before;
        try (Session session = Session.open(folder())) {
            run(session, """
                    CREATE SCHEMA shop COMMENT 'The shop' WITH DBPROPERTIES (a = 'b');
                    COMMENT ON SCHEMA default IS 'changed';
                    USE shop;
                    CREATE TABLE items (id INT PRIMARY KEY, name VARCHAR(5) DEFAULT 'none' COMMENT 'Its name', code CHAR(3),
                      s STRUCT<`a b`: INT COMMENT 'inner', m: MAP<STRING, ARRAY<DECIMAL(30, 2)>>>, p INT)
                      PARTITIONED BY (p) COMMENT 'Ünï' TBLPROPERTIES (K = 'v');
                    INSERT INTO items (id, code, p) VALUES (1, 'a', 1), (2, 'b', NULL);
                    ALTER TABLE items ADD PARTITION (p = 7);
                    SET ansi = false;
                    SET time_zone = Asia/Tokyo;
                    SET double_quoted_identifiers = true;
                    CREATE VIEW lax (a COMMENT 'A', b, c) AS SELECT "id" / 0, unix_seconds(TIMESTAMP '1970-01-02'), 'x'
                      FROM items WHERE id = 1;
                    CREATE FUNCTION plus(x INT COMMENT 'X', y INT DEFAULT 2) RETURNS INT COMMENT 'Adds' RETURN x + y;
                    CREATE FUNCTION most() RETURN SELECT max(id) FROM items;
                    CREATE FUNCTION upto(n INT) RETURNS TABLE RETURN SELECT * FROM items WHERE id <= n;
                    CREATE FUNCTION gone() RETURN 1;
                    DROP FUNCTION gone;
                    USE default;
                    COPY (SELECT '2020-01-01 00:00:00' AS t) TO '$DIR/times.csv';
                    CREATE TABLE times (t TIMESTAMP) USING csv OPTIONS (header true) LOCATION '$DIR/times.csv';
                    RESET;
                    CREATE TABLE hive (a INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' LOCATION '$DIR/hive';
                    CREATE TABLE parts USING parquet PARTITIONED BY (p) LOCATION '$DIR/parts' AS SELECT id, id AS p FROM range(3);
                    ALTER TABLE parts DROP PARTITION (p = 0);
                    ALTER TABLE parts PARTITION (p = 1) RENAME TO PARTITION (p = 5);
                    CREATE TEMPORARY VIEW passing AS SELECT 1;
                    CREATE GLOBAL TEMPORARY VIEW passing AS SELECT 1;
                    CACHE TABLE shop.lax""");
            before = queries.stream().map(query -> rows(session, query)).toList();
            assertThat(before).contains("[[null,54000,x]]", "[[1,5], [2,2]]", "[[3,2,1]]");
            copyOf(folder(), "killed");
        }
        for (Path folder : List.of(folder(), directory.resolve("killed"))) {
            try (Session session = Session.open(folder)) {
                assertThat(queries.stream().map(query -> rows(session, query))).isEqualTo(before);
                assertThat(rows(session, "SHOW VIEWS IN global_temp")).isEqualTo("[]");
                assertThatThrownBy(() -> session.sql("SELECT shop.gone()")).hasMessageContaining("no function");
                assertThatThrownBy(() -> session.sql("INSERT INTO shop.items (id) VALUES (1)"))
                        .hasMessageContaining("23505");
                assertThatThrownBy(() -> session.sql("INSERT INTO shop.items (id, name) VALUES (3, 'too long')"))
                        .hasMessageContaining("varchar(5)");
            }
        }
    }

    @Test
    void connectionsAndSessionsShareOneDatabaseUnderAnyOfItsPaths() throws Exception {
        SinterDataSource source = new SinterDataSource();
        source.setUrl("jdbc:sinter:" + folder() + ";threads=1");
        try (Connection connection = source.getConnection();
                Session session = Session.open(Files.createSymbolicLink(directory.resolve("link"), folder()))) {
            connection.createStatement().execute("CREATE TABLE t AS SELECT 1 AS id");
            session.sql("INSERT INTO t VALUES (2)");
            assertThat(filesIn(folder().resolve("tables"))).isEmpty();
        }
        assertThat(filesIn(folder().resolve("log")))
                .singleElement()
                .matches(log -> log.toFile().length() == 32);
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:" + folder().toUri());
                ResultSet rows = connection.createStatement().executeQuery("SELECT sum(id) FROM t")) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.getInt(1)).isEqualTo(3);
        }
    }

    @Test
    void sessionsThatComeAndGoAtOnceLoseNothing() throws Exception {
        try (Session session = Session.open(folder())) {
            run(session, "CREATE TABLE t0 (id INT);\nCREATE TABLE t1 (id INT);\nCREATE TABLE t2 (id INT)");
        }
        List<Future<?>> writers = new ArrayList<>();
        ExecutorService threads = Executors.newFixedThreadPool(3);
        for (String table : List.of("t0", "t1", "t2")) {
            writers.add(threads.submit(() -> {
                for (int i = 0; i < 10; i++) {
                    try (Session session = Session.open(folder())) {
                        run(session, ("INSERT INTO " + table + " VALUES (1);\n").repeat(5));
                    }
                }
            }));
        }
        threads.shutdown();
        for (Future<?> writer : writers) {
            writer.get();
        }
        try (Session session = Session.open(folder())) {
            assertThat(rows(session, "SELECT count(*) FROM (FROM t0 UNION ALL FROM t1 UNION ALL FROM t2)"))
                    .isEqualTo("[[150]]");
        }
    }

    @Test
    void anotherClassLoaderIsRefused() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        try (Session session = Session.open(folder());
                URLClassLoader loader =
                        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            assertThatThrownBy(() -> loader.loadClass(Session.class.getName())
                            .getMethod("open", Path.class)
                            .invoke(null, folder()))
                    .cause()
                    .hasMessageContaining("another copy of Sinter in this process");
            session.sql("CREATE TABLE t (id INT)");
        }
    }

    @Test
    void whatIsNoDatabaseIsRefusedAndLeftAlone() throws IOException {
        Path file = Files.writeString(directory.resolve("catalog.json"), "{}");
        assertThatThrownBy(() -> Session.open(directory)).hasMessageContaining("holds `catalog.json`");
        assertThatThrownBy(() -> Session.open(file)).hasMessageContaining("it is a file");
        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:sinter:" + folder() + ";threads=none"))
                .hasMessageContaining("threads");
        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:sinter:" + folder() + ";catalog=a"))
                .hasMessageContaining("names a folder");
        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:sinter:catalog=" + folder()))
                .hasMessageContaining("use the URL jdbc:sinter:" + folder());
        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:sinter:shop"))
                .hasMessageContaining("jdbc:sinter:./shop");
        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:sinter:" + folder() + "?threads=2"))
                .hasMessageContaining("after semicolons");
        assertThat(Disk.entries(directory)).containsExactly(file);
    }

    @Test
    void foldersAreSafeUnderAnyNameAndNeverUsedTwice() throws IOException {
        try (Session session = Session.open(folder())) {
            for (String name : List.of("../Up", "CON", "日本", "_a b", "x".repeat(300), "half\uD800")) {
                session.sql("CREATE TABLE `" + name + "` AS SELECT 1 AS id");
            }
            run(session, "CHECKPOINT;\nALTER TABLE con RENAME TO other;\nDROP TABLE `../up`;\nDROP TABLE `half\uD800`");
        }
        Files.createDirectories(folder().resolve("tables/orphan-9/_delta_log"));
        try (Session session = Session.open(folder())) {
            run(session, "CREATE TABLE con AS SELECT 2 AS id;\nCHECKPOINT");
            assertThat(tableFolders()).containsExactly("a_b-4", "con-2", "con-7", "table-3", "x".repeat(40) + "-5");
            assertThat(rows(session, "DESCRIBE EXTENDED other"))
                    .contains("[Location,file:" + folder().toRealPath().resolve("tables/con-2"));
            assertThat(rows(session, "SELECT * FROM delta.`" + folder().resolve("tables/con-2") + "`"))
                    .isEqualTo("[[1]]");
            session.sql("DROP TABLE other");
            assertThat(tableFolders()).doesNotContain("con-2");
        }
    }

    @Test
    void noTableGetsTheRowsOfOneThatATransactionMadeAndDropped() throws IOException {
        Path killed;
        try (Session session = Session.open(folder())) {
            run(session, "BEGIN;\nCREATE TABLE scratch AS SELECT 1 AS a;\nDROP TABLE scratch;\nCOMMIT");
            killed = copyOf(folder(), "once");
        }
        try (Session session = Session.open(killed)) {
            session.sql("CREATE TABLE t (a INT)");
            killed = copyOf(killed, "twice");
        }
        try (Session session = Session.open(killed)) {
            assertThat(rows(session, "SELECT * FROM t")).isEqualTo("[]");
        }
    }

    @Test
    void aTableWhoseFilesAreGoneDoesNotStopTheDatabase() throws IOException {
        try (Session session = Session.open(folder())) {
            run(session, """
                    CREATE TABLE plain USING parquet LOCATION '$DIR/files/plain' AS SELECT 1 AS id;
                    CREATE TABLE lake USING delta LOCATION '$DIR/files/lake' AS SELECT 2 AS id""");
        }
        Files.move(directory.resolve("files"), directory.resolve("away"));
        try (Session session = Session.open(folder())) {
            assertThat(rows(session, "SELECT * FROM plain")).isEqualTo("[]");
            assertThatThrownBy(() -> rows(session, "SELECT * FROM lake")).hasMessageContaining("files/lake");
            Files.move(directory.resolve("away"), directory.resolve("files"));
            assertThat(rows(session, "SELECT * FROM plain, lake")).isEqualTo("[[1,2]]");
            run(session, "REFRESH TABLE lake;\nINSERT INTO lake VALUES (3);\nDROP TABLE plain");
            assertThat(rows(session, "SELECT sum(id) FROM lake")).isEqualTo("[[5]]");
        }
    }

    @Test
    void fileAccessDoesNotBindItsOwnTables() {
        for (int round = 1; round <= 2; round++) {
            try (Session session = Session.builder()
                    .restrictFilesTo()
                    .lockSettings()
                    .database(folder())
                    .build()) {
                run(session, "CREATE TABLE IF NOT EXISTS t (id INT);\nINSERT INTO t VALUES (1);\nCHECKPOINT PURGE");
                assertThat(session.table("t").count()).isEqualTo(round);
                assertThatThrownBy(() -> run(session, "BACKUP DATABASE TO '$DIR/copy'"))
                        .hasMessageContaining("42501");
                assertThatThrownBy(() -> run(session, "DESCRIBE delta.`$DIR/db/tables/t-1`"))
                        .hasMessageContaining("42501");
            }
        }
    }

    @Test
    void noStatementWritesIntoTheFolderByPath() throws IOException {
        try (Session session = Session.open(folder())) {
            run(session, "CREATE TABLE t AS SELECT 1 AS id;\nCHECKPOINT");
            Files.createSymbolicLink(directory.resolve("link"), folder().resolve("log"));
            List<Path> before = filesIn(folder());
            for (String write : List.of(
                    "COPY t TO '$DIR/db/catalog.json' OVERWRITE",
                    "COPY t TO '$DIR/link/a.csv'",
                    "INSERT OVERWRITE DIRECTORY '$DIR/db/tables/new' USING csv SELECT 1",
                    "CREATE TABLE u USING delta LOCATION '$DIR/db/tables/u-9' AS SELECT 1 AS id",
                    "CREATE TABLE u (id INT) USING delta LOCATION '$DIR/db/tables/u-9'",
                    "INSERT INTO delta.`$DIR/db/tables/t-1` VALUES (2)",
                    "DELETE FROM delta.`$DIR/db/tables/t-1`",
                    "ALTER TABLE delta.`$DIR/db/tables/t-1` ADD COLUMN b INT",
                    "VACUUM delta.`$DIR/db/tables/t-1`",
                    "BACKUP DATABASE TO '$DIR/db/copy'")) {
                assertThatThrownBy(() -> run(session, write), write).hasMessageContaining("lies in the database");
            }
            assertThat(filesIn(folder())).isEqualTo(before);
        }
    }

    @Test
    void aPurgeLeavesNoDeletedRowOnTheDisk() throws IOException {
        try (Session session = Session.open(folder())) {
            run(session, """
                    CREATE TABLE t AS SELECT * FROM VALUES (1, 'Kept'), (2, 'Qz7Secret') AS t(id, name);
                    CREATE TABLE gone AS SELECT 'Qz7Secret' AS name;
                    CREATE TABLE narrowed AS SELECT 1 AS id, 'Qz7Secret' AS name;
                    CHECKPOINT;
                    INSERT INTO t VALUES (3, 'Qz7Secret');
                    DELETE FROM t WHERE id = 2;
                    UPDATE t SET name = 'Changed' WHERE id = 3;
                    ALTER TABLE narrowed DROP COLUMN name;
                    DROP TABLE gone""");
            assertThat(filesHolding("Qz7Secret")).isNotEmpty();
            session.sql("CHECKPOINT PURGE");
            assertThat(filesHolding("Qz7Secret")).isEmpty();
            assertThat(filesHolding("Kept")).isNotEmpty();
            assertThat(rows(session, "SELECT name FROM t ORDER BY id")).isEqualTo("[[Kept], [Changed]]");
        }
    }

    private List<Path> filesHolding(String text) throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path file : filesIn(folder())) {
            if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(text)) {
                found.add(file);
            }
        }
        return found;
    }

    @Test
    void aBackupHoldsWholeTransactionsWhileOthersCommit() throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        try (Session session = Session.open(folder());
                Session other = session.newSession()) {
            run(
                    session,
                    "CREATE TABLE a AS SELECT 0 AS n;\nCREATE TABLE b (n INT);\nCREATE VIEW v AS SELECT n - (SELECT count(*) FROM b) FROM a");
            ExecutorService thread = Executors.newSingleThreadExecutor();
            Future<?> writer = thread.submit(() -> {
                while (!done.get()) {
                    run(other, "BEGIN;\nUPDATE a SET n = n + 1;\nINSERT INTO b VALUES (1);\nCOMMIT");
                }
            });
            thread.shutdown();
            for (int i = 0; i < 3; i++) {
                run(session, "BACKUP DATABASE TO '$DIR/backups/" + i + "'");
                try (Session backup = Session.open(directory.resolve("backups/" + i))) {
                    assertThat(rows(backup, "SELECT * FROM v")).isEqualTo("[[0]]");
                    backup.sql("INSERT INTO b VALUES (2)");
                }
            }
            done.set(true);
            writer.get();
            assertThatThrownBy(() -> run(session, "BACKUP DATABASE TO '$DIR/backups'"))
                    .hasMessageContaining("not an empty folder");
            session.sql("BEGIN");
            assertThatThrownBy(() -> session.sql("CHECKPOINT")).hasMessageContaining("25001");
        }
        try (Session session = Session.create()) {
            assertThatThrownBy(() -> run(session, "BACKUP DATABASE TO '$DIR/none'"))
                    .hasMessageContaining("in memory");
        }
    }

    @Test
    void aLongLogIsCheckpointedUnasked() throws Exception {
        try (Session session = Session.open(folder())) {
            session.sql("CREATE TABLE t (v STRING)");
            long rows = 0;
            for (; Files.exists(folder().resolve("log/00000000000000000001.log")); rows++) {
                assertThat(rows).isLessThan(2000);
                session.sql("INSERT INTO t VALUES (repeat('x', 200000))");
            }
            assertThat(session.table("t").count()).isEqualTo(rows);
        }
    }

    @Test
    void interruptsStopNoOtherCommit() throws Exception {
        AtomicInteger acknowledged = new AtomicInteger();
        try (Session session = Session.open(folder())) {
            session.sql("CREATE TABLE t (id INT)");
            Thread writer = new Thread(() -> {
                while (acknowledged.get() < 50) {
                    try {
                        session.sql("INSERT INTO t VALUES (1)");
                        acknowledged.incrementAndGet();
                    } catch (SinterException e) {
                        assertThat(e.sqlState()).isEqualTo("57014");
                    }
                    Thread.interrupted();
                }
            });
            writer.start();
            while (writer.isAlive()) {
                writer.interrupt();
                writer.join(2);
            }
            session.sql("INSERT INTO t VALUES (2)");
            copyOf(folder(), "killed");
        }
        try (Session session = Session.open(directory.resolve("killed"))) {
            assertThat(session.table("t").count()).isEqualTo(51);
        }
    }
}
