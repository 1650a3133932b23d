package dev.sinter.jdbc;

import dev.sinter.SinterException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;

/** Failures as the subclass of {@link SQLException} that JDBC gives their SQLSTATE. */
final class JdbcErrors {
    private JdbcErrors() {}

    static SQLException from(Throwable thrown) {
        SinterException failure = SinterException.from(thrown);
        String message = failure.getMessage();
        String state = failure.sqlState();
        if (failure.getCause() instanceof java.util.concurrent.TimeoutException) {
            return new SQLTimeoutException(message, state, failure);
        }
        return switch (state.substring(0, 2)) {
            case "0A" -> new SQLFeatureNotSupportedException(message, state, failure);
            case "22" -> new SQLDataException(message, state, failure);
            case "23" -> new SQLIntegrityConstraintViolationException(message, state, failure);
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
}
