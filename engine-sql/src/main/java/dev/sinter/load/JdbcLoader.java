package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.session.SessionState;
import dev.sinter.storage.MemoryTable;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import javax.sql.DataSource;

/** One load from another database into a new table. It closes all that it opens, and keeps nothing of its options. */
public final class JdbcLoader {
    private static final int DEFAULT_FETCH_SIZE = 4096;

    private final SessionState session;
    private final JdbcOptions options;
    private final Secrets secrets;
    private final Cancellation cancellation = new Cancellation();

    public JdbcLoader(SessionState session, Map<String, String> options) {
        this.session = session;
        this.options = new JdbcOptions(options);
        this.secrets = new Secrets(options);
    }

    /** Connects as the option {@code url} says. */
    public MemoryTable fromUrl() {
        options.checkUrl("Reading from");
        String query = options.query();
        return run(() -> {
            try (Connection connection = options.connect(null)) {
                return inTransaction(connection, query);
            }
        });
    }

    public MemoryTable from(DataSource source) {
        String query = options.query();
        return run(() -> {
            try (Connection connection = options.connect(source)) {
                return inTransaction(connection, query);
            }
        });
    }

    /** Leaves the result set open. */
    public MemoryTable from(ResultSet rows) {
        return run(() -> ResultSetLoader.load(rows, Map.of(), options, session, cancellation));
    }

    private MemoryTable run(Load load) {
        cancellation.expireAfter(session.settings().queryTimeout());
        try {
            check();
            return load.run();
        } catch (SinterException | OutOfMemoryError e) {
            throw SinterException.from(e);
        } catch (SQLException | RuntimeException e) {
            check();
            throw secrets.failure("Cannot read from JDBC", e);
        }
    }

    private void check() {
        RowAppender.check(session, cancellation);
    }

    /** With auto-commit on, PostgreSQL's driver reads all rows before it gives the first. */
    @SuppressWarnings("try")
    private MemoryTable inTransaction(Connection connection, String query) throws SQLException {
        if (!connection.getAutoCommit() || !connection.getMetaData().supportsTransactions()) {
            return execute(connection, query);
        }
        connection.setAutoCommit(false);
        try (Ending ending = () -> {
            connection.rollback();
            connection.setAutoCommit(true);
        }) {
            return execute(connection, query);
        }
    }

    private MemoryTable execute(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(fetchSize(connection));
            if (options.count("queryTimeout") > 0) {
                statement.setQueryTimeout(options.count("queryTimeout"));
            }
            StatementWatch watch = StatementWatch.start(connection, statement, this::check);
            try {
                String first = options.get("sessionInitStatement");
                if (first != null) {
                    statement.execute(first);
                }
                MariaDbQuery exact = connection.getMetaData().getDriverName().startsWith("MariaDB")
                        ? MariaDbQuery.of(connection, query, options)
                        : null;
                try (ResultSet rows = statement.executeQuery(exact == null ? query : exact.text())) {
                    return ResultSetLoader.load(
                            rows, exact == null ? Map.of() : exact.converted(), options, session, cancellation);
                }
            } finally {
                watch.stop();
            }
        }
    }

    /** MySQL's driver streams only when it is given this odd size. */
    private int fetchSize(Connection connection) throws SQLException {
        if (options.count("fetchsize") > 0) {
            return options.count("fetchsize");
        }
        return connection.getMetaData().getDriverName().startsWith("MySQL Connector")
                ? Integer.MIN_VALUE
                : DEFAULT_FETCH_SIZE;
    }

    private interface Load {
        MemoryTable run() throws SQLException;
    }

    /** As a resource, its own failure does not hide the load's. */
    private interface Ending extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }
}
