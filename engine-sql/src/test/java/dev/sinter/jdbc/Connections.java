package dev.sinter.jdbc;

import dev.sinter.session.SessionState;
import java.sql.Connection;

/** Connects to sessions that no URL can describe. */
public final class Connections {
    private Connections() {}

    public static Connection to(SessionState session) {
        return new SinterConnection(session);
    }
}
