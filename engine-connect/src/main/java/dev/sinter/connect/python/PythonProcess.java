package dev.sinter.connect.python;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.vector.ValueLimits;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One child process, which has one worker at a time. The two sides take turns, so no full pipe can block both.
 *
 * <pre>
 * the server says                            the worker answers
 * S  how to start                            h  ready, with Python's version
 * R  the session is over: fork another       h
 * T  a task                                  f  send the function
 * D  the data asked for (none at the end)    i  send the next input, as an Arrow stream
 * A  abandon the task                        o  some results, as an Arrow stream
 *                                            d  done;  x  failed, with a traceback
 * </pre>
 *
 * A read from a pipe cannot be interrupted, so another thread calls {@link #watch}, which ends the wait by killing.
 */
final class PythonProcess {
    /** What the worker said. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and may be too large to copy.
    record Reply(char letter, byte[] data) {
        String text() {
            return new String(data, StandardCharsets.UTF_8);
        }
    }

    private record Wait(Thread thread, Cancellation cancellation, long since, Duration limit) {}

    static final byte[] NOTHING = {};
    private static final int READ_BYTES = 1 << 16;
    private static final int EXIT_MILLIS = 2000;

    final PythonLaunch launch;
    private final Process process;
    private final DataInputStream in;
    private final DataOutputStream out;
    private volatile @Nullable Wait wait;
    private volatile boolean killed;
    private volatile boolean timedOut;
    private boolean started;
    private boolean greeted;
    private boolean forks;
    private String version = "";

    PythonProcess(PythonLaunch launch) {
        this.launch = launch;
        this.process = launch.start();
        this.in = new DataInputStream(process.getInputStream());
        this.out = new DataOutputStream(process.getOutputStream());
    }

    /** Waits until the worker can take a task, and gives Python's version. */
    String ready(Cancellation cancellation) {
        if (!greeted) {
            Reply hello = guarded(cancellation, Duration.ZERO, () -> {
                if (!started) {
                    out.write(PythonLaunch.program());
                    write('S', launch.options().toString().getBytes(StandardCharsets.UTF_8));
                }
                return read(length -> {});
            });
            if (hello.letter() != 'h') {
                kill();
                throw new SinterException(
                        "39000",
                        "Python functions need pyspark, pandas and pyarrow, but " + launch.describe() + " says: "
                                + hello.text().strip()
                                + ". Name the client's interpreter in the server's environment as"
                                + " PYSPARK_PYTHON");
            }
            version = hello.text().substring(0, hello.text().indexOf(' '));
            forks = hello.text().endsWith("1");
            started = true;
            greeted = true;
        }
        return version;
    }

    /** Says something, and waits for the answer for at most so long; for ever if that is zero. {@code makeRoom} is told the answer's length before it is read. */
    Reply ask(char letter, byte[] data, Cancellation cancellation, Duration limit, IntConsumer makeRoom) {
        return guarded(cancellation, limit, () -> {
            write(letter, data);
            return read(makeRoom);
        });
    }

    /** Has a fresh worker take the place of this one, which is between tasks, and says whether one will. */
    boolean retireWorker() {
        if (!forks || !isAlive()) {
            return false;
        }
        try {
            if (greeted) {
                write('R', NOTHING);
            }
            greeted = false;
            return true;
        } catch (IOException gone) {
            return false;
        }
    }

    boolean isAlive() {
        return !killed && process.isAlive();
    }

    /** Kills the process if somebody waits for it whose query has been stopped, or who has waited too long. */
    void watch() {
        Wait current = wait;
        if (current == null) {
            return;
        }
        try {
            current.cancellation().check();
        } catch (SinterException stopped) {
            kill();
        }
        timedOut |= !current.limit().isZero()
                && Duration.ofNanos(System.nanoTime() - current.since()).compareTo(current.limit()) > 0;
        if (timedOut || current.thread().isInterrupted()) {
            kill();
        }
    }

    /** Ends it with all that it has started. */
    synchronized void kill() {
        if (!killed) {
            List<ProcessHandle> descendants = process.descendants().toList();
            killed = true;
            descendants.forEach(ProcessHandle::destroyForcibly);
            // The supervisor is asked, so that it can still end those of its worker's group that have lost their
            // parent.
            process.toHandle().destroy();
            var unused = process.onExit()
                    .completeOnTimeout(process, EXIT_MILLIS, TimeUnit.MILLISECONDS)
                    .thenAcceptAsync(Process::destroyForcibly);
        }
    }

    private interface Exchange {
        Reply run() throws IOException;
    }

    private Reply guarded(Cancellation cancellation, Duration limit, Exchange exchange) {
        wait = new Wait(Thread.currentThread(), cancellation, System.nanoTime(), limit);
        try {
            return exchange.run();
        } catch (IOException broken) {
            String end = killed ? "was stopped" : end();
            kill();
            cancellation.check();
            throw new SinterException(
                    "39000",
                    timedOut
                            ? "The Python worker was stopped, since it gave no answer for " + limit.toSeconds()
                                    + " seconds, which is the idleTimeoutSeconds"
                            : "The Python worker, of " + launch.describe() + ", " + end,
                    broken);
        } catch (RuntimeException | Error failure) {
            kill();
            throw failure;
        } finally {
            wait = null;
        }
    }

    private String end() {
        try {
            if (process.waitFor(EXIT_MILLIS, TimeUnit.MILLISECONDS)) {
                int status = process.exitValue();
                return "exited unexpectedly (crashed), "
                        + (status > 128 ? "on the signal " + (status - 128) : "with the status " + status)
                        + "; see the server's standard error";
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return "wrote what is no answer to its standard output";
    }

    private void write(char letter, byte[] data) throws IOException {
        out.writeByte(letter);
        out.writeInt(data.length);
        out.write(data);
        out.flush();
    }

    private Reply read(IntConsumer makeRoom) throws IOException {
        char letter = (char) in.readUnsignedByte();
        if ("hfiodx".indexOf(letter) < 0) {
            throw new IOException("not a message");
        }
        int length = in.readInt();
        ValueLimits.checkRow(Integer.toUnsignedLong(length));
        makeRoom.accept(length);
        byte[] data = new byte[length];
        // The JDK reads through a native buffer of the size that is asked for.
        for (int done = 0; done < length; done += READ_BYTES) {
            in.readFully(data, done, Math.min(READ_BYTES, length - done));
        }
        return new Reply(letter, data);
    }
}
