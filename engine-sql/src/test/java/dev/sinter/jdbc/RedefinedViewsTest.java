package dev.sinter.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A statement outside a transaction never pairs a definition from before a commit with rows from after it. */
class RedefinedViewsTest {
    @TempDir
    Path folder;

    /** Each commit changes the rows and the definitions so that both give zero again. */
    private static void redefine(Session session, int n) {
        session.transaction(() -> {
            session.sql("UPDATE t SET n = " + n);
            session.sql("CREATE OR REPLACE VIEW v AS SELECT n - " + n + " AS gap FROM t");
            session.sql("CREATE OR REPLACE FUNCTION f(x INT) RETURN x - " + n);
        });
    }

    private static CompletableFuture<Void> startRedefining(Session session) {
        session.sql("CREATE TABLE t AS SELECT 0 AS n");
        session.sql("CREATE TABLE gaps (gap INT)");
        redefine(session, 0);
        return CompletableFuture.runAsync(() -> {
            for (int n = 1; n <= 150; n++) {
                redefine(session, n);
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void queries(Place place) throws SQLException {
        try (Session session = place.open(folder);
                Connection connection = session.dataSource().getConnection();
                PreparedStatement query =
                        connection.prepareStatement("SELECT gap FROM v UNION ALL SELECT f(n) FROM t")) {
            CompletableFuture<Void> commits = startRedefining(session);
            do {
                try (ResultSet rows = query.executeQuery()) {
                    while (rows.next()) {
                        assertThat(rows.getInt(1)).isZero();
                    }
                }
            } while (!commits.isDone());
            commits.join();
        }
    }

    @ParameterizedTest
    @EnumSource
    void writes(Place place) throws SQLException {
        try (Session session = place.open(folder);
                Connection connection = session.dataSource().getConnection();
                PreparedStatement ofView = connection.prepareStatement("INSERT INTO gaps SELECT gap FROM v");
                PreparedStatement ofFunction = connection.prepareStatement("INSERT INTO gaps SELECT f(n) FROM t")) {
            CompletableFuture<Void> commits = startRedefining(session);
            do {
                ofView.executeUpdate();
                ofFunction.executeUpdate();
            } while (!commits.isDone());
            commits.join();
            assertThat(session.sql("SELECT DISTINCT gap FROM gaps").collectAsList())
                    .hasToString("[[0]]");
        }
    }
}
