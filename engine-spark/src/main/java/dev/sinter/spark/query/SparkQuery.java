package dev.sinter.spark.query;

import dev.sinter.SinterException;
import dev.sinter.query.QueryContext;
import dev.sinter.session.RemoteQuery;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.jspecify.annotations.Nullable;

/**
 * One query's or write's dealings with Spark: a private Spark session, what is registered in it, and a job group.
 * Everything that touches Spark happens inside {@link #call}, on the query's own thread, so that the caller can give up
 * at any time and its thread keeps its own Spark properties.
 *
 * <pre>{@code
 * try (SparkQuery query = new SparkQuery(sessions, request)) {
 *     long rows = query.call(() -> query.spark().table(query.registerView("files", files)).count());
 * }
 * }</pre>
 */
public final class SparkQuery implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(SparkQuery.class.getName());
    private static final long STACK_BYTES = 256L << 20;
    private static final long POLL_MILLIS = 10;
    private static final long RECANCEL_MILLIS = 100;

    private final PrivateSessions sessions;
    private final RemoteQuery request;
    private final String jobGroup = "sinter-" + UUID.randomUUID();
    private final ThreadPoolExecutor thread;
    private final Deque<Runnable> cleanUps = new ArrayDeque<>();
    private final Map<String, String> labels = new ConcurrentHashMap<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    private @Nullable SparkSession spark;
    private volatile @Nullable Future<?> latest;
    private volatile boolean abandoned;

    public SparkQuery(PrivateSessions sessions, RemoteQuery request) {
        this.sessions = sessions;
        this.request = request;
        thread = new ThreadPoolExecutor(1, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), work -> {
            Thread created = new Thread(null, work, "sinter-spark-query", STACK_BYTES);
            created.setDaemon(true);
            return created;
        });
        thread.allowCoreThreadTimeOut(true);
    }

    /** The plan, the session's tuning keys, and the way to run a plan locally. */
    public RemoteQuery request() {
        return request;
    }

    public QueryContext context() {
        return request.context();
    }

    /** The Spark session that only this query uses, with Sinter's settings. Its settings may be changed. */
    public SparkSession spark() {
        if (spark == null) {
            spark = sessions.borrow(request);
        }
        return spark;
    }

    /** The application's own Spark session, which must be left as it is. */
    public SparkSession application() {
        return sessions.application();
    }

    /** Whether Spark has Delta Lake's extension, and so can read its tables. */
    public boolean hasDelta() {
        return SparkSettings.hasDelta(application());
    }

    /** Which Spark this is, in parentheses. */
    public String place() {
        return "(" + application().sparkContext().master() + ")";
    }

    /** A text with the labels in place of the {@link #newName generated names}. */
    public String readable(String text) {
        return SparkErrors.relabel(text, labels);
    }

    /** A plain identifier that is new in this query. Error messages show {@code label} in its place. */
    public String newName(String label) {
        String name = "sinter_object_" + (labels.size() + 1) + "_";
        labels.put(name, label);
        return name;
    }

    /** Makes rows of {@link #spark()} a temporary view until the query ends, and gives its {@link #newName name}. */
    public String registerView(String label, Dataset<?> rows) {
        String name = newName(label);
        rows.createOrReplaceTempView(name);
        // Unlike the public way to drop a view, this leaves what the application has cached of the same rows.
        onClose(() -> spark().sessionState().catalog().dropTempView(name));
        return name;
    }

    /** Makes a function or an aggregate callable until the query ends, and gives its {@link #newName name}. */
    public String registerFunction(String label, UserDefinedFunction function) {
        String name = newName(label);
        spark().udf().register(name, function);
        dropFunctionOnClose(name);
        return name;
    }

    /** For a temporary function that was registered in another way. */
    public void dropFunctionOnClose(String name) {
        onClose(() -> spark().sessionState().catalog().dropTempFunction(name, true));
    }

    /** Adds what must be undone when the query ends, however it ends. The last one runs first. */
    public void onClose(Runnable cleanUp) {
        cleanUps.push(cleanUp);
    }

    /**
     * Does work whose Spark jobs belong to this query, and turns its failure into a {@link SinterException}. When the
     * query is cancelled, so are its present and future jobs, and this throws at once.
     */
    public <T> T call(Callable<T> work) {
        Future<T> result = submit(work);
        try {
            while (true) {
                context().cancellation().check();
                try {
                    return result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException stillRunning) {
                    // Cancellation is polled.
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }
        } catch (SinterException stopped) {
            abandoned = true;
            cancelJobs();
            throw stopped;
        } catch (ExecutionException e) {
            throw failure(e);
        }
    }

    /**
     * As {@link #call}, for a write. After a cancellation it waits until Spark has undone the write, and a write that
     * was committed meanwhile succeeds.
     */
    public <T> T callToEnd(Callable<T> work) {
        Future<T> result = submit(work);
        SinterException stopped = null;
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    if (stopped == null) {
                        context().cancellation().check();
                    }
                    return result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException stillRunning) {
                    // Cancellation is polled.
                } catch (InterruptedException e) {
                    interrupted = true;
                    context().cancellation().fail(new SinterException("57014", "The query's thread was interrupted"));
                } catch (SinterException e) {
                    stopped = e;
                    cancelJobs();
                }
            }
        } catch (ExecutionException e) {
            throw stopped != null ? stopped : failure(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private <T> Future<T> submit(Callable<T> work) {
        context().cancellation().check();
        SparkErrors.checkRunning(application());
        if (closed.get()) {
            throw new SinterException("57014", "The query was cancelled, since its result was closed");
        }
        Future<T> result = thread.submit(() -> {
            SparkSession.setActiveSession(spark());
            application().sparkContext().setJobGroup(jobGroup, "Sinter query", true);
            context().cancellation().check();
            return work.call();
        });
        latest = result;
        return result;
    }

    private SinterException failure(ExecutionException thrown) {
        // The jobs of other stages may still be running.
        cancelJobs();
        return SparkErrors.from(Objects.requireNonNullElse(thrown.getCause(), thrown), labels);
    }

    /** Spark lets the shuffle jobs of a cancelled group start, so this repeats until the work can submit no more. */
    private void cancelJobs() {
        if (application().sparkContext().isStopped()) {
            return;
        }
        Future<?> work = latest;
        boolean working = work != null && !work.isDone();
        application().sparkContext().cancelJobGroupAndFutureJobs(jobGroup);
        if (working) {
            CompletableFuture.delayedExecutor(RECANCEL_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(this::cancelJobs);
        }
    }

    /** Undoes what the query registered. It waits for that unless the query was cancelled. */
    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        Future<?> work = latest;
        if (work != null && !work.isDone() && !abandoned) {
            // Another thread is waiting for it.
            abandoned = true;
            context().cancellation().cancel();
            cancelJobs();
        }
        CompletableFuture<Void> done = CompletableFuture.runAsync(this::cleanUp, thread);
        thread.shutdown();
        if (!abandoned) {
            done.join();
        }
    }

    private void cleanUp() {
        boolean clean = true;
        while (!cleanUps.isEmpty()) {
            try {
                cleanUps.pop().run();
            } catch (RuntimeException e) {
                clean = false;
                LOG.log(System.Logger.Level.DEBUG, "Could not clean up after a query", e);
            }
        }
        if (spark != null && clean && !abandoned) {
            sessions.giveBack(spark);
        }
    }
}
