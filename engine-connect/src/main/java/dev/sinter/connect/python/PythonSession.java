package dev.sinter.connect.python;

import dev.sinter.Internals;
import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.function.batch.BatchFunction;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one client session's Python functions share: workers, settings and uploaded files. Thread-safe. */
public final class PythonSession implements AutoCloseable {
    /** What the client has uploaded for its functions. */
    public interface Uploads {
        /** For {@code sys.path}. */
        List<Path> pythonPaths();

        /** The folder of plain files and unpacked archives, if there are any. */
        @Nullable
        Path filesFolder();
    }

    /**
     * The session as one query found it.
     *
     * @param options what each task of the query is told
     * @param patience how long a worker may take to answer; for ever if zero
     */
    record Query(
            PythonLaunch launch,
            String options,
            ZoneId zone,
            Duration patience,
            Map<PythonCode, Integer> numbers,
            Map<PythonCode, Integer> runs) {
        synchronized int numberOf(PythonCode function) {
            numbers.putIfAbsent(function, numbers.size());
            return numbers.getOrDefault(function, 0);
        }

        /** Counts the runs of a function from 0, which it sees as its partition's id. */
        synchronized int nextRun(PythonCode function) {
            return runs.merge(function, 1, Integer::sum) - 1;
        }
    }

    private static final String EXECUTION = "spark.sql.execution.";
    private static final Pattern TIME = Pattern.compile("(\\d{1,12})(ms|s|m|min|h|d)?");

    final PythonProcesses processes;
    private final Session session;
    private final Uploads uploads;
    private final Map<Cancellation, Query> queries = new WeakHashMap<>();
    private final Set<String> registered = ConcurrentHashMap.newKeySet();
    private long started;
    private volatile boolean closed;

    public PythonSession(PythonProcesses processes, Session session, Uploads uploads) {
        this.processes = processes;
        this.session = session;
        this.uploads = uploads;
    }

    /** A function can do whatever the server's user can, which would make any restriction void. */
    public void requireAllowed() {
        if (settings().restrictions().any()) {
            throw new SinterException(
                    "42501",
                    "Python functions cannot run where file_access or lock_settings restricts a session, since they"
                            + " could reach any file");
        }
    }

    /** Lets SQL call a function by its name. */
    public void register(BatchFunction function) {
        Internals.state(session).extensions().register(function.name(), function);
        registered.add(function.name());
    }

    /** For a copy of a session: makes the functions that were copied run in this one's workers, under its settings. */
    public void adoptFunctions(PythonSession original) {
        for (String name : original.registered) {
            if (Internals.state(session).extensions().functions().custom(name) instanceof BatchFunction function
                    && function.code() instanceof PythonCode code) {
                register(function.computedBy(code.in(this), function.result()));
            }
        }
    }

    int batchRows() {
        String rows = setting(EXECUTION + "arrow.maxRecordsPerBatch", "10000");
        if (!rows.matches("-?\\d{1,10}")) {
            throw new SinterException("22023", "'" + rows + "' is not a number of rows, for maxRecordsPerBatch");
        }
        return Long.parseLong(rows) <= 0 ? Integer.MAX_VALUE : (int) Math.min(Long.parseLong(rows), Integer.MAX_VALUE);
    }

    /** A query is known by its cancellation. */
    synchronized Query query(Cancellation cancellation) {
        requireAllowed();
        return queries.computeIfAbsent(cancellation, key -> newQuery());
    }

    private Query newQuery() {
        // Python knows an offset only without a prefix such as GMT.
        ZoneId written = settings().timeZone();
        ZoneId zone = written.getId().matches("[A-Z]+[+-].*") ? written.normalized() : written;
        PythonOptions options = new PythonOptions()
                .add("query", started++)
                .add("zone", zone.getId().equals("Z") ? "UTC" : zone.getId())
                .add("safe", setting(EXECUTION + "pandas.convertToArrowArraySafely", "true"))
                .add("binaryAsBytes", setting(EXECUTION + "pyspark.binaryAsBytes", "true"))
                .add("byName", setting("spark.sql.legacy.execution.pandas.groupedMap.assignColumnsByName", "true"));
        uploads.pythonPaths().forEach(path -> options.add("path", path));
        Path files = uploads.filesFolder();
        if (files != null) {
            options.add("files", files);
        }
        PythonLaunch launch =
                PythonLaunch.of(processes.executable(), session.conf().getAll());
        return new Query(launch, options.toString(), zone, patience(), new HashMap<>(), new HashMap<>());
    }

    private Duration patience() {
        String kills = setting(
                EXECUTION + "pyspark.udf.killOnIdleTimeout", setting("spark.python.worker.killOnIdleTimeout", "false"));
        if (!Boolean.parseBoolean(kills)) {
            return Duration.ZERO;
        }
        String text = setting(
                EXECUTION + "pyspark.udf.idleTimeoutSeconds", setting("spark.python.worker.idleTimeoutSeconds", "0"));
        Matcher time = TIME.matcher(text.toLowerCase(Locale.ROOT));
        if (!time.matches()) {
            throw new SinterException("22023", "'" + text + "' is not a time such as 30s, for idleTimeoutSeconds");
        }
        long count = Long.parseLong(time.group(1));
        return switch (time.group(2) == null ? "s" : time.group(2)) {
            case "ms" -> Duration.ofMillis(count);
            case "s" -> Duration.ofSeconds(count);
            case "h" -> Duration.ofHours(count);
            case "d" -> Duration.ofDays(count);
            default -> Duration.ofMinutes(count);
        };
    }

    private Settings settings() {
        return Internals.state(session).settings();
    }

    private String setting(String key, String otherwise) {
        String value = session.conf().get(key, null);
        return value == null ? otherwise : value.strip();
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        closed = true;
        processes.retire(this);
    }
}
