import dev.sinter.Session;
import dev.sinter.bench.workload.BenchmarkQuery;
import dev.sinter.bench.workload.MeasuredEngine;
import dev.sinter.bench.workload.Workload;
import dev.sinter.connect.ConnectServer;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Base64;
import java.util.List;

/**
 * Serves TPC-H's tables for {@code beside_spark.py}: from memory, or from Parquet files if a folder follows the scale. It
 * prints its URL and the queries. Then, for each number on its input, it runs that query through JDBC, and prints the seconds
 * and the number of rows.
 */
public final class TpchServer {
    public static void main(String[] arguments) throws Exception {
        double scale = Double.parseDouble(arguments[0]);
        List<BenchmarkQuery> queries = Workload.TPCH.queries();
        Workload.TPCH.generateFiles(scale);
        try (Session session = Session.create();
                Connection connection = session.dataSource().getConnection();
                Statement statement = connection.createStatement();
                ConnectServer server = ConnectServer.builder(session).port(0).start()) {
            try (Connection loading = session.dataSource().getConnection();
                    Statement copying = loading.createStatement()) {
                Workload.TPCH.load(MeasuredEngine.DEFAULT, loading, scale);
                for (String table : "customer lineitem nation orders part partsupp region supplier".split(" ")) {
                    String place = arguments.length < 2
                            ? ""
                            : "USING parquet LOCATION '%s'".formatted(Path.of(arguments[1], table).toUri());
                    copying.execute("CREATE TABLE default.%s %s AS SELECT * FROM %s".formatted(table, place, table));
                }
            }
            System.out.print(server.url());
            for (BenchmarkQuery query : queries) {
                System.out.print(" " + Base64.getEncoder().encodeToString(query.sql().getBytes(StandardCharsets.UTF_8)));
            }
            System.out.println();
            BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                long start = System.nanoTime();
                int count = 0;
                try (ResultSet rows = statement.executeQuery(queries.get(Integer.parseInt(line)).sql())) {
                    for (int columns = rows.getMetaData().getColumnCount(); rows.next(); count++) {
                        for (int column = 1; column <= columns; column++) {
                            rows.getObject(column);
                        }
                    }
                }
                System.out.println((System.nanoTime() - start) / 1e9 + " " + count);
            }
        }
    }
}
