package dev.sinter.fuzz;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.corpus.Corpus;
import dev.sinter.execution.ResultCursor;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.session.SessionState;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs damaged statements of the SQL corpus, and notes every outcome that is neither an answer nor a clean error. The
 * main method takes the seconds to run for and a seed.
 */
public final class TextFuzzer implements AutoCloseable {
    private static final Map<String, String> SETTINGS = Map.of(
            "file_access", "none",
            "lock_settings", "true",
            "memory_limit", "32MB",
            "query_timeout", "300ms",
            "threads", "1",
            "time_zone", "UTC");
    private static final int HANG_SECONDS = 20;

    private final List<List<String>> scripts = Corpus.scripts();
    private final Random random;
    private final Mutations mutations;
    private final List<String> faults = new ArrayList<>();
    private final Set<String> kinds = new HashSet<>();
    private ExecutorService runner = newRunner();
    private final Map<String, Integer> errors = new TreeMap<>();
    private int tried;
    private int answered;

    TextFuzzer(long seed) throws IOException {
        random = new Random(seed);
        mutations = new Mutations(scripts, random);
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(arguments[0]));
        try (TextFuzzer fuzzer = new TextFuzzer(Long.parseLong(arguments[1]))) {
            while (System.nanoTime() < end) {
                fuzzer.runScript(12);
            }
            fuzzer.faults.forEach(System.out::println);
            System.out.println(fuzzer.tried + " tried, " + fuzzer.answered + " answered, " + fuzzer.faults.size()
                    + " kinds of fault");
            System.out.println("Errors by SQLSTATE: " + fuzzer.errors);
            System.exit(fuzzer.faults.isEmpty() ? 0 : 1);
        }
    }

    /** Goes through one file of the corpus, so that its tables exist, and tries so many variants of each statement. */
    void runScript(int variants) throws InterruptedException {
        List<String> script = scripts.get(random.nextInt(scripts.size()));
        Map<String, String> settings = new HashMap<>(SETTINGS);
        settings.put("codegen", random.nextInt(4) == 0 ? "strict" : "off");
        try (SessionState session = new SessionState(settings)) {
            for (String statement : script) {
                if (statement.stripLeading().matches("(?is)(CREATE|INSERT|DROP|ALTER|CACHE).*")) {
                    attempt(session, statement);
                }
                for (int i = 0; i < variants; i++) {
                    tried++;
                    answered += attempt(session, mutations.of(statement, script)) ? 1 : 0;
                }
            }
        }
    }

    List<String> faults() {
        return faults;
    }

    int answered() {
        return answered;
    }

    private boolean attempt(SessionState session, String sql) throws InterruptedException {
        Thread[] worker = new Thread[1];
        try {
            runner.submit(() -> {
                        worker[0] = Thread.currentThread();
                        run(session, sql);
                    })
                    .get(HANG_SECONDS, TimeUnit.SECONDS);
            return true;
        } catch (TimeoutException e) {
            if (worker[0] != null) {
                e.setStackTrace(worker[0].getStackTrace());
            }
            note(sql, e);
            runner.shutdownNow();
            runner = newRunner();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof SinterException known) {
                errors.merge(known.sqlState(), 1, Integer::sum);
            }
            if (!isClean(e.getCause())) {
                note(sql, e.getCause());
            }
        }
        return false;
    }

    private static void run(SessionState session, String sql) {
        Cancellation cancellation = new Cancellation();
        cancellation.expireAfter(Duration.ofMillis(300));
        LogicalPlan plan = session.parseAndRun(sql, cancellation);
        try (ResultCursor cursor = session.execute(plan, cancellation)) {
            while (cursor.next() != null) {
                cancellation.check();
            }
        }
    }

    /** An error of the JVM that was caught and given a SQLSTATE is a fault too. */
    private static boolean isClean(Throwable failure) {
        return failure instanceof SinterException known
                && !known.sqlState().startsWith("XX")
                && !(rootOf(known) instanceof VirtualMachineError);
    }

    private static Throwable rootOf(Throwable failure) {
        return failure.getCause() == null ? failure : rootOf(failure.getCause());
    }

    private void note(String sql, Throwable failure) {
        Throwable root = rootOf(failure);
        List<String> places = new ArrayList<>();
        for (StackTraceElement frame : root.getStackTrace()) {
            if (places.size() < 4 && frame.getClassName().startsWith("dev.sinter")) {
                places.add(frame.getFileName() + ":" + frame.getLineNumber());
            }
        }
        if (kinds.add(root.getClass() + " " + places)) {
            faults.add(sql + "\n    " + root + "\n    " + places);
        }
    }

    private static ExecutorService newRunner() {
        return Executors.newSingleThreadExecutor(task -> {
            Thread thread = new Thread(task, "text-fuzzer");
            thread.setDaemon(true);
            return thread;
        });
    }

    @Override
    public void close() {
        runner.shutdownNow();
    }
}
