package dev.sinter.fuzz;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What an engine made of a query, in a form that does not depend on the engine.
 *
 * @param rows the rows as text
 * @param failure the error, if there was one
 */
record Answer(List<String> rows, @Nullable SQLException failure) {
    static Answer of(Connection connection, RandomQuery query) {
        return of(connection, query, query.sql);
    }

    /** The answer to another text of the same query. */
    static Answer of(Connection connection, RandomQuery query, String sql) {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= width; i++) {
                    row.add(text(result, i));
                }
                rows.add(row.toString());
            }
        } catch (SQLException failure) {
            return new Answer(List.of(), failure);
        }
        if (!query.ordered) {
            Collections.sort(rows);
        }
        return new Answer(rows, null);
    }

    /** Whether the query met an overflow, which another plan may never compute. */
    boolean isOverflow() {
        return failure != null && "22003".equals(failure.getSQLState());
    }

    boolean isUnsupported() {
        return failure != null && "0A000".equals(failure.getSQLState());
    }

    /** Where this first differs from other rows. */
    String against(Answer other) {
        int row = 0;
        while (row < rows.size() && row < other.rows.size() && rows.get(row).equals(other.rows.get(row))) {
            row++;
        }
        return "at row " + row + ", " + around(row) + " against " + other.around(row);
    }

    private String around(int row) {
        return rows.subList(row, Math.min(rows.size(), row + 3)) + " of " + rows.size();
    }

    private static String text(ResultSet result, int column) throws SQLException {
        Object value = result.getObject(column);
        if (value instanceof Double || value instanceof Float) {
            return Float.toString(((Number) value).floatValue() + 0f);
        }
        if (value instanceof Number) {
            return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
        }
        if (value instanceof Timestamp) {
            return result.getString(column).replaceAll("\\.0$", "");
        }
        return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(result.getString(column));
    }
}
