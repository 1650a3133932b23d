package dev.sinter.files.access;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Forces a write's files to the device while its workers go on, so that little is left to wait for when they are closed.
 * Its thread only waits for the disk, and a small write never starts it. Thread-safe.
 */
public final class EarlyForce implements Runnable, AutoCloseable {
    private static final long STEP_BYTES = 8 << 20;

    private final Set<DiskFile> due = new LinkedHashSet<>();
    private long bytes;
    private @Nullable Thread thread;
    private boolean closed;

    /** Notes that a file has got so many more bytes. */
    public synchronized void written(DiskFile file, long count) {
        if (closed || !file.isLocal()) {
            return;
        }
        due.add(file);
        bytes += count;
        if (bytes >= STEP_BYTES) {
            if (thread == null) {
                Thread started = new Thread(this, "sinter-force");
                started.setDaemon(true);
                started.start();
                thread = started;
            }
            notifyAll();
        }
    }

    @Override
    public void run() {
        for (List<DiskFile> files = awaitFiles(); !files.isEmpty(); files = awaitFiles()) {
            for (int i = 0; i < files.size() && !isClosed(); i++) {
                files.get(i).forceAhead();
            }
        }
    }

    private synchronized boolean isClosed() {
        return closed;
    }

    private synchronized List<DiskFile> awaitFiles() {
        try {
            while (!closed && bytes < STEP_BYTES) {
                wait();
            }
        } catch (InterruptedException e) {
            closed = true;
        }
        List<DiskFile> files = closed ? List.of() : List.copyOf(due);
        due.clear();
        bytes = 0;
        return files;
    }

    /** Waits for the force that is under way, and starts no other. */
    @Override
    public void close() {
        Thread running;
        synchronized (this) {
            closed = true;
            running = thread;
            notifyAll();
        }
        try {
            if (running != null) {
                running.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
