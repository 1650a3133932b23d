package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.session.SessionState;
import java.sql.Connection;
import java.sql.SQLException;

/** What {@code Session.dataSource()} gives: each connection is a new session on that one's tables. */
public final class SessionDataSource extends AbstractDataSource {
    private final SessionState parent;

    public SessionDataSource(SessionState parent) {
        this.parent = parent;
    }

    @Override
    public Connection getConnection() throws SQLException {
        try {
            SessionState session = parent.newSession();
            session.extensions().inheritFunctions(parent.extensions());
            return new SinterConnection(session);
        } catch (SinterException e) {
            throw JdbcErrors.from(e);
        }
    }
}
