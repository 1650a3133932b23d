package dev.sinter.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import dev.sinter.Session;
import java.nio.file.Path;

/** Where a test's tables are kept. */
enum Place {
    MEMORY,
    FOLDER;

    Session open(Path folder) {
        return this == MEMORY ? Session.create() : Session.open(folder);
    }

    /** Connections to the tables of a session that {@link #open} gave. */
    HikariDataSource pool(Session session, Path folder) {
        HikariDataSource pool = new HikariDataSource();
        pool.setMaximumPoolSize(4);
        if (this == MEMORY) {
            pool.setDataSource(session.dataSource());
        } else {
            pool.setJdbcUrl("jdbc:sinter:" + folder);
        }
        return pool;
    }
}
