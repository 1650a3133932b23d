package dev.sinter.bench.soak;

import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.SinterException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/** The statements of the soak. Each checks its own outcome, and throws if that is wrong. Thread-safe. */
final class Traffic {
    private static final int ROWS = 1000;
    private static final String RELOAD =
            "CREATE OR REPLACE TABLE numbers AS SELECT id, string(id % 7) AS kind FROM range(" + ROWS + ")";

    private final Session session;
    private final Executor cancellers;

    Traffic(Session session, Executor cancellers) {
        this.session = session;
        this.cancellers = cancellers;
        session.sql(RELOAD);
        session.sql("CREATE TABLE ledger (amount BIGINT, note STRING)");
    }

    /** Runs the query with this number, and now and then something else. */
    void run(int number) throws SQLException {
        query(number);
        if (number % 10 == 1) {
            insert(number);
        }
        switch (number % 100) {
            case 3 -> session.sql(RELOAD);
            case 5, 55 -> fail(number);
            case 7 -> cancel();
            case 9 -> spill();
            case 13 -> session.sql("DELETE FROM ledger WHERE abs(amount) < " + (number - 500));
            default -> {}
        }
    }

    private void query(int number) {
        Formula formula = new Formula(number);
        String rows = "(SELECT id, kind, " + formula.sql() + " AS x FROM numbers)";
        String sql = switch (number % 7) {
            case 0 -> "SELECT sum(total) FROM (SELECT sum(x) AS total FROM " + rows + " GROUP BY kind)";
            case 1 -> "SELECT sum(x) FROM " + rows + " a JOIN numbers b ON a.id = b.id";
            case 2 -> "SELECT max(total) FROM (SELECT sum(x) OVER (ORDER BY id) AS total FROM " + rows + ")";
            default -> "SELECT sum(x) FROM " + rows;
        };
        check(
                session.sql(sql).first().getLong(0)
                        == LongStream.range(0, ROWS).map(formula::apply).sum(),
                sql);
    }

    /** The amounts of each insert cancel out, so a reader that saw part of one would know. */
    private void insert(int number) {
        session.sql("INSERT INTO ledger VALUES (?, ?), (?, ?)", number, "in " + number, -number, "out " + number);
        String sql = "SELECT coalesce(sum(amount), 0), count(*) - (SELECT count(note) FROM ledger) FROM ledger";
        Row totals = session.sql(sql).first();
        check(totals.getLong(0) == 0 && totals.getLong(1) == 0, sql);
    }

    private void fail(int number) {
        String sql = "INSERT INTO ledger SELECT 1000 DIV (id - " + number % ROWS + "), kind FROM numbers";
        try {
            session.sql(sql);
            check(false, sql);
        } catch (SinterException e) {
            check(e.sqlState().equals("22012"), sql + ": " + e);
        }
    }

    private void cancel() throws SQLException {
        String sql = "SELECT max(xxhash64(id)) FROM range(1000000000000)";
        try (Connection connection = session.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            CompletableFuture<String> state = CompletableFuture.supplyAsync(() -> stateOf(statement, sql), cancellers);
            while (!state.isDone()) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
                statement.cancel();
            }
            check(state.join().equals("57014"), sql);
        }
    }

    private void spill() {
        String sql = "SELECT id FROM range(200000) ORDER BY -id";
        try (Session small = session.newSession()) {
            small.sql("SET memory_limit = 2MB");
            try (var rows = small.sql(sql).stream()) {
                List<Long> first = rows.limit(2).map(row -> row.getLong(0)).toList();
                check(first.equals(List.of(199_999L, 199_998L)), sql);
            }
        }
    }

    private static String stateOf(Statement statement, String sql) {
        try (ResultSet rows = statement.executeQuery(sql)) {
            return "ended, with a row: " + rows.next();
        } catch (SQLException e) {
            return e.getSQLState();
        }
    }

    private static void check(boolean right, String sql) {
        if (!right) {
            throw new IllegalStateException("Wrong outcome of " + sql);
        }
    }
}
