package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.metrics.QueryListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A session's listeners. Until one is added it holds nothing, and no thread is started. Thread-safe. */
final class Listeners {
    /** How long closing waits for the calls that are due, so that a program that ends next loses none. */
    private static final Duration CLOSING_WAIT = Duration.ofSeconds(2);

    private volatile List<QueryListener> listeners = List.of();
    private volatile @Nullable ListenerThread thread;
    private volatile boolean closed;
    private long queries;

    synchronized long nextId() {
        return ++queries;
    }

    boolean isClosed() {
        return closed;
    }

    synchronized void add(QueryListener listener) {
        if (closed) {
            throw new SinterException("08003", "The session is closed");
        }
        if (thread == null) {
            thread = new ListenerThread();
        }
        if (!listeners.contains(listener)) {
            List<QueryListener> more = new ArrayList<>(listeners);
            more.add(listener);
            listeners = List.copyOf(more);
        }
    }

    synchronized void remove(QueryListener listener) {
        List<QueryListener> fewer = new ArrayList<>(listeners);
        fewer.remove(listener);
        listeners = List.copyOf(fewer);
    }

    /** Those to tell of a query that starts now. A listener's own queries are told to none, or it would never rest. */
    List<QueryListener> current() {
        List<QueryListener> all = listeners;
        return all.isEmpty() || thread().isCurrent() ? List.of() : all;
    }

    /** The thread, which exists once {@link #current()} has given a listener. */
    ListenerThread thread() {
        return Objects.requireNonNull(thread);
    }

    boolean await(Duration timeout) {
        ListenerThread calls = thread;
        return calls == null || calls.await(timeout);
    }

    void close() {
        synchronized (this) {
            closed = true;
            listeners = List.of();
        }
        ListenerThread calls = thread;
        if (calls != null) {
            calls.close(CLOSING_WAIT);
        }
    }
}
