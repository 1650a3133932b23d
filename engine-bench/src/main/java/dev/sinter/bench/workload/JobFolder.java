package dev.sinter.bench.workload;

import io.trino.tpch.TpchTable;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The files that a {@link FileJob} reads and writes, which are deleted at the end. The input is a log of requests, with
 * NULLs, skew, sparse keys and text. DuckDB writes it, so Sinter does not get to read files laid out to its own taste.
 */
public final class JobFolder implements Closeable {
    private static final long REQUESTS_AT_SCALE_ONE = 3_000_000;

    private static final String CUSTOMERS = """
            CREATE TABLE customers AS
            SELECT CAST(hash(id, 'customer') >> 1 AS BIGINT) AS customer,
                   'Customer ' || hex(hash(id, 'name') >> 24) AS name,
                   'Region ' || hash(id, 'region') % 40 AS region,
                   'Plan ' || hash(id, 'plan') % 4 AS plan
            FROM range($ROWS // 10) AS numbers(id)""";

    /** A remainder by a number that is itself drawn favours the small values. Two months are covered at any scale. */
    private static final String REQUESTS = """
            CREATE TABLE requests AS
            SELECT id,
                   make_timestamp(1700000000000000 + id * 5184000 // $ROWS * 1000000) AS moment,
                   if(a % 8 > 0, CAST(hash(CAST(b % (1 + c % ($ROWS // 10)) AS BIGINT), 'customer') >> 1 AS BIGINT), NULL)
                       AS customer,
                   CAST(hash(id // 4 + CAST(d % 30 AS BIGINT)) >> 1 AS BIGINT) AS visit,
                   '/shop/shelf-' || page % 70 || '/article/' || page AS url,
                   if(b % 4 = 0, 'größe ' || c % 60 || ' farbe ' || d % 500, NULL) AS term,
                   CASE WHEN c % 10 < 7 THEN 'GET' WHEN c % 10 < 9 THEN 'POST' ELSE 'DELETE' END AS verb,
                   CASE WHEN d % 16 < 13 THEN 200 WHEN d % 16 < 15 THEN 404 ELSE 503 END AS code,
                   if(a % 41 > 0, sqrt((b >> 20) % 10000000), NULL) AS latency,
                   CAST((c >> 20) % (1 + (a >> 20) % 900000) AS INT) AS size,
                   CAST((d >> 20) % 30000 / 100 AS DECIMAL(8, 2)) AS price
            FROM (SELECT id, hash(id, 'a') AS a, hash(id, 'b') AS b, hash(id, 'c') AS c, hash(id, 'd') AS d,
                         hash(id, 'page') % (1 + hash(id, 'pages') % ($ROWS // 30)) AS page
                  FROM range($ROWS) AS numbers(id))""";

    private final Path root;
    private final Path input;
    private final Path output;
    private final double scale;

    /** Makes an empty folder within another. */
    public JobFolder(Path parent, double scale) throws IOException {
        this.root = Files.createTempDirectory(parent, "jobs-").toAbsolutePath();
        this.input = Files.createDirectory(root.resolve("in"));
        this.output = Files.createDirectory(root.resolve("out"));
        this.scale = scale;
    }

    public long requests() {
        return Math.max(100, Math.round(REQUESTS_AT_SCALE_ONE * scale));
    }

    public void writeRequests() throws SQLException, IOException {
        try (Connection duckDb =
                        MeasuredEngine.DUCKDB.connect(Runtime.getRuntime().availableProcessors());
                Statement statement = duckDb.createStatement()) {
            statement.execute(CUSTOMERS.replace("$ROWS", Long.toString(requests())));
            statement.execute(REQUESTS.replace("$ROWS", Long.toString(requests())));
            export(statement, "customers", "parquet");
            for (String format : List.of("parquet", "csv", "jsonl")) {
                export(statement, "requests", format);
            }
        }
    }

    /** Returns the statements that make a view of each table. */
    public List<String> writeTpch() throws SQLException, IOException {
        Workload.TPCH.generateFiles(scale);
        List<String> views = new ArrayList<>();
        try (Connection duckDb =
                        MeasuredEngine.DUCKDB.connect(Runtime.getRuntime().availableProcessors());
                Statement statement = duckDb.createStatement()) {
            Workload.TPCH.load(MeasuredEngine.DUCKDB, duckDb, scale);
            for (TpchTable<?> table : TpchTable.getTables()) {
                String name = table.getTableName();
                export(statement, name, "parquet");
                views.add("CREATE TEMPORARY VIEW " + name + " AS SELECT * FROM '$IN/" + name + ".parquet'");
            }
        }
        return fill(views);
    }

    /** The file is forced, so that the disk is idle when the timing starts. */
    private void export(Statement statement, String table, String extension) throws SQLException, IOException {
        Path file = input.resolve(table + "." + extension);
        statement.execute("COPY " + table + " TO '" + text(file) + "'");
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    /** Puts this folder's paths into some statements. */
    public List<String> fill(List<String> statements) {
        return statements.stream()
                .map(sql -> sql.replace("$IN", text(input)).replace("$OUT", text(output)))
                .toList();
    }

    private static String text(Path path) {
        return path.toString().replace('\\', '/');
    }

    public Path output() {
        return output;
    }

    /** Deletes what a job has written, and returns how many bytes that was. */
    public long clearOutput() throws IOException {
        long bytes = delete(output);
        Files.createDirectory(output);
        return bytes;
    }

    private static long delete(Path folder) throws IOException {
        long bytes = 0;
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                bytes += Files.isRegularFile(path) ? Files.size(path) : 0;
                Files.delete(path);
            }
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        delete(root);
    }
}
