package dev.sinter.jdbc;

import dev.sinter.transaction.OpenTransaction;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** A savepoint, which JDBC knows by its name, or by its number if it has none. */
record SinterSavepoint(
        OpenTransaction.Savepoint state,
        int number,
        @Nullable String name) implements Savepoint {
    @Override
    public int getSavepointId() throws SQLException {
        if (name != null) {
            throw JdbcErrors.of("3B000", "A savepoint with a name has no number");
        }
        return number;
    }

    @Override
    public String getSavepointName() throws SQLException {
        if (name == null) {
            throw JdbcErrors.of("3B000", "The savepoint has no name");
        }
        return name;
    }
}
