package dev.sinter.connect.python;

import dev.sinter.SinterException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A server's Python processes. Thread-safe.
 *
 * <p>Nobody waits for a process, since a query may hold some while it asks for another; past a limit, the query fails. An
 * idle worker stays its session's. When that ends, its process forks a clean worker, which any session may take.
 */
public final class PythonProcesses implements AutoCloseable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int MOST = Math.max(128, 16 * CORES);
    private static final int MOST_IDLE = Math.max(8, 2 * CORES);
    private static final Duration IDLE_TIME = Duration.ofMinutes(1);
    private static final int WATCH_MILLIS = 50;

    /** {@code owner} is null if the worker has run nothing. */
    private record Idle(PythonProcess process, @Nullable PythonSession owner, long since) {}

    private final @Nullable String executable;
    private final Set<PythonProcess> all = new HashSet<>();

    /** From the one that has been idle for longest. */
    private final List<Idle> idle = new ArrayList<>();

    private boolean watching;
    private boolean closed;

    /** With no {@code executable}, the client's settings or the server's environment name the interpreter. */
    public PythonProcesses(@Nullable String executable) {
        this.executable = executable;
    }

    @Nullable
    String executable() {
        return executable;
    }

    /** The session's own worker if one is idle; else one that is clean, or can be made so; else a new process. */
    synchronized PythonProcess take(PythonSession session, PythonLaunch launch) {
        if (closed) {
            throw new SinterException("57014", "The server is stopping");
        }
        Idle best = null;
        for (Idle each : idle) {
            if (each.process().isAlive()
                    && each.process().launch.equals(launch)
                    && (session.equals(each.owner())
                            || (each.owner() == null && (best == null || best.owner() == null)))) {
                best = each;
            }
        }
        if (best != null) {
            idle.remove(best);
            return best.process();
        }
        for (Idle each : List.copyOf(idle)) {
            if (each.process().launch.equals(launch) && each.process().retireWorker()) {
                idle.remove(each);
                return each.process();
            }
        }
        if (all.size() >= MOST) {
            throw new SinterException(
                    "53000", "The running queries need more than " + MOST + " Python processes at once");
        }
        PythonProcess process = new PythonProcess(launch);
        all.add(process);
        if (!watching) {
            watching = true;
            Thread watcher = new Thread(this::watch, "sinter-python-watch");
            watcher.setDaemon(true);
            watcher.start();
        }
        return process;
    }

    /** Takes back a process that is between tasks, or dead. */
    synchronized void giveBack(PythonSession session, PythonProcess process) {
        if (closed || !process.isAlive() || (session.isClosed() && !process.retireWorker())) {
            end(process);
            return;
        }
        idle.add(new Idle(process, session.isClosed() ? null : session, System.nanoTime()));
        if (idle.size() > MOST_IDLE) {
            end(idle.remove(0).process());
        }
    }

    /** Ends the idle workers of a session that is closed. */
    synchronized void retire(PythonSession session) {
        for (Idle each : List.copyOf(idle)) {
            if (session.equals(each.owner()) && idle.remove(each)) {
                giveBack(session, each.process());
            }
        }
    }

    private void end(PythonProcess process) {
        process.kill();
        all.remove(process);
    }

    private synchronized void watch() {
        try {
            while (!all.isEmpty()) {
                wait(WATCH_MILLIS);
                watchAll();
                while (!idle.isEmpty() && System.nanoTime() - idle.get(0).since() > IDLE_TIME.toNanos()) {
                    end(idle.remove(0).process());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            watching = false;
        }
    }

    private void watchAll() {
        try {
            all.forEach(PythonProcess::watch);
        } catch (OutOfMemoryError e) {
            // Only this thread can end the wait for a worker that hangs, so it tries again.
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        idle.clear();
        List.copyOf(all).forEach(this::end);
    }
}
