package dev.sinter.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import dev.sinter.Session;
import java.nio.file.Path;

/** Where a test's tables are kept. */
enum Place {
    MEMORY;

    Session open(Path folder) {
        return Session.create();
    }

    /** Connections to the tables of a session that {@link #open} gave. */
    HikariDataSource pool(Session session, Path folder) {
        HikariDataSource pool = new HikariDataSource();
        pool.setMaximumPoolSize(4);
        pool.setDataSource(session.dataSource());
        return pool;
    }
}
