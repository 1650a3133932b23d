package dev.sinter.function;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * What a query gave.
 *
 * @param state the SQLSTATE of its error, or an empty string
 * @param rows the values as text, or the error's message as the only one
 */
record Outcome(String state, List<List<String>> rows) {
    static final String FUSED = "jdbc:sinter:codegen=strict;fold_constants=false;time_zone=UTC;threads=1";
    static final String VOLCANO = "jdbc:sinter:codegen=off;fold_constants=false;time_zone=UTC;threads=1";

    static Outcome of(Connection connection, String query) {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(Objects.requireNonNullElse(result.getString(column), "NULL"));
                }
                rows.add(row);
            }
            return new Outcome("", rows);
        } catch (SQLException e) {
            return new Outcome(e.getSQLState(), List.of(List.of(e.getMessage())));
        }
    }

    /** Whether a call is of a window function. */
    static boolean needsWindow(Connection connection, String call) {
        return of(connection, "SELECT " + call + " FROM VALUES (1) AS t(x)")
                .rows()
                .toString()
                .contains("needs OVER");
    }

    boolean isOneValue() {
        return state.isEmpty() && rows.size() == 1 && rows.get(0).size() == 1;
    }
}
