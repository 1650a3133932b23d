package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import java.io.InputStream;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hands a text that can only be read from its start from worker to worker. Each takes its range out of the stream and
 * passes the stream on before it parses, so one inflates while the others parse. Thread-safe.
 */
final class StreamRelay {
    private static final int POLL_MILLIS = 10;

    /** How long a worker waits for an earlier range that nobody has asked for, before it starts a stream of its own. */
    private static final long PATIENCE_NANOS = 300_000_000;

    /**
     * A stream at the start of a range.
     *
     * @param origin where the range starts in the text
     * @param before the byte before that
     * @param ahead the range's first bytes, which have left the stream already
     * @param scout the stream in which long records are measured, which is at {@code scouted}
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Baton(
            InputStream stream,
            long origin,
            byte before,
            byte[] ahead,
            @Nullable InputStream scout,
            long scouted) {}

    private final Map<Integer, Baton> parked = new HashMap<>();

    /** The ranges that a worker is waiting for or taking out. */
    private final BitSet wanted = new BitSet();

    /** The first range that lies beyond the text's end, or beyond a failure. */
    private int beyond = Integer.MAX_VALUE;

    private @Nullable SinterException failure;

    /**
     * Waits for the stream to come to a range. It gives null if the range is {@link #isBeyond beyond} the end, or if the
     * caller must read the text from its start. {@link #leave} must follow, whatever happens.
     */
    synchronized @Nullable Baton take(int range, Cancellation cancellation) {
        wanted.set(range);
        long since = System.nanoTime();
        while (range > 0 && range < beyond && !parked.containsKey(range)) {
            if (wanted.previousSetBit(range - 1) >= 0) {
                since = System.nanoTime();
            } else if (System.nanoTime() - since > PATIENCE_NANOS) {
                break;
            }
            try {
                wait(POLL_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            cancellation.check();
        }
        return parked.remove(range);
    }

    /** Whether the text ends before a range. If it failed before it, so does this. */
    synchronized boolean isBeyond(int range) {
        if (range >= beyond && failure != null) {
            throw failure;
        }
        return range >= beyond;
    }

    synchronized void pass(int nextRange, Baton baton) {
        parked.put(nextRange, baton);
    }

    /** Notes that the text ends, or fails, within a range or before it. */
    synchronized void end(int range, @Nullable SinterException cause) {
        if (range + 1 < beyond) {
            beyond = range + 1;
            failure = cause;
        }
    }

    synchronized void leave(int range) {
        wanted.clear(range);
        notifyAll();
    }
}
