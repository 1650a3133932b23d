package dev.sinter.database.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import dev.sinter.SinterException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same random statements go to a database and to a table in memory, which must agree after each. */
class RandomChangesTest {
    private static final String VALUES = "id AS k, int(id % 50) AS n, concat('s', id % 7) AS s, IF(id % 5 = 0, NULL,"
            + " concat('t', id)) AS t, array(id, NULL) AS a";

    private final List<String> added = new ArrayList<>();
    private final List<String> history = new ArrayList<>();
    private final Session model = Session.create();
    private Session database;
    private Random random;
    private Path folder;
    private long nextKey;
    private boolean inTransaction;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void agreesWithATableInMemory(long seed, @TempDir Path root) throws IOException {
        random = new Random(seed + Long.getLong("seed", 0));
        folder = root.resolve("0");
        database = Session.open(folder);
        try (model) {
            both("CREATE TABLE t (k BIGINT" + (seed % 2 == 0 ? " PRIMARY KEY" : "")
                    + ", n INT, s STRING, t STRING, a ARRAY<BIGINT>)");
            for (int step = 1; step <= 120; step++) {
                if (random.nextInt(10) < 7) {
                    change();
                } else {
                    disturb(root.resolve(String.valueOf(step)));
                }
                for (int queries = random.nextInt(3); queries > 0; queries--) {
                    query();
                }
            }
        } finally {
            database.close();
        }
    }

    private void change() {
        long key = (long) (random.nextDouble() * (double) nextKey);
        switch (random.nextInt(14)) {
            case 0, 1, 2 -> insert("INTO t (k, n, s, t, a)", 1 + random.nextInt(20));
            case 3 -> insert("INTO t (k, n, s, t, a)", random.nextInt(4) == 0 ? 140_000 : 3000);
            case 4 -> both("INSERT INTO t (k, n) VALUES (" + key + ", -1)");
            case 5 -> both("UPDATE t SET n = n + 1, s = 'changed' WHERE k = " + key);
            case 6 -> both("UPDATE t SET t = upper(t) WHERE k % 97 = " + random.nextInt(97));
            case 7 -> both("DELETE FROM t WHERE k BETWEEN " + key + " AND " + (key + random.nextInt(3000)));
            case 8 -> both("DELETE FROM t WHERE k % " + (2 + random.nextInt(9)) + " = 1");
            case 9 ->
                both("MERGE INTO t USING (SELECT " + key + " + 3 * id AS id FROM range(200)) AS u ON k = u.id"
                        + " WHEN MATCHED AND n < 9 THEN DELETE WHEN MATCHED THEN UPDATE SET n = 0"
                        + " WHEN NOT MATCHED AND u.id < " + nextKey + " THEN INSERT (k, s) VALUES (u.id, 'merged')");
            case 10 -> {
                if (random.nextBoolean()) {
                    insert("OVERWRITE t (k, n, s, t, a)", random.nextInt(500));
                } else {
                    both("UPDATE t SET k = k + 1 WHERE k = " + key);
                }
            }
            case 11 -> alter();
            default -> {
                both(!inTransaction ? "BEGIN" : random.nextInt(3) == 0 ? "ROLLBACK" : "COMMIT");
                inTransaction = !inTransaction;
            }
        }
    }

    private void insert(String target, int rows) {
        both("INSERT " + target + " SELECT " + VALUES + " FROM range(" + nextKey + ", " + (nextKey + rows) + ")");
        nextKey += rows;
    }

    private void alter() {
        if (inTransaction) {
            return;
        }
        String name = "c" + history.size();
        int kind = added.isEmpty() ? 0 : random.nextInt(5);
        String old = added.isEmpty() ? "" : added.get(random.nextInt(added.size()));
        if (kind == 0) {
            both("ALTER TABLE t ADD COLUMN " + name + " INT" + (random.nextBoolean() ? " FIRST" : ""));
            both("UPDATE t SET " + name + " = n WHERE k % 31 = 0");
            added.add(name);
        } else if (kind == 1) {
            both("ALTER TABLE t RENAME COLUMN " + old + " TO " + name);
            added.set(added.indexOf(old), name);
        } else if (kind == 2) {
            both("ALTER TABLE t DROP COLUMN " + old);
            added.remove(old);
        } else {
            both("ALTER TABLE t ALTER COLUMN " + old + " TYPE BIGINT");
        }
    }

    /** Does something to the database that must change no answer. */
    private void disturb(Path spare) throws IOException {
        int kind = inTransaction ? random.nextInt(2) : random.nextInt(7);
        history.add("disturbance " + kind);
        switch (kind) {
            case 0 -> DatabaseTableTest.evict();
            case 1, 2 -> {
                try (Session other = Session.open(folder)) {
                    other.sql("CHECKPOINT");
                }
            }
            case 3 -> database.sql(random.nextBoolean() ? "OPTIMIZE t" : "CHECKPOINT PURGE");
            case 4 -> {
                database.close();
                database = Session.open(folder);
            }
            default -> {
                // A copy of an open database is what a kill would leave.
                DatabaseTableTest.copyNew(folder, spare);
                database.close();
                folder = spare;
                database = Session.open(folder);
            }
        }
    }

    private void query() {
        long key = (long) (random.nextDouble() * (double) nextKey);
        both(
                switch (random.nextInt(6)) {
                    case 0 -> "SELECT count(*), bit_xor(xxhash64(*)) FROM t";
                    case 1 -> "SELECT s, count(*), sum(n), min(n), max(t) FROM t GROUP BY s ORDER BY s";
                    case 2 -> "SELECT * FROM t WHERE k BETWEEN " + key + " AND " + (key + 9) + " ORDER BY ALL";
                    case 3 -> "SELECT count(*), count(DISTINCT k) FROM t WHERE t IS NULL AND n < 20";
                    case 4 -> "SELECT count(*), sum(n) FROM t JOIN range(" + key + ", " + (key + 99) + ") ON k = id";
                    default -> "SELECT count(*) FROM t";
                });
    }

    private void both(String sql) {
        history.add(sql);
        String expected = outcome(model, sql);
        assertThat(expected).as(sql).doesNotStartWith("failed 42");
        assertThat(outcome(database, sql)).as(() -> String.join("\n", history)).isEqualTo(expected);
    }

    private static String outcome(Session session, String sql) {
        try {
            return session.sql(sql).collectAsList().toString();
        } catch (SinterException e) {
            return "failed " + (e.sqlState().startsWith("2") ? e.sqlState() : e.sqlState() + " " + e);
        }
    }
}
