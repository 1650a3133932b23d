package dev.sinter;

import static dev.sinter.Failures.fails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes to Delta tables where SQL alone cannot show them: from Java, and in what they leave on the disk. */
class DeltaWritesTest {
    @TempDir
    Path directory;

    private final Session session = Session.create();

    @AfterEach
    void close() {
        session.close();
    }

    private Path table() {
        return directory.resolve("t");
    }

    private String named(String sql) {
        return sql.replace("@", "delta.`" + table() + "`");
    }

    private List<String> rows(String sql) {
        return session.sql(named(sql)).collectAsList().stream()
                .map(Row::toString)
                .toList();
    }

    private DataFrameWriter<Row> writer(String query, String mode) {
        return session.sql(query).write().format("delta").mode(mode);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(directory)) {
            return all.sorted().toList();
        }
    }

    private Path commit(long version) {
        return table().resolve("_delta_log/" + "%020d.json".formatted(version));
    }

    /** A table of one column that another program has made. */
    private void foreign(String features, String type, String notes, String properties) throws IOException {
        String field = "{'name':'a','type':" + type + ",'nullable':true,'metadata':{" + notes + "}}";
        String schema = ("{'type':'struct','fields':[" + field + "]}")
                .replace("\\", "\\\\")
                .replace("'", "\\'");
        Files.createDirectories(commit(0).getParent());
        Files.writeString(
                commit(0),
                ("{'protocol':{'minReaderVersion':1,'minWriterVersion':7,'writerFeatures':[" + features + "]}}\n"
                                + "{'metaData':{'id':'x','format':{'provider':'parquet'},'schemaString':'" + schema
                                + "','partitionColumns':[],'configuration':{" + properties + "}}}\n")
                        .replace('\'', '"'));
    }

    @Test
    void saveModes() {
        writer("SELECT 1 AS id, 'a' AS p", "error").partitionBy("p").save(table());
        fails("42K04", "already exists", () -> writer("SELECT 2 AS id", "error").save(table()));
        writer("SELECT 2 AS other", "ignore").save(table());
        writer("SELECT 'b' AS P, 3Y AS id", "append").save(table());
        writer("SELECT 4 AS id", "append").save(table());
        assertThat(rows("SELECT * FROM @ ORDER BY id")).containsExactly("[1,a]", "[3,b]", "[4,null]");
        fails(
                "42KD7",
                "partitioned by",
                () -> writer("SELECT 5 AS id", "append").partitionBy("id").save(table()));
        writer("SELECT 5 AS id, 'b' AS p", "overwrite")
                .option("partitionOverwriteMode", "dynamic")
                .save(table());
        writer("SELECT 6 AS id, 'a' AS p", "overwrite")
                .option("replaceWhere", "p = 'a'")
                .save(table());
        assertThat(rows("SELECT id FROM @ ORDER BY id")).containsExactly("[4]", "[5]", "[6]");
        fails(
                "44000",
                "REPLACE WHERE",
                () -> writer("SELECT 7 AS id, 'c' AS p", "overwrite")
                        .option("replaceWhere", "p = 'a'")
                        .save(table()));
        writer("SELECT 8 AS id, 'c' AS p", "overwrite").save(table());
        assertThat(rows("SELECT * FROM @")).containsExactly("[8,c]");
        fails(
                "42616",
                "mergSchema",
                () -> writer("SELECT 9 AS id", "append")
                        .option("mergSchema", true)
                        .save(table()));
    }

    @Test
    void columnsChangeOnlyWhenAsked() {
        writer("SELECT 1 AS id, struct(1 AS a) AS s", "append")
                .option("delta.columnMapping.mode", "name")
                .save(table());
        String wider = "SELECT 2 AS id, struct('x' AS b, 2 AS a) AS s, true AS more";
        fails("42KDG", "mergeSchema", () -> writer(wider, "append").save(table()));
        fails(
                "22005",
                "`id`",
                () -> writer("SELECT 'x' AS id", "append")
                        .option("mergeSchema", true)
                        .save(table()));
        writer(wider, "append").option("mergeSchema", true).save(table());
        writer("SELECT 3 AS id, 4 AS last", "overwrite")
                .option("mergeSchema", true)
                .option("replaceWhere", "id > 2")
                .save(table());
        assertThat(rows("SELECT * FROM @ ORDER BY id"))
                .containsExactly("[1,[1,null],null,null]", "[2,[2,x],true,null]", "[3,null,null,4]");
        writer("SELECT 'x' AS id, 1 AS p", "overwrite")
                .option("overwriteSchema", true)
                .partitionBy("p")
                .save(table());
        assertThat(rows("SELECT * FROM @")).containsExactly("[x,1]");
        assertThat(rows("SHOW TBLPROPERTIES @ ('delta.columnMapping.mode')").get(0))
                .endsWith(",name]");
    }

    @Test
    void aNamedTableKeepsItsLogWhenItIsSavedTo() {
        writer("SELECT 1 AS id", "error").option("path", table().toString()).saveAsTable("named");
        writer("SELECT 2 AS id, 'x' AS more", "append")
                .option("mergeSchema", true)
                .saveAsTable("named");
        writer("SELECT 3 AS id", "overwrite").option("replaceWhere", "id > 2").saveAsTable("named");
        session.sql("SELECT 4, 'y'").write().insertInto("named");
        assertThat(rows("SELECT * FROM named ORDER BY id")).containsExactly("[1,null]", "[2,x]", "[3,null]", "[4,y]");
        session.sql("DROP TABLE named");
        assertThat(rows("SELECT count(*) FROM @")).containsExactly("[4]");
    }

    @Test
    void aTableIsNotMadeAmongPlainFiles() throws IOException {
        session.range(3).write().parquet(table());
        Files.delete(table().resolve("_SUCCESS"));
        fails(
                "42K04",
                "no part of the table",
                () -> writer("SELECT 1 AS id", "overwrite").save(table()));
        writer("SELECT 1 AS id", "ignore").save(table());
        assertThat(rows("SELECT count(*) FROM parquet.`" + table() + "`")).containsExactly("[3]");
    }

    @Test
    void aNumberedWriteHappensOnce() {
        for (int version : new int[] {1, 1, 2, 1}) {
            writer("SELECT " + version + " AS id", "append")
                    .option("txnAppId", "job")
                    .option("txnVersion", version)
                    .save(table());
        }
        assertThat(rows("SELECT id FROM @ ORDER BY id")).containsExactly("[1]", "[2]");
    }

    @Test
    void aFailedWriteLeavesNothing() throws IOException {
        String failing = "SELECT if(id = 299999, raise_error('late'), id) AS id, id % 3 AS p FROM range(300000)";
        List<Path> empty = files();
        fails(
                "P0001",
                "late",
                () -> writer(failing, "append")
                        .partitionBy("p")
                        .option("maxRecordsPerFile", 1000)
                        .save(table()));
        assertThat(files()).isEqualTo(empty);
        writer("SELECT id, id AS p FROM range(5)", "append").save(table());
        List<Path> before = files();
        fails(
                "P0001",
                "late",
                () -> writer(failing, "overwrite")
                        .option("maxRecordsPerFile", 1000)
                        .save(table()));
        rows("EXPLAIN UPDATE @ SET p = 0");
        rows("EXPLAIN CREATE OR REPLACE TABLE @ USING delta AS SELECT 1 AS id");
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void aCancelledWriteLeavesNothing() throws IOException {
        rows("CREATE TABLE @ (id BIGINT) USING delta");
        List<Path> before = files();
        Thread writing = Thread.currentThread();
        session.udf().register("stop", (LongUnaryOperator) id -> {
            if (id == 200_000) {
                writing.interrupt();
            }
            return id;
        });
        try {
            fails(
                    "57014",
                    "",
                    () -> writer("SELECT stop(id) AS id FROM range(1000000000)", "append")
                            .option("maxRecordsPerFile", 10_000)
                            .save(table()));
        } finally {
            Thread.interrupted();
        }
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void vacuumDeletesOnlyWhatIsTheTablesAndUnused() throws IOException {
        rows(
                "CREATE TABLE @ USING delta PARTITIONED BY (_p) TBLPROPERTIES ('delta.enableDeletionVectors' = true) AS SELECT id, id % 2 AS _p FROM range(6)");
        rows("DELETE FROM @ WHERE _p = 0 OR id = 1");
        Path outside = Files.writeString(
                Files.createDirectory(directory.resolve("outside")).resolve("old"), "x");
        Path link = Files.createSymbolicLink(table().resolve("link"), outside.getParent());
        Path hidden = Files.writeString(table().resolve("_notes"), "x");
        Path stray = Files.writeString(table().resolve("stray"), "x");
        writer("SELECT 1 AS id", "append").save(table().resolve("inner"));
        for (Path file : files()) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofDays(9))));
        }
        assertThat(rows("VACUUM @ DRY RUN")).containsExactly("[" + stray.toRealPath() + "]");
        assertThat(stray).exists();
        rows("VACUUM @");
        assertThat(rows("SELECT count(*) FROM @ VERSION AS OF 0")).containsExactly("[6]");
        rows("SET spark.databricks.delta.retentionDurationCheck.enabled = false");
        rows("VACUUM @ RETAIN 0 HOURS");
        assertThat(List.of(outside, link, hidden)).allMatch(Files::exists);
        assertThat(List.of(stray, table().resolve("_p=0"))).noneMatch(Files::exists);
        assertThat(rows("SELECT id FROM @ ORDER BY id")).containsExactly("[3]", "[5]");
        assertThat(session.read()
                        .format("delta")
                        .load(table().resolve("inner").toString())
                        .collectAsList())
                .hasSize(1);
        fails("42K03", "has been deleted", () -> rows("RESTORE @ VERSION AS OF 0"));
    }

    @Test
    void vacuumPassesOverADatabaseInTheTablesFolder() {
        rows("CREATE TABLE @ USING delta AS SELECT 1 AS id");
        try (Session database = Session.open(table().resolve("db"))) {
            database.sql("CREATE TABLE kept AS SELECT 2 AS id");
        }
        rows("SET spark.databricks.delta.retentionDurationCheck.enabled = false");
        rows("VACUUM @ RETAIN 0 HOURS");
        try (Session database = Session.open(table().resolve("db"))) {
            assertThat(database.table("kept").first().getInt(0)).isEqualTo(2);
        }
    }

    @Test
    void vacuumRetainsWhatACheckpointHasForgotten() throws IOException {
        rows("CREATE TABLE @ USING delta TBLPROPERTIES ('delta.checkpointInterval' = 1,"
                + " 'delta.deletedFileRetentionDuration' = '0 hours') AS SELECT 1 AS id");
        for (Path file : files()) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofDays(9))));
        }
        rows("INSERT OVERWRITE @ VALUES (2)");
        String moved = "delta.`" + Files.move(table(), directory.resolve("moved")) + "`";
        rows("VACUUM " + moved + " RETAIN 100 HOURS");
        assertThat(rows("SELECT * FROM " + moved + " VERSION AS OF 0")).containsExactly("[1]");
        rows("VACUUM " + moved);
        fails("58030", "is missing", () -> rows("SELECT * FROM " + moved + " VERSION AS OF 0"));
    }

    @Test
    void mappedColumnsRaiseTheReaderVersionWhateverTheWriters() {
        for (int writer = 2; writer <= 7; writer++) {
            rows("CREATE TABLE t" + writer + " (a INT) USING delta LOCATION '"
                    + directory.resolve("t" + writer).toUri() + "' TBLPROPERTIES ('delta.minWriterVersion' = " + writer
                    + ")");
            rows("ALTER TABLE t" + writer + " SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name')");
            assertThat(rows("SELECT minReaderVersion, minWriterVersion FROM (DESCRIBE DETAIL t" + writer + ")"))
                    .containsExactly("[2," + Math.max(5, writer) + "]");
        }
    }

    @Test
    void propertiesAreSpelledAsSparkCanReadThem() {
        rows("CREATE TABLE @ (a INT, p INT) USING delta PARTITIONED BY (p)");
        for (String property : List.of(
                "checkpointPolicy' = 'V2",
                "logRetentionDuration' = '7days",
                "logRetentionDuration' = 'interval7 days",
                "deletedFileRetentionDuration' = '1 week2 days")) {
            fails("42616", "must be", () -> rows("ALTER TABLE @ SET TBLPROPERTIES ('delta." + property + "')"));
        }
        rows("ALTER TABLE @ SET TBLPROPERTIES ('delta.deletedFileRetentionDuration' = 'INTERVAL 1 week  2 DAYS ')");
        fails("22003", "216 hours", () -> rows("VACUUM @ RETAIN 215 HOURS"));
    }

    @Test
    void truncateTakesNoPartitions() {
        rows("CREATE TABLE @ (a INT, p INT) USING delta PARTITIONED BY (p)");
        fails("0A000", "use DELETE", () -> rows("TRUNCATE TABLE @ PARTITION (p = 1)"));
    }

    @Test
    void restoreHandsOutNoColumnIdAgain() {
        String mapped = " USING delta TBLPROPERTIES ('delta.columnMapping.mode' = 'id')";
        rows("CREATE TABLE @" + mapped + " AS SELECT 1 AS a, 2 AS dropped");
        rows("ALTER TABLE @ DROP COLUMN dropped");
        rows("REPLACE TABLE @ (a INT) USING delta");
        rows("REPLACE TABLE @ (a INT)" + mapped);
        rows("RESTORE @ VERSION AS OF 1");
        rows("ALTER TABLE @ ADD COLUMN b INT");
        assertThat(rows("SELECT * FROM @")).containsExactly("[1,null]");
    }

    @Test
    void theChangeFeedKeepsItsColumnNamesToItself() {
        String feed = " TBLPROPERTIES ('delta.enableChangeDataFeed' = true)";
        fails("42939", "_change_type", () -> rows("CREATE TABLE @ (a INT, _change_type STRING) USING delta" + feed));
        rows("CREATE TABLE @ (a INT, _Commit_Version INT) USING delta");
        fails("42939", "_Commit_Version", () -> rows("ALTER TABLE @ SET" + feed));
    }

    @Test
    void typesThatOnlySparkKnowsAreNotWrittenOver() throws IOException {
        foreign("", "{'type':'array','elementType':{'type':'udt','class':'Point','sqlType':'long'}}", "", "");
        assertThat(rows("SELECT a[0] + 1 FROM @")).isEmpty();
        for (String write : List.of("INSERT INTO @ VALUES (array(1))", "ALTER TABLE @ ADD COLUMN b INT")) {
            fails("0A000", "user-defined type", () -> rows(write));
        }
        rows("REPLACE TABLE @ (a INT) USING delta");
        fails("0A000", "user-defined type", () -> rows("RESTORE @ VERSION AS OF 0"));
    }

    @Test
    void limitsOnTextWithinValuesAreNotPassedOver() throws IOException {
        String struct = "{'type':'struct','fields':[{'name':'c','type':'string'}]}";
        foreign("", struct, "'__CHAR_VARCHAR_TYPE_STRING':'struct<c:varchar(2)>'", "");
        fails("0A000", "varchar(2)", () -> rows("INSERT INTO @ SELECT struct('abc')"));
        fails("0A000", "varchar(2)", () -> rows("ALTER TABLE @ ADD COLUMN a.d INT"));
        rows("ALTER TABLE @ ADD COLUMN b INT");
        assertThat(rows("SELECT a.c, b FROM @")).isEmpty();
    }

    @Test
    void aCheckpointStandsForTheExpiredLog() throws IOException {
        rows("CREATE TABLE @ (id INT) USING delta TBLPROPERTIES ('delta.checkpointInterval' = 2)");
        for (int id = 1; id <= 4; id++) {
            for (Path file : files()) {
                Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofDays(40))));
            }
            rows("INSERT INTO @ VALUES (" + id + ")");
        }
        assertThat(commit(1)).doesNotExist();
        assertThat(table().resolve("_delta_log/_last_checkpoint")).content().startsWith("{\"version\":4,");
        assertThat(rows("SELECT sum(id) FROM @ VERSION AS OF 3")).containsExactly("[6]");
        Files.move(table(), directory.resolve("moved"));
        assertThat(rows("SELECT sum(id) FROM delta.`" + directory.resolve("moved") + "`"))
                .containsExactly("[10]");
    }

    @Test
    void featuresThatAreLackingAreRefusedByName() throws IOException {
        foreign("'icebergCompatV2'", "'long'", "", "");
        assertThat(rows("SELECT * FROM @")).isEmpty();
        for (String write :
                List.of("INSERT INTO @ VALUES (1)", "VACUUM @", "DELETE FROM @", "ALTER TABLE @ ADD COLUMN b INT")) {
            fails("0A000", "icebergCompatV2", () -> rows(write));
        }
        foreign("'identityColumns'", "'long'", "'delta.identity.start':1", "");
        fails("0A000", "identityColumns", () -> rows("INSERT INTO @ VALUES (1)"));
        foreign("'generatedColumns'", "'long'", "'delta.generationExpression':'1'", "");
        fails("0A000", "generatedColumns", () -> rows("INSERT INTO @ VALUES (1)"));
    }

    @Test
    void invariantsHoldWithinValues() throws IOException {
        String rule = "{\\'expression\\':{\\'expression\\':\\'size(a) < 3\\'}}";
        foreign(
                "'invariants'",
                "{'type':'array','elementType':'long','containsNull':false}",
                "'delta.invariants':'" + rule + "'",
                "");
        fails("23502", "element", () -> rows("INSERT INTO @ VALUES (array(1, NULL))"));
        fails("23001", "size(a) < 3", () -> rows("INSERT INTO @ VALUES (array(1, 2, 3))"));
        rows("ALTER TABLE @ ADD COLUMN b INT");
        fails("23502", "element", () -> rows("INSERT INTO @ VALUES (array(NULL), 1)"));
    }

    @Test
    void trackedRowsGetIdsAndAreNotMoved() throws IOException {
        foreign("'rowTracking','domainMetadata'", "'long'", "", "'delta.enableRowTracking':'true'");
        rows("INSERT INTO @ VALUES (1), (2)");
        rows("INSERT INTO @ VALUES (3)");
        assertThat(commit(2))
                .content()
                .contains("\"baseRowId\":2,\"defaultRowCommitVersion\":2", "rowIdHighWaterMark\\\":2");
        fails("0A000", "rowTracking", () -> rows("UPDATE @ SET a = 0"));
    }

    @Test
    void theChangeFeedTellsUpdatesFromDeletes() {
        rows(
                "CREATE TABLE @ USING delta TBLPROPERTIES ('delta.enableChangeDataFeed' = true) AS SELECT id FROM range(4)");
        rows("MERGE INTO @ t USING range(2, 5) s ON t.id = s.id WHEN MATCHED AND s.id = 2 THEN DELETE"
                + " WHEN MATCHED THEN UPDATE SET id = 30 WHEN NOT MATCHED THEN INSERT *");
        Path copy = directory.resolve("changes");
        assertThat(table().resolve("_change_data").toFile().renameTo(copy.toFile()))
                .isTrue();
        assertThat(rows("SELECT * FROM parquet.`" + copy + "` ORDER BY id"))
                .containsExactly("[2,delete]", "[3,update_preimage]", "[4,insert]", "[30,update_postimage]");
    }

    @Test
    void restrictionsHoldForEveryStatement() throws IOException, SQLException {
        rows("CREATE TABLE @ USING delta PARTITIONED BY (p) AS SELECT 1 AS id, 1 AS p");
        List<String> writes = List.of(
                "INSERT INTO @ VALUES (2, 2)",
                "UPDATE @ SET id = 3",
                "TRUNCATE TABLE @",
                "ALTER TABLE @ ADD COLUMN b INT",
                "CREATE OR REPLACE TABLE @ (a INT) USING delta",
                "OPTIMIZE @",
                "REORG TABLE @ APPLY (PURGE)",
                "VACUUM @",
                "RESTORE @ VERSION AS OF 0");
        Path elsewhere = Files.createDirectory(directory.resolve("elsewhere"));
        Files.createSymbolicLink(table().resolve("p=2"), elsewhere);
        List<Path> before = files();
        try (Session outside = Session.builder().restrictFilesTo(elsewhere).build();
                Session inside = Session.builder().restrictFilesTo(table()).build();
                Connection connection = DriverManager.getConnection("jdbc:sinter:");
                Statement statement = connection.createStatement()) {
            fails("42501", "denied", () -> inside.sql(named(writes.get(0))));
            for (String write : writes) {
                fails("42501", "denied", () -> outside.sql(named(write)));
                connection.setReadOnly(true);
                assertThatThrownBy(() -> statement.execute(named(write)))
                        .hasFieldOrPropertyWithValue("SQLState", "25006");
                connection.setReadOnly(false);
                connection.setAutoCommit(false);
                assertThatThrownBy(() -> statement.execute(named(write)))
                        .hasFieldOrPropertyWithValue("SQLState", "25001");
                connection.rollback();
                connection.setAutoCommit(true);
            }
            assertThat(files()).isEqualTo(before);
            inside.sql(named("INSERT INTO @ VALUES (3, 3)"));
        }
    }

    @Test
    void aBatchIsOneCommit() throws SQLException {
        rows("CREATE TABLE @ (id INT) USING delta");
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:");
                PreparedStatement insert = connection.prepareStatement(named("INSERT INTO @ VALUES (?)"));
                PreparedStatement update = connection.prepareStatement(named("UPDATE @ SET id = 0 WHERE id > ?"))) {
            for (int id = 1; id <= 3; id++) {
                insert.setInt(1, id);
                insert.addBatch();
            }
            insert.executeBatch();
            update.setInt(1, 1);
            assertThat(update.executeUpdate()).isEqualTo(2);
        }
        assertThat(rows("SELECT operation FROM (DESCRIBE HISTORY @)"))
                .containsExactly("[UPDATE]", "[WRITE]", "[CREATE TABLE]");
    }
}
