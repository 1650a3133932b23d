package dev.sinter.jdbc;

import static dev.sinter.jdbc.Sql.assertFails;
import static dev.sinter.jdbc.Sql.query;
import static dev.sinter.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.jdbc.TransactionModel.Row;
import dev.sinter.jdbc.TransactionModel.State;
import dev.sinter.jdbc.TransactionModel.Table;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Interleaves the random statements of several connections on one thread. A {@link TransactionModel} foretells each
 * result, and which commits fail. {@code -Dseeds=100} runs more.
 */
class RandomTransactionsTest {
    private static final List<String> TABLES = List.of("a", "b", "c");
    private static final String COLUMNS = " (k INT PRIMARY KEY, v INT)";
    private static final int KEYS = 12;

    private final List<Client> clients = new ArrayList<>();
    private TransactionModel model;
    private Random random;
    private int conflicts;
    private int merges;

    @ParameterizedTest
    @EnumSource(Place.class)
    void agreeWithTheModel(Place place, @TempDir Path folder) throws SQLException {
        for (int seed = 0; seed < Integer.getInteger("seeds", 2); seed++) {
            random = new Random(seed);
            model = new TransactionModel(TABLES);
            Path database = folder.resolve("seed" + seed);
            try (Session session = place.open(database)) {
                TABLES.forEach(table -> session.sql("CREATE TABLE " + table + COLUMNS));
                session.sql("CREATE VIEW sizes AS SELECT count(*) AS m, (SELECT count(*) FROM b) AS n FROM a");
                for (int i = 0; i < 4; i++) {
                    clients.add(new Client(session.dataSource().getConnection()));
                }
                for (int step = 0; step < 700; step++) {
                    try {
                        if (step % 50 == 0) {
                            session.sql("CACHE LAZY TABLE sizes");
                            checkpoint(session, step % 200 == 0);
                        }
                        clients.get(random.nextInt(clients.size())).step();
                    } catch (AssertionError | SQLException e) {
                        throw new AssertionError("Seed " + seed + ", step " + step + ": " + e.getMessage(), e);
                    }
                }
                for (Client client : clients) {
                    client.connection.close();
                }
                clients.clear();
            }
            if (place != Place.MEMORY) {
                try (Session session = place.open(database);
                        Connection connection = session.dataSource().getConnection()) {
                    for (String table : TABLES) {
                        check(connection, table, model.snapshot());
                    }
                }
            }
        }
        assertThat(conflicts).isGreaterThan(10);
        assertThat(merges).isGreaterThan(10);
    }

    private static void checkpoint(Session session, boolean purge) {
        try {
            session.sql(purge ? "CHECKPOINT PURGE" : "CHECKPOINT");
        } catch (SinterException e) {
            // A purge leaves the files that an open transaction can read.
            assertThat(e.sqlState()).isEqualTo("55006");
        }
    }

    private static void check(Connection connection, String table, State expected) throws SQLException {
        assertThat(query(connection, "SELECT * FROM " + table + " ORDER BY k")).isEqualTo(expected.lines(table));
    }

    private final class Client {
        private final Connection connection;
        private final Deque<State> savepoints = new ArrayDeque<>();
        private final Set<String> writtenSince = new HashSet<>();
        private @Nullable State base;
        private State own;

        Client(Connection connection) {
            this.connection = connection;
        }

        void step() throws SQLException {
            int choice = random.nextInt(20);
            if (base == null) {
                State before = model.snapshot();
                own = before.copy();
                writtenSince.clear();
                if (choice < 14) {
                    run(connection, "BEGIN");
                    base = before;
                    check(connection, "a", own);
                } else {
                    statement();
                    assertThat(model.commit(before, own)).isTrue();
                    committed();
                }
            } else if (choice < 4) {
                commit(base);
            } else if (choice == 4) {
                run(connection, "ROLLBACK");
                end();
            } else if (choice == 5) {
                run(connection, "SAVEPOINT s");
                savepoints.push(own.copy());
            } else if (choice == 6 && !savepoints.isEmpty()) {
                run(connection, "ROLLBACK TO s", "RELEASE s");
                own = savepoints.pop();
            } else {
                statement();
            }
        }

        private void commit(State began) throws SQLException {
            try {
                run(connection, "COMMIT");
                assertThat(model.commit(began, own)).as("it may commit").isTrue();
                merges += own.written().stream().anyMatch(writtenSince::contains) ? 1 : 0;
                committed();
            } catch (SQLTransactionRollbackException e) {
                assertThat(TransactionModel.mayLose(own, writtenSince) || !model.commit(began, own))
                        .as(e.getMessage())
                        .isTrue();
                conflicts++;
            }
            end();
        }

        private void committed() {
            clients.forEach(client -> client.writtenSince.addAll(own.written()));
        }

        private void end() {
            base = null;
            savepoints.clear();
        }

        private void statement() throws SQLException {
            String table = TABLES.get(random.nextInt(TABLES.size()));
            TreeMap<Integer, Row> rows = own.rows(table);
            int key = random.nextInt(KEYS);
            int value = random.nextInt(100);
            int choice = random.nextInt(62);
            if (choice < 14) {
                check(connection, table, own);
                assertThat(query(connection, "SELECT * FROM sizes"))
                        .containsExactly(
                                own.rows("a").size() + "|" + own.rows("b").size());
                return;
            }
            State before = own.copy();
            if (choice < 30) {
                String insert = "INSERT INTO %s VALUES (%d, %d)".formatted(table, key, value);
                if (rows.putIfAbsent(key, new Row(model.next(), value)) == null) {
                    run(connection, insert);
                } else {
                    assertFails("23505", () -> run(connection, insert));
                }
            } else if (choice < 42) {
                run(connection, "UPDATE %s SET v = v + %d WHERE k IN (%d, %d)".formatted(table, value, key, key + 1));
                rows.subMap(key, key + 2).replaceAll((k, row) -> new Row(model.next(), row.value() + value));
            } else if (choice < 51) {
                run(connection, "DELETE FROM %s WHERE k = %d".formatted(table, key));
                rows.remove(key);
            } else if (choice < 58) {
                merge(table, key);
            } else if (choice >= 60) {
                alter(table, value);
            } else {
                run(
                        connection,
                        choice == 58 ? "TRUNCATE TABLE " + table : "CREATE OR REPLACE TABLE " + table + COLUMNS);
                long identity = choice == 58 ? own.tables().get(table).identity() : model.next();
                own.tables().put(table, new Table(identity, new TreeMap<>()));
                own.whole().add(table);
            }
            if (choice >= 58 || !before.tables().equals(own.tables())) {
                own.written().add(table);
            }
        }

        /** Swaps the column of values for a new one. */
        private void alter(String table, int value) throws SQLException {
            for (String sql : List.of(
                    "ALTER TABLE # ADD COLUMN w INT",
                    "UPDATE # SET w = v + " + value,
                    "ALTER TABLE # DROP COLUMN v",
                    "ALTER TABLE # RENAME COLUMN w TO v")) {
                run(connection, sql.replace("#", table));
            }
            own.rows(table).replaceAll((k, row) -> new Row(model.next(), row.value() + value));
            own.tables().put(table, new Table(model.next(), own.rows(table)));
            own.whole().add(table);
        }

        private void merge(String table, int key) throws SQLException {
            String source = TABLES.get(random.nextInt(TABLES.size()));
            run(connection, """
                    MERGE INTO %s t USING (SELECT * FROM %s WHERE k = %d) s ON t.k = s.k
                    WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *""".formatted(table, source, key));
            Row found = own.rows(source).get(key);
            if (found != null) {
                own.rows(table).put(key, new Row(model.next(), found.value()));
            }
        }
    }
}
