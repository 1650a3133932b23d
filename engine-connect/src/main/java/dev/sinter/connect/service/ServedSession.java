package dev.sinter.connect.service;

import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.context.Cancellation;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A client's session as the server keeps it: what runs in it, and whether its client is still there. Thread-safe. */
final class ServedSession {
    private final UUID id;
    private final String serverId = UUID.randomUUID().toString();
    private final ClientSession client;
    private final Limits limits;
    private final Semaphore serverSlots;
    private final Operations operations = new Operations();
    private final Set<Cancellation> running = new HashSet<>();
    private final Set<Cancellation> analyses = new HashSet<>();
    private final Set<Connection> connections = new HashSet<>();
    private final long created = System.nanoTime();
    private long lastUse = created;

    /** The one of its connections that closed last. */
    private @Nullable Connection last;

    private int calls;
    private @Nullable String closedSince;

    ServedSession(UUID id, ClientSession client, Limits limits, Semaphore serverSlots) {
        this.id = id;
        this.client = client;
        this.limits = limits;
        this.serverSlots = serverSlots;
    }

    /** Differs between sessions to which a client has given the same id, so that it notices when its own is gone. */
    String serverId() {
        return serverId;
    }

    ClientSession client() {
        return client;
    }

    Operations operations() {
        return operations;
    }

    /** Begins a call, until whose {@link #leave} the session is not idle. */
    synchronized void enter(Connection connection) {
        calls++;
        connections.add(connection);
    }

    synchronized void leave() {
        calls--;
        lastUse = System.nanoTime();
    }

    /** Adds an operation and gives null, or gives the one whose request this one repeats. */
    synchronized @Nullable ServedOperation add(ServedOperation operation) {
        checkOpen();
        return operations.add(operation);
    }

    /** Does work that may take long, if the limits leave room for it. */
    <T> T run(Cancellation cancellation, Supplier<T> work) {
        synchronized (this) {
            checkOpen();
            if (running.size() >= limits.runningPerSession()) {
                throw tooMany("A session", limits.runningPerSession());
            }
            if (!serverSlots.tryAcquire()) {
                throw tooMany("The server", limits.running());
            }
            running.add(cancellation);
        }
        try {
            cancellation.check();
            return client.state().within(cancellation, work);
        } finally {
            serverSlots.release();
            synchronized (this) {
                running.remove(cancellation);
                analyses.remove(cancellation);
            }
        }
    }

    /** As {@link #run}, for work that is no operation, and that only {@link #interruptAnalyses} can name. */
    <T> T analyze(Cancellation cancellation, Supplier<T> work) {
        return run(cancellation, () -> {
            synchronized (this) {
                analyses.add(cancellation);
            }
            return work.get();
        });
    }

    synchronized void interruptAnalyses() {
        analyses.forEach(analysis -> analysis.fail(Handles.cancelled("it was interrupted")));
    }

    private static SinterException tooMany(String who, int most) {
        return new SinterException(
                "53000",
                who + " runs at most " + most + " operations at a time. A result that is not read to its end counts");
    }

    private void checkOpen() {
        if (closedSince != null) {
            throw closed(id, closedSince);
        }
    }

    static SinterException closed(UUID id, String why) {
        return Handles.invalid(
                "SESSION_CLOSED", id, "The session was closed, since " + why + ". Stop it, and start a new one");
    }

    /** Why it is time to close the session, or null. */
    synchronized @Nullable String expiry() {
        boolean connected = isConnected();
        if (calls > 0) {
            return null;
        }
        if (!connected && last != null && last.isLost() && Limits.hasPassed(limits.vanished(), last.closedAt())) {
            return "its client's connection had closed";
        }
        return Limits.hasPassed(limits.idle(), lastUse) ? "it had been idle for too long" : null;
    }

    private boolean isConnected() {
        connections.removeIf(connection -> {
            boolean closed = connection.isClosed();
            if (closed && (last == null || connection.closedAt() - last.closedAt() > 0)) {
                last = connection;
            }
            return closed;
        });
        return !connections.isEmpty();
    }

    /**
     * How readily it makes room for a new session, or zero if it is at work. It is the time for which it has been idle over
     * that for which it was in use, so the sessions that a test suite leaves behind go before a notebook's.
     * But the client with the most sessions loses one first, so that it displaces its own.
     */
    synchronized double dispensability(Map<Connection, Integer> sessionCounts) {
        if (calls > 0) {
            return 0;
        }
        double ratio = (System.nanoTime() - lastUse + 1.0)
                / (lastUse - created + Duration.ofSeconds(1).toNanos());
        int siblings = 1;
        for (Connection connection : connections) {
            siblings = Math.max(siblings, sessionCounts.getOrDefault(connection, 1));
        }
        return isConnected() ? siblings + ratio / (1 + ratio) : Integer.MAX_VALUE + ratio;
    }

    /** Counts it among the sessions of each of its connections. */
    synchronized void countIn(Map<Connection, Integer> sessionCounts) {
        connections.forEach(connection -> sessionCounts.merge(connection, 1, Integer::sum));
    }

    /** Stops all that runs in it, rolls its transaction back, and frees what it holds. */
    void close(String why) {
        synchronized (this) {
            closedSince = why;
        }
        operations.dropAll("its session was closed");
        try {
            client.close();
        } catch (RuntimeException e) {
            // Whoever closes it is often at other work, such as closing the rest or starting a stranger's.
            System.getLogger("dev.sinter.connect").log(System.Logger.Level.WARNING, "Closing a session failed", e);
        }
    }
}
