import dev.sinter.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** Sinter and Spark change the same Delta tables in turn, and must read the same rows from them. */
public class TakingTurns {
    private static final String VALUES = """
            int(id) AS id, elt(int(id % 3) + 1, 'a b/%=', 'Lima', NULL) AS city, repeat('\u00e9', 40) || id AS text,
            timestamp_micros(id * 1001) AS at, date '2024-01-01' + int(id) AS day, float(id / 3) AS part,
            named_struct('price', cast(id / 8 AS decimal(30, 3)), 'tags', array(id, NULL)) AS item, map('k', id) AS counts
            """;

    private final Session sinter;
    private final SparkSession spark;
    private Path table;

    private TakingTurns(Session sinter, SparkSession spark) {
        this.sinter = sinter;
        this.spark = spark;
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        try (Session sinter = Session.create();
                SparkSession spark = SparkSession.builder()
                        .master("local[1]")
                        .config("spark.driver.host", "127.0.0.1")
                        .config("spark.ui.enabled", "false")
                        .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
                        .config("spark.sql.shuffle.partitions", "1")
                        .config("spark.sql.adaptive.enabled", "false")
                        .config("spark.sql.codegen.wholeStage", "false")
                        .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                        .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                        .config("spark.databricks.delta.snapshotPartitions", "1")
                        .getOrCreate()) {
            TakingTurns turns = new TakingTurns(sinter, spark);
            turns.sinterBegins(folder.resolve("first"));
            turns.sparkBegins(folder.resolve("second"));
            turns.mappedColumns(folder.resolve("third"));
            turns.database(folder.resolve("database"));
        }
        System.out.println("Sinter and Spark agree on each other's Delta tables");
    }

    private void sinterBegins(Path path) throws IOException {
        table = path;
        bySinter(
                "CREATE TABLE @ USING delta PARTITIONED BY (city) TBLPROPERTIES ('delta.enableDeletionVectors' = true,"
                        + " 'delta.enableChangeDataFeed' = true, 'delta.checkpointInterval' = 3)"
                        + " AS SELECT " + VALUES + " FROM range(30)",
                "INSERT INTO @ SELECT " + VALUES + " FROM range(30, 60)",
                "DELETE FROM @ WHERE id % 10 = 0",
                "UPDATE @ SET item.price = -1, city = 'Oslo' WHERE id < 5",
                "MERGE INTO @ t USING (SELECT " + VALUES + " FROM range(58, 62)) s ON t.id = s.id"
                        + " WHEN MATCHED THEN UPDATE SET text = 'merged' WHEN NOT MATCHED THEN INSERT *");
        deleteCommitsBefore(3);
        agree("SELECT * FROM @", 56);
        // Each bound is at the edge of a file, so one that is cut the wrong way loses a row.
        agree("SELECT id FROM @ WHERE at >= timestamp_micros(61061) OR text = repeat('\u00e9', 40) || 9"
                + " OR item.price < 0 AND day = date '2024-01-02' OR part = float(29 / 3)", 4);
        expect(
                List.of("insert 2", "update_postimage 2", "update_preimage 2"),
                fromSpark("SELECT _change_type || ' ' || count(*) FROM table_changes('@', 4) GROUP BY _change_type"));
        bySpark("DELETE FROM @ WHERE id = 7");
        bySinter("DELETE FROM @ WHERE id = 13", "OPTIMIZE @ WHERE city IS NULL ZORDER BY (id, day)");
        agree("SELECT * FROM @", 54);
    }

    private void sparkBegins(Path path) throws IOException {
        table = path;
        bySpark(
                "CREATE TABLE @ USING delta PARTITIONED BY (city) TBLPROPERTIES ('delta.checkpointInterval' = 1)"
                        + " AS SELECT " + VALUES + " FROM range(30)",
                "UPDATE @ SET part = 0 WHERE id < 2");
        deleteCommitsBefore(1);
        bySinter(
                "UPDATE @ SET text = 'changed' WHERE id = 4",
                "INSERT OVERWRITE @ PARTITION (city = 'a b/%=') SELECT * EXCEPT (city) FROM @ WHERE id = 3",
                "RESTORE @ TO VERSION AS OF 2",
                "SET spark.databricks.delta.retentionDurationCheck.enabled = false",
                "VACUUM @ RETAIN 0 HOURS");
        deleteCommitsBefore(4);
        agree("SELECT * FROM @", 30);
    }

    private void mappedColumns(Path path) throws IOException {
        table = path;
        bySinter(
                "CREATE TABLE @ USING delta PARTITIONED BY (at) TBLPROPERTIES ('delta.columnMapping.mode' = 'id',"
                        + " 'delta.checkpointPolicy' = 'v2', 'delta.checkpointInterval' = 5,"
                        + " 'delta.enableTypeWidening' = true, 'delta.enableInCommitTimestamps' = true)"
                        + " AS SELECT " + VALUES + ", parse_json('[1]') AS any FROM range(3)",
                "ALTER TABLE @ RENAME COLUMN item.price TO `net price`",
                "ALTER TABLE @ ALTER COLUMN id TYPE bigint",
                "ALTER TABLE @ DROP COLUMN text",
                "ALTER TABLE @ ADD COLUMN text timestamp_ntz",
                "UPDATE @ SET id = 5000000000, text = '2024-01-01 10:00' WHERE id = 1");
        deleteCommitsBefore(5);
        agree("SELECT * FROM @", 3);
    }

    private void database(Path path) throws IOException {
        try (Session database = Session.open(path)) {
            database.sql("CREATE TABLE stock AS SELECT " + VALUES + " FROM range(100)");
            database.sql("CHECKPOINT");
            database.sql("UPDATE stock SET city = 'Oslo' WHERE id < 3");
            database.sql("DELETE FROM stock WHERE id >= 95");
            database.sql("ALTER TABLE stock RENAME COLUMN part TO share");
            database.sql("CHECKPOINT");
            table = Path.of(database.sql("SELECT location FROM (DESCRIBE DETAIL stock)")
                    .first()
                    .getString(0)
                    .replaceFirst("^file:", ""));
            expect(textsOf(database, asJson("SELECT * FROM stock")), fromSpark(asJson("SELECT * FROM @")));
        }
    }

    /** So that whoever reads next has only the checkpoint to go by. */
    private void deleteCommitsBefore(int version) throws IOException {
        try (Stream<Path> log = Files.list(table.resolve("_delta_log"))) {
            for (Path file : log.toList()) {
                String name = file.getFileName().toString();
                if (name.matches("[0-9]{20}\\..*") && Long.parseLong(name.substring(0, 20)) < version) {
                    Files.delete(file);
                }
            }
        }
    }

    private String named(String statement) {
        return statement.replace("@", "delta.`" + table + "`");
    }

    private void bySinter(String... statements) {
        Stream.of(statements).forEach(statement -> sinter.sql(named(statement)));
    }

    private void bySpark(String... statements) {
        Stream.of(statements).forEach(statement -> spark.sql(named(statement)));
    }

    private static String asJson(String query) {
        return "SELECT to_json(struct(*)) FROM (" + query + ")";
    }

    private List<String> fromSpark(String query) {
        return spark.sql(named(query)).collectAsList().stream().map(row -> row.getString(0)).sorted().toList();
    }

    private static List<String> textsOf(Session session, String query) {
        return session.sql(query).collectAsList().stream().map(row -> row.getString(0)).sorted().toList();
    }

    private void agree(String query, int rows) {
        List<String> own = textsOf(sinter, named(asJson(query)));
        expect(own, fromSpark(asJson(query)));
        expect(rows, own.size());
    }

    private void expect(Object expected, Object found) {
        if (!expected.equals(found)) {
            throw new AssertionError("In " + table + "\nexpected " + expected + "\nbut found " + found);
        }
    }
}
