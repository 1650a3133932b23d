package dev.sinter.bench;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * What {@link StartupReport} launches, with a {@link Contender} and a count. It asks one small query, then that many
 * to warm up and that many timed, no two of them the same, and prints the mean milliseconds of the timed ones.
 */
final class SmallQueries {
    private SmallQueries() {}

    public static void main(String[] arguments) throws ReflectiveOperationException, SQLException {
        int count = Integer.parseInt(arguments[1]);
        try (Connection connection = Contender.valueOf(arguments[0]).connect()) {
            for (int i = 0; i <= count; i++) {
                ask(connection, i);
            }
            long start = System.nanoTime();
            for (int i = 1; i <= count; i++) {
                ask(connection, count + i);
            }
            System.out.println((System.nanoTime() - start) / 1e6 / Math.max(1, count));
        }
    }

    private static void ask(Connection connection, int fee) throws SQLException {
        String query = "SELECT city, sum(price + " + fee + ") AS total"
                + " FROM (VALUES ('Oslo', 5), ('Lima', 7), ('Oslo', 9), ('Pune', 0)) AS sales(city, price)"
                + " WHERE price > 0 GROUP BY city ORDER BY total DESC";
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            long total = 0;
            while (rows.next()) {
                total += rows.getLong(2);
            }
            if (total != 21 + 3L * fee) {
                throw new IllegalStateException("The totals add up to " + total + " in " + query);
            }
        }
    }
}
