package dev.sinter.jdbc;

import static dev.sinter.jdbc.Sql.query;
import static dev.sinter.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Transactions on several threads, whose outcome must be that of some serial order. */
@ParameterizedClass
@EnumSource(Place.class)
class ConcurrentTransactionsTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 60);

    @Parameter
    Place place;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private Session session;

    private interface Work {
        void run(Connection connection, Random random) throws SQLException;
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        session = place.open(folder);
    }

    @AfterEach
    void close() {
        threads.shutdownNow();
        session.close();
    }

    /** Runs each writer for some rounds on a thread of its own, and a reader for as long as they last. */
    private void race(Work reader, Work... writers) throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        Future<?> reading = threads.submit(() -> {
            try (Connection connection = session.dataSource().getConnection()) {
                do {
                    reader.run(connection, new Random(0));
                } while (!done.get());
            }
            return null;
        });
        List<Future<?>> writing = new ArrayList<>();
        for (Work writer : writers) {
            Random random = new Random(writing.size());
            writing.add(threads.submit(() -> {
                try (Connection connection = session.dataSource().getConnection()) {
                    for (int round = 0; round < ROUNDS; round++) {
                        writer.run(connection, random);
                    }
                }
                return null;
            }));
        }
        try {
            for (Future<?> writer : writing) {
                writer.get();
            }
        } finally {
            done.set(true);
        }
        reading.get();
    }

    private static boolean commits(Connection connection) throws SQLException {
        try {
            run(connection, "COMMIT");
            return true;
        } catch (SQLTransactionRollbackException e) {
            return false;
        }
    }

    private long number(String sql) {
        return ((Number) session.sql(sql).first().get(0)).longValue();
    }

    @Test
    void everyReaderSeesEachTransferWhole() throws Exception {
        session.sql("CREATE TABLE giving AS SELECT id, 0L AS n, 0L AS touched FROM range(6)");
        session.sql("CREATE TABLE taking AS SELECT id, 0L AS n FROM range(6)");
        session.sql("CREATE VIEW given AS SELECT sum(n) AS s FROM giving");
        session.sql("CACHE TABLE given");
        session.sql("CREATE TABLE audits (s BIGINT)");
        Queue<Integer> amounts = new ConcurrentLinkedQueue<>();
        Work transfer = (connection, random) -> {
            int amount = random.nextInt(100);
            run(
                    connection,
                    "BEGIN",
                    "UPDATE giving SET n = n - %d WHERE id = %d".formatted(amount, random.nextInt(6)),
                    "UPDATE taking SET n = n + %d WHERE id = %d".formatted(amount, random.nextInt(6)));
            if (random.nextInt(10) == 0) {
                run(connection, "CREATE OR REPLACE TABLE taking AS SELECT * FROM taking");
            }
            if (commits(connection)) {
                amounts.add(amount);
            }
        };
        String balance = "SELECT s + (SELECT sum(n) FROM taking) FROM given";
        Work single = (connection, random) -> run(
                connection,
                "UPDATE giving SET touched = touched + 1 WHERE id = 0",
                "INSERT INTO audits SELECT if(b = 0, b, raise_error('half a commit')) FROM (" + balance + ") t(b)");
        race(
                (connection, random) -> {
                    assertThat(query(connection, balance)).containsExactly("0");
                    run(connection, "BEGIN");
                    assertThat(query(connection, "SELECT -s FROM given"))
                            .isEqualTo(query(connection, "SELECT sum(n) FROM taking"));
                    run(connection, "COMMIT");
                },
                transfer,
                transfer,
                transfer,
                single,
                single,
                (connection, random) -> run(connection, random.nextInt(6) == 0 ? "CHECKPOINT" : balance));
        assertThat(amounts).isNotEmpty();
        assertThat(number("SELECT sum(n) FROM taking"))
                .isEqualTo(amounts.stream().mapToLong(amount -> amount).sum());
        assertThat(number("SELECT sum(touched) FROM giving")).isEqualTo(2L * ROUNDS);
        assertThat(number("SELECT count_if(s = 0) FROM audits")).isEqualTo(2L * ROUNDS);
    }

    /**
     * Each reads three tables and sets one to more than all. In a serial order the values are then 1, 2, 3 and so on,
     * whereas write skew would give one twice.
     */
    @Test
    void serializableTransactionsReplayOneAfterAnother() throws Exception {
        record Step(int table, List<Integer> seen) {
            int value() {
                return seen.stream().mapToInt(value -> value).max().orElseThrow() + 1;
            }
        }
        for (int table = 0; table < 3; table++) {
            session.sql("CREATE TABLE t" + table + " AS SELECT 0 AS n");
        }
        Queue<Step> committed = new ConcurrentLinkedQueue<>();
        Work writer = (connection, random) -> {
            run(connection, "BEGIN ISOLATION LEVEL SERIALIZABLE");
            List<Integer> seen = new ArrayList<>();
            for (int table = 0; table < 3; table++) {
                seen.add(Integer.valueOf(
                        query(connection, "SELECT n FROM t" + table).get(0)));
            }
            Step step = new Step(random.nextInt(3), seen);
            run(connection, "UPDATE t%d SET n = %d".formatted(step.table(), step.value()));
            if (commits(connection)) {
                committed.add(step);
            }
        };
        race(
                (connection, random) -> assertThat(query(connection, "SELECT * FROM t0, t1, t2"))
                        .hasSize(1),
                writer,
                writer,
                writer);
        List<Integer> serial = new ArrayList<>(List.of(0, 0, 0));
        assertThat(committed).isNotEmpty();
        for (Step step :
                committed.stream().sorted(Comparator.comparingInt(Step::value)).toList()) {
            assertThat(step.seen()).isEqualTo(serial);
            serial.set(step.table(), step.value());
        }
    }
}
