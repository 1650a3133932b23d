package dev.sinter.fuzz;

import dev.sinter.context.Cancellation;
import dev.sinter.corpus.RowByRowScans;
import dev.sinter.jdbc.Connections;
import dev.sinter.optimizer.Optimizer;
import dev.sinter.printer.SqlPrinter;
import dev.sinter.session.SessionState;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * Runs random queries on random tables in each execution mode, unoptimized and on DuckDB, and compares the answers. A
 * seed stands for the tables and all their queries.
 */
public final class Fuzzer implements AutoCloseable {
    private static final int QUERIES_PER_SEED = 100;
    private static final List<List<String>> MODES = List.of(
            List.of(
                    "codegen = off",
                    "threads = 1",
                    "fold_constants = true",
                    "huge_method_limit = 8000",
                    "spill_threshold = -1",
                    "broadcast_threshold = 1gb"),
            List.of("codegen = strict", "threads = 3"),
            List.of("threads = 1", "fold_constants = false", "huge_method_limit = 1000"),
            List.of("threads = 3", "huge_method_limit = 8000", "broadcast_threshold = -1", "prefer_merge_join = false"),
            List.of("prefer_merge_join = true"),
            List.of("codegen = off"),
            List.of("codegen = on"),
            List.of("prefer_merge_join = false", "spill_threshold = 2kb"),
            List.of("broadcast_threshold = 1gb", "spill_threshold = -1", "prefer_merge_join = true"),
            List.of("codegen = strict", "spill_threshold = 16kb", "broadcast_threshold = -1"),
            List.of("prefer_merge_join = false", "spill_threshold = 1kb"),
            List.of("broadcast_threshold = 1gb", "spill_threshold = 4kb"));

    private final long seed;
    private final List<RandomTable> tables = new ArrayList<>();
    private boolean optimized = true;
    private final SessionState session = new SessionState(
            Map.of("time_zone", "UTC", "query_timeout", "1min"),
            settings -> optimized ? new Optimizer(settings) : RowByRowScans.optimizer(settings));
    private final Connection sinter = Connections.to(session);
    private final Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
    private final Map<String, Integer> outcomes = new TreeMap<>();

    Fuzzer(long seed) throws SQLException {
        this.seed = seed;
        Dice dice = new Dice(seed);
        for (int rows : List.of(dice.below(2), 4, 7, 12, 40, 300, seed % 2 == 0 ? 70_000 + dice.below(70_000) : 2500)) {
            RandomTable table = RandomTable.of("t" + tables.size(), rows, dice);
            tables.add(table);
            execute(sinter, "", table.statements());
            execute(duckDb, "", table.portableStatements());
        }
    }

    /** Takes the seconds to run for, and optionally the first seed. Prints each difference. */
    public static void main(String[] arguments) throws SQLException {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(arguments[0]));
        long seed = arguments.length > 1 ? Long.parseLong(arguments[1]) : System.currentTimeMillis();
        for (; System.nanoTime() < end; seed++) {
            try (Fuzzer fuzzer = new Fuzzer(seed)) {
                for (int i = 0; i < QUERIES_PER_SEED && System.nanoTime() < end; i++) {
                    fuzzer.difference(i).ifPresent(System.out::println);
                }
                System.out.println("Seed " + seed + ": " + fuzzer.outcomes);
            }
        }
    }

    /** How many answers with rows DuckDB has agreed with. */
    int confirmed() {
        return outcomes.getOrDefault("confirmed", 0);
    }

    /** What is wrong with the answers to one of this seed's queries. */
    Optional<String> difference(int number) throws SQLException {
        RandomQuery query = new RandomQuery(seed * QUERIES_PER_SEED + number, tables);
        return compare(query).map(fault -> "Seed " + seed + ", query " + number + ": " + fault + "\n  " + query.sql);
    }

    private Optional<String> compare(RandomQuery query) throws SQLException {
        Answer expected = null;
        for (List<String> mode : MODES) {
            execute(sinter, "SET ", mode);
            Answer answer = Answer.of(sinter, query);
            if (answer.isUnsupported()) {
                return agreed("not supported");
            }
            if (answer.isOverflow()) {
                // Run-time filters spare fused code some rows, so it may fail less than Volcano, but not more.
                if (expected != null && mode.equals(MODES.get(1)) && !query.sql.contains("LIMIT")) {
                    return Optional.of("only " + mode + " fails: " + answer.failure());
                }
            } else if (answer.failure() != null) {
                return Optional.of(mode + " fails: " + describe(answer.failure()));
            } else if (expected == null) {
                expected = answer;
            } else if (!answer.equals(expected)) {
                return Optional.of(mode + " differs " + answer.against(expected));
            }
            // A query without rows says little about the join strategies, so their time goes to the next one.
            if (mode.equals(MODES.get(1)) && expected != null && expected.rows().isEmpty()) {
                break;
            }
        }
        Answer plain = unoptimized(query);
        if (plain.failure() != null && !plain.isOverflow()) {
            return Optional.of("unoptimized fails: " + describe(plain.failure()));
        }
        if (plain.failure() == null && expected != null && !plain.equals(expected)) {
            return Optional.of("unoptimized differs " + plain.against(expected));
        }
        if (plain.failure() == null && expected == null) {
            return Optional.of("only the optimized plan overflows");
        }
        if (expected != null) {
            String text = SqlPrinter.print(session.parseAndRun(query.sql, new Cancellation()));
            Answer printed = Answer.of(sinter, query, text);
            if (printed.failure() != null ? !printed.isOverflow() : !printed.equals(expected)) {
                String fault = printed.failure() != null ? describe(printed.failure()) : printed.against(expected);
                return Optional.of("printed as " + text + " differs " + fault);
            }
        }
        Answer peer = expected != null && query.portable ? Answer.of(duckDb, query) : null;
        if (expected == null || peer == null || peer.failure() != null) {
            return agreed(expected == null ? "overflow" : peer == null ? "not portable" : "refused by DuckDB");
        }
        if (!peer.equals(expected)) {
            return Optional.of("DuckDB differs " + peer.against(expected));
        }
        return agreed(peer.rows().isEmpty() ? "empty" : "confirmed");
    }

    private Answer unoptimized(RandomQuery query) throws SQLException {
        execute(
                sinter,
                "SET ",
                List.of(
                        "codegen = off",
                        "threads = 1",
                        "fold_constants = false",
                        "broadcast_threshold = 1gb",
                        "spill_threshold = -1"));
        optimized = false;
        Answer answer = Answer.of(sinter, query);
        optimized = true;
        return answer;
    }

    private Optional<String> agreed(String outcome) {
        outcomes.merge(outcome, 1, Integer::sum);
        return Optional.empty();
    }

    private static String describe(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause != null
                ? describe(cause)
                : failure + " at "
                        + Arrays.stream(failure.getStackTrace()).limit(8).toList();
    }

    private static void execute(Connection connection, String prefix, List<String> statements) throws SQLException {
        for (String sql : statements) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(prefix + sql);
            }
        }
    }

    @Override
    public void close() throws SQLException {
        try (duckDb) {
            sinter.close();
        }
    }
}
