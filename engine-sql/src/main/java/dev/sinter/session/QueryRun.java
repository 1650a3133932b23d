package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.command.Provenance;
import dev.sinter.execution.meter.QueryMeter;
import dev.sinter.metrics.QueryListener;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.metrics.QueryMetrics.Outcome;
import dev.sinter.metrics.QueryMetrics.Phase;
import dev.sinter.metrics.QueryProgress;
import dev.sinter.optimizer.StepRecorder;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A statement that somebody watches: its clock, its counts and the calls of its listeners. It ends once. Thread-safe. */
final class QueryRun {
    private final Provenance provenance;
    private final Listeners session;
    private final StatementMeters meters = new StatementMeters();
    private final @Nullable StepRecorder steps;
    private final long created = System.nanoTime();
    private final Map<Phase, Duration> times = new EnumMap<>(Phase.class);
    private List<QueryListener> listeners;

    /** What the clock counts now. It stands still while the query waits for its reader. */
    private @Nullable Phase phase;

    private long since;
    private long id;
    private long rows;
    private double fraction;
    private boolean worked;
    private boolean ended;
    private @Nullable Future<?> ticks;

    /** With {@code profiled}, the optimizer's steps are recorded. */
    QueryRun(Provenance provenance, Listeners session, List<QueryListener> listeners, boolean profiled) {
        this.provenance = provenance;
        this.session = session;
        this.listeners = listeners;
        this.steps = profiled ? new StepRecorder() : null;
        times.put(Phase.PARSING, Duration.ofNanos(provenance.parsingNanos()));
        times.put(Phase.ANALYSIS, Duration.ofNanos(provenance.analysisNanos()));
    }

    StatementMeters meters() {
        return meters;
    }

    @Nullable
    StepRecorder steps() {
        return steps;
    }

    /** Turns the clock to a phase, or with null stops it, and gives the phase that it was in. */
    synchronized @Nullable Phase enter(@Nullable Phase next) {
        long now = System.nanoTime();
        Phase previous = phase;
        if (previous != null) {
            times.put(previous, times.getOrDefault(previous, Duration.ZERO).plusNanos(now - since));
        }
        phase = next;
        since = now;
        worked = true;
        return previous;
    }

    synchronized void addRows(long more) {
        rows += more;
    }

    synchronized long rows() {
        return rows;
    }

    synchronized boolean hasStarted() {
        return id != 0;
    }

    /** Numbers the query and tells the listeners, the first time. */
    synchronized void start() {
        if (id != 0) {
            return;
        }
        id = session.nextId();
        if (listeners.isEmpty() || !session.thread().admit()) {
            listeners = List.of();
            return;
        }
        QueryProgress start = new QueryProgress(id, provenance.text(), 0, Duration.ZERO);
        session.thread().post(listeners, listener -> listener.onStart(start));
        ticks = session.thread().repeat(this::tick);
    }

    void fail(SinterException failure) {
        end(failure.sqlState().equals("57014") ? Outcome.CANCELLED : Outcome.FAILED, failure);
    }

    /** Ends the query and gives its metrics, or gives null if it has ended already. */
    synchronized @Nullable QueryMetrics end(Outcome outcome, @Nullable SinterException failure) {
        if (ended) {
            return null;
        }
        start();
        enter(null);
        ended = true;
        Future<?> repeated = ticks;
        try {
            if (repeated != null) {
                repeated.cancel(false);
            }
            QueryMetrics metrics = metrics(outcome, failure);
            if (repeated != null) {
                session.thread().post(listeners, listener -> listener.onEnd(metrics));
            }
            return metrics;
        } finally {
            if (repeated != null) {
                session.thread().dismiss();
            }
        }
    }

    private void tick() {
        QueryProgress progress;
        List<QueryListener> told;
        synchronized (this) {
            if (phase == null && session.isClosed()) {
                // Nobody need ever come back to a result that was left open.
                fail(SessionState.closedSession());
            }
            if (ended || (phase == null && !worked)) {
                return;
            }
            worked = false;
            fraction = Math.max(fraction, Math.min(1, meters.progress()));
            progress =
                    new QueryProgress(id, provenance.text(), fraction, Duration.ofNanos(System.nanoTime() - created));
            told = listeners;
        }
        ListenerThread.deliver(told, listener -> listener.onProgress(progress));
    }

    private QueryMetrics metrics(Outcome outcome, @Nullable SinterException failure) {
        Map<Phase, Duration> phases = new EnumMap<>(times);
        QueryMeter.Snapshot plans = meters.snapshot();
        // The engine plans and compiles as it goes, so both were on the clock of execution.
        long inEngine = times.getOrDefault(Phase.EXECUTION, Duration.ZERO).toNanos();
        long planning = Math.min(inEngine, plans.planningTime().toNanos());
        long codegen = Math.min(inEngine - planning, plans.codegenTime().toNanos());
        phases.put(Phase.PLANNING, Duration.ofNanos(planning));
        phases.put(Phase.CODE_GENERATION, Duration.ofNanos(codegen));
        phases.put(Phase.EXECUTION, Duration.ofNanos(inEngine - planning - codegen));
        return new QueryMetrics(
                id,
                provenance.text(),
                outcome,
                failure,
                phases,
                rows,
                plans.peakMemory(),
                plans.root(),
                plans.subqueries(),
                plans.stages(),
                steps == null ? List.of() : steps.steps());
    }
}
