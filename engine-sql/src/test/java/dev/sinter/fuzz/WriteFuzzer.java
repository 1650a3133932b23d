package dev.sinter.fuzz;

import dev.sinter.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongUnaryOperator;

/**
 * Lets several sessions run random writes at once, and looks for an order in which the same statements, one after
 * another, give the same counts and tables. A seed stands for the statements, but not for how the threads meet.
 */
public final class WriteFuzzer implements AutoCloseable {
    static final List<List<String>> TABLE_SETS =
            List.of(RandomWrite.IN_MEMORY, RandomWrite.IN_FILES, List.of("a", "b", "f"));

    private static final int WRITERS = 3;
    private static final int WRITES_EACH = 2;
    private static final int ROUNDS_PER_SEED = 100;

    private final Dice dice;
    private final List<String> tables;
    private final Session session = Session.builder()
            .config("codegen", "off")
            .config("query_timeout", "1min")
            .build();
    private final List<Connection> writers = new ArrayList<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
    private final Map<String, Integer> outcomes = new TreeMap<>();

    private record Done(RandomWrite write, long count) {}

    WriteFuzzer(long seed, List<String> tables, Path folder) throws SQLException {
        this.dice = new Dice(seed);
        this.tables = tables;
        session.udf().register("nap", (LongUnaryOperator) WriteFuzzer::nap);
        for (int i = 0; i < WRITERS; i++) {
            writers.add(session.dataSource().getConnection());
        }
        for (String table : tables) {
            String place = RandomWrite.IN_FILES.contains(table)
                    ? " USING parquet LOCATION '" + folder.resolve(table).toUri() + "'"
                    : "";
            session.sql("CREATE TABLE " + table + " (v BIGINT)" + place);
            session.sql("CREATE VIEW view_of_" + table + " AS SELECT v FROM " + table);
        }
    }

    /** Takes the seconds to run for, and optionally the first seed. Prints each round that no order explains. */
    public static void main(String[] arguments) throws IOException, SQLException {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(arguments[0]));
        long seed = arguments.length > 1 ? Long.parseLong(arguments[1]) : System.currentTimeMillis();
        Path folder = Files.createTempDirectory("sinter-fuzz-");
        for (; System.nanoTime() < end; seed++) {
            List<String> tables = TABLE_SETS.get(Math.floorMod(seed, TABLE_SETS.size()));
            try (WriteFuzzer fuzzer = new WriteFuzzer(seed, tables, folder)) {
                for (int i = 0; i < ROUNDS_PER_SEED && System.nanoTime() < end; i++) {
                    fuzzer.anomaly().ifPresent(System.out::println);
                }
                System.out.println("Seed " + seed + ": " + fuzzer.outcomes);
            }
        }
    }

    /** Runs one round, and describes it if no serial order explains it. */
    Optional<String> anomaly() {
        for (String table : tables) {
            session.sql("CREATE TABLE IF NOT EXISTS " + table + " (v BIGINT)");
            session.sql("INSERT OVERWRITE " + table + " SELECT id FROM range(" + (1 + dice.below(3)) + ")");
        }
        Map<String, List<Long>> before = contents();
        List<CompletableFuture<List<Done>>> running = new ArrayList<>();
        for (Connection writer : writers) {
            List<RandomWrite> writes = new ArrayList<>();
            for (int i = 0; i < WRITES_EACH; i++) {
                writes.add(RandomWrite.of(tables, dice));
            }
            running.add(CompletableFuture.supplyAsync(() -> runAll(writer, writes), threads));
        }
        List<List<Done>> done = running.stream().map(CompletableFuture::join).toList();
        Map<String, List<Long>> after = contents();
        return explains(before, done, after)
                ? Optional.empty()
                : Optional.of("From " + before + ", no order of " + done + " gives " + after);
    }

    /** How many statements ended with each SQLSTATE, where 00000 is success. */
    Map<String, Integer> outcomes() {
        return outcomes;
    }

    /** Gives the statements that succeeded. One that fails must change nothing. */
    private List<Done> runAll(Connection writer, List<RandomWrite> writes) {
        List<Done> done = new ArrayList<>();
        for (RandomWrite write : writes) {
            String state = "00000";
            try {
                done.add(new Done(write, run(writer, write.sql())));
            } catch (SQLException e) {
                state = e.getSQLState();
                if (!state.matches("42P01|42P07|40001")) {
                    throw new AssertionError(write.sql(), e);
                }
            }
            synchronized (outcomes) {
                outcomes.merge(state, 1, Integer::sum);
            }
        }
        return done;
    }

    /** Tries each writer's next statement as the first. */
    private static boolean explains(Map<String, List<Long>> from, List<List<Done>> left, Map<String, List<Long>> to) {
        for (int writer = 0; writer < left.size(); writer++) {
            List<Done> own = left.get(writer);
            Map<String, List<Long>> model = new TreeMap<>(from);
            if (!own.isEmpty() && own.get(0).write.applyTo(model) == own.get(0).count) {
                List<List<Done>> rest = new ArrayList<>(left);
                rest.set(writer, own.subList(1, own.size()));
                if (explains(model, rest, to)) {
                    return true;
                }
            }
        }
        return left.stream().allMatch(List::isEmpty) && from.equals(to);
    }

    private Map<String, List<Long>> contents() {
        Map<String, List<Long>> contents = new TreeMap<>();
        for (String table : tables) {
            if (session.catalog().tableExists(table)) {
                contents.put(
                        table,
                        session.table(table).stream()
                                .map(row -> row.getLong(0))
                                .sorted()
                                .toList());
            }
        }
        return contents;
    }

    private static long run(Connection writer, String sql) throws SQLException {
        try (Statement statement = writer.createStatement()) {
            return statement.executeLargeUpdate(sql);
        }
    }

    private static long nap(long value) {
        LockSupport.parkNanos(300_000);
        return value;
    }

    @Override
    public void close() throws SQLException {
        threads.shutdown();
        for (Connection writer : writers) {
            writer.close();
        }
        session.close();
    }
}
