package dev.sinter.bench;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Runs statements one after another. {@link JobsReport} launches it with a {@link Contender} and the statements. */
final class JobScript {
    private JobScript() {}

    public static void main(String[] arguments) throws ReflectiveOperationException, SQLException {
        try (Connection connection = Contender.valueOf(arguments[0]).connect()) {
            System.out.println(run(connection, List.of(arguments).subList(1, arguments.length)));
        }
    }

    /** Gives a number by which to compare two engines: the rows of all results, plus their last columns if named {@code checked}. */
    static long run(Connection connection, List<String> statements) throws SQLException {
        long digest = 0;
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                digest += statement.execute(sql) && !sql.startsWith("COPY") ? digest(statement.getResultSet()) : 0;
            }
        }
        return digest;
    }

    private static long digest(ResultSet rows) throws SQLException {
        try (rows) {
            int last = rows.getMetaData().getColumnCount();
            boolean checked = rows.getMetaData().getColumnLabel(last).equals("checked");
            long digest = 0;
            while (rows.next()) {
                digest += 1 + (checked ? rows.getLong(last) : 0);
            }
            return digest;
        }
    }
}
