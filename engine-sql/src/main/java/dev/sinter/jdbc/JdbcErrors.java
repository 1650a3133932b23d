package dev.sinter.jdbc;

import dev.sinter.SinterException;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Statement;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Failures as the subclass of {@link SQLException} that JDBC gives their SQLSTATE. */
final class JdbcErrors {
    private JdbcErrors() {}

    static SQLException from(Throwable thrown) {
        if (thrown instanceof SQLException known) {
            return known;
        }
        SinterException failure = SinterException.from(thrown);
        String message = failure.getMessage();
        String state = failure.sqlState();
        if (failure.getCause() instanceof java.util.concurrent.TimeoutException) {
            return new SQLTimeoutException(message, state, failure);
        }
        return switch (state.substring(0, 2)) {
            case "08" -> new SQLNonTransientConnectionException(message, state, failure);
            case "07", "21", "24", "25", "54", "HY" -> new SQLNonTransientException(message, state, failure);
            case "0A" -> new SQLFeatureNotSupportedException(message, state, failure);
            case "22" -> new SQLDataException(message, state, failure);
            case "23" -> new SQLIntegrityConstraintViolationException(message, state, failure);
            case "40" -> new SQLTransactionRollbackException(message, state, failure);
            case "42" -> new SQLSyntaxErrorException(message, state, failure);
            default -> new SQLException(message, state, failure);
        };
    }

    static SQLException of(String sqlState, String reason) {
        return from(new SinterException(sqlState, reason));
    }

    static SQLFeatureNotSupportedException unsupported(String feature) {
        SinterException failure = SinterException.unsupported(feature);
        return new SQLFeatureNotSupportedException(failure.getMessage(), failure.sqlState(), failure);
    }

    static void requireNotNegative(long value, String name) throws SQLException {
        if (value < 0) {
            throw of("22023", "The " + name + " cannot be negative, and is " + value);
        }
    }

    static void requireForward(int direction) throws SQLException {
        if (direction != ResultSet.FETCH_FORWARD) {
            throw unsupported("fetching in any direction but forward");
        }
    }

    static void requireNoTypeMap(@Nullable Map<String, Class<?>> types) throws SQLException {
        if (types != null && !types.isEmpty()) {
            throw unsupported("custom type maps");
        }
    }

    static void requireKeysFlag(int flag) throws SQLException {
        if (flag != Statement.NO_GENERATED_KEYS && flag != Statement.RETURN_GENERATED_KEYS) {
            throw of("22023", "Expected RETURN_GENERATED_KEYS or NO_GENERATED_KEYS, but found " + flag);
        }
    }

    static SQLFeatureNotSupportedException namedKeys() {
        return unsupported("asking for generated keys by their columns, since no column makes its own values");
    }

    static int toInt(long value, String name) throws SQLException {
        if (value > Integer.MAX_VALUE) {
            throw of("22003", "The " + name + " " + value + " does not fit an int");
        }
        return (int) value;
    }

    /** A batch's failure, with the counts that JDBC's rules give the commands up to it. */
    static BatchUpdateException ofBatch(SQLException cause, long[] counts) {
        BatchUpdateException failure =
                new BatchUpdateException(cause.getMessage(), cause.getSQLState(), 0, counts, cause);
        failure.setNextException(cause);
        return failure;
    }

    static String requireText(@Nullable String sql) throws SQLException {
        if (sql == null) {
            throw of("22004", "The SQL text is null");
        }
        return sql;
    }
}
