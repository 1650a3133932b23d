package orders;

import dev.sinter.DataFrame;
import dev.sinter.Session;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Writes orders in each file format under {@code archive} in the working directory, and sums them through JDBC. */
public class Archive {
    private record Format(String name, String compression) {}

    private static final List<Format> FORMATS = List.of(
            new Format("csv", "none"),
            new Format("json", "gzip"),
            new Format("parquet", "snappy"),
            new Format("parquet", "zstd"),
            new Format("parquet", "lz4_raw"));

    public static void main(String[] arguments) throws SQLException {
        // With "strict", a stage that cannot be compiled is an error and is not interpreted instead.
        try (Session session = Session.create();
                Connection connection = DriverManager.getConnection("jdbc:sinter:codegen=strict")) {
            session.sql("SET codegen = strict");
            DataFrame orders = session.sql("""
                    SELECT id, get_json_object(to_json(named_struct('city', 'City ' || id % 7)), '$.city') AS city
                    FROM range(20000)""");
            for (Format format : FORMATS) {
                String path = "archive/" + format.name() + "-" + format.compression();
                var writer = orders.write().format(format.name()).option("compression", format.compression());
                if (format.name().equals("csv")) {
                    writer = writer.option("header", "true");
                }
                writer.mode("overwrite").save(path);
                System.out.println(format.name() + ", " + format.compression() + ": " + summary(connection, path));
            }
        }
    }

    private static String summary(Connection connection, String path) throws SQLException {
        String text = "SELECT count(*), sum(id) FROM '" + path + "' WHERE city = ?";
        try (PreparedStatement query = connection.prepareStatement(text)) {
            query.setString(1, "City 3");
            try (ResultSet result = query.executeQuery()) {
                result.next();
                return result.getLong(1) + " orders, whose ids add up to " + result.getLong(2);
            }
        }
    }
}
