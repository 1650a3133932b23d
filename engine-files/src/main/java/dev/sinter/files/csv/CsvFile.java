package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.csv.QuoteTracker.State;
import dev.sinter.query.QueryContext;
import dev.sinter.serde.csv.SwarSearch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file, cut into ranges of bytes. A record belongs to the range in which it starts. Whether a range starts inside
 * quotes depends on all that comes before, so each worker passes on the state at its range's end before it starts to
 * parse. A text that is compressed or translated is one range, or is cut as it passes through a {@link StreamRelay}.
 * Thread-safe.
 */
final class CsvFile {
    private static final int BLOCK_BYTES = 256 << 10;
    private static final int POLL_MILLIS = 10;

    /** A stream gets ranges for so many times its expected text. Those beyond its end are empty, and the last takes the rest. */
    private static final int STREAM_MARGIN = 3;

    final CsvText text;
    final DataFile data;
    final CsvLayout layout;
    final CsvDialect dialect;
    final QuoteTracker tracker;
    final int rangeBytes;

    /** Whether every line is taken for a record, even if quotes might hold line breaks. */
    final boolean byLines;

    /** For a stream of several ranges. */
    final @Nullable StreamRelay relay;

    /** Where the records of a plain file end. */
    final long end;

    /** The state at the start of each range, as far as it is known. */
    private final List<State> states = new ArrayList<>(List.of(State.RECORD_START));

    /** The ranges whose states at their ends a worker is about to pass on. */
    private final BitSet loading = new BitSet();

    CsvFile(CsvText text, CsvLayout layout, int rangeBytes) {
        this(text, layout, rangeBytes, false, false);
    }

    /** {@code relayed} says whether a long stream is cut into ranges too. */
    CsvFile(CsvText text, CsvLayout layout, int rangeBytes, boolean byLines, boolean relayed) {
        this.byLines = byLines;
        relay = relayed && !text.isPlain() && text.estimatedSize() > rangeBytes ? new StreamRelay() : null;
        this.text = text;
        this.layout = layout;
        this.rangeBytes = rangeBytes;
        data = text.data;
        dialect = layout.dialect();
        tracker = new QuoteTracker(dialect, dialect.quoting().multiLine() && !byLines);
        end = Math.min(data.size(), layout.end());
    }

    /** Whether a query has the threads to share a stream, and the memory for their ranges beside the longest record. */
    static boolean relays(int rangeBytes, QueryContext context) {
        int threads = context.workers().threads();
        return threads > 1 && context.memory().limit() >= 3L * RangeBuffer.MAX_RECORD_BYTES + 2L * threads * rangeBytes;
    }

    /** The same ranges, for another scan. */
    CsvFile forAnotherPass() {
        return relay == null ? this : new CsvFile(text, layout, rangeBytes, byLines, true);
    }

    /** The number of ranges, each of which is a morsel. */
    int ranges() {
        if (layout.width() == 0) {
            return 0;
        }
        if (relay != null) {
            return (int) Math.min(1 << 24, STREAM_MARGIN * text.estimatedSize() / rangeBytes);
        }
        return text.isPlain() ? (int) ((Math.max(0, end - layout.start()) + rangeBytes - 1) / rangeBytes) : 1;
    }

    /** Where a range starts. The first starts after the header. */
    long start(int range) {
        return Math.min(end, layout.start() + (long) range * rangeBytes);
    }

    /** The state at a range's start. Earlier ranges that no worker has come to yet are read for it. */
    private synchronized State stateAt(int range, Cancellation cancellation) {
        while (states.size() <= range) {
            int previous = states.size() - 1;
            if (loading.get(previous)) {
                try {
                    wait(POLL_MILLIS);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
                cancellation.check();
                continue;
            }
            State state = states.get(previous);
            byte[] block = new byte[Math.min(rangeBytes, BLOCK_BYTES)];
            for (long at = start(previous); at < start(previous + 1); at += block.length) {
                cancellation.check();
                int length = (int) Math.min(block.length, start(previous + 1) - at);
                data.read(at, block, 0, length);
                state = tracker.advance(state, block, 0, length);
            }
            states.add(state);
        }
        return states.get(range);
    }

    /** The state at the start of every range. */
    synchronized List<State> allStates(Cancellation cancellation) {
        stateAt(tracker.multiLine ? Math.max(0, ranges() - 1) : 0, cancellation);
        return List.copyOf(states);
    }

    /** Takes what {@link #allStates} gave for the same file, so that no range is read just for its quotes. */
    synchronized void adoptStates(List<State> known) {
        states.clear();
        states.addAll(known);
    }

    /** The states at a range's start and end. */
    record Edges(State first, State last) {}

    /** Reads a range of a plain file into the start of an array. */
    Edges read(int range, byte[] into, int length, Cancellation cancellation) {
        if (!tracker.multiLine) {
            State first = State.RECORD_START;
            if (range > 0) {
                data.read(start(range) - 1, into, 0, 1);
                first = tracker.advance(first, into, 0, 1);
            }
            data.read(start(range), into, 0, length);
            return new Edges(first, tracker.advance(first, into, 0, length));
        }
        Edges known = claim(range);
        State last = null;
        try {
            data.read(start(range), into, 0, length);
            if (known != null) {
                return known;
            }
            // The first line break mostly ends a record. So the rest is followed before it is this range's turn.
            int line = Math.min(length, SwarSearch.find(into, 0, length, '\n', '\r') + 1);
            State likely = tracker.advance(State.RECORD_START, into, line, length);
            State first = stateAt(range, cancellation);
            State afterLine = tracker.advance(first, into, 0, line);
            last = afterLine == State.RECORD_START ? likely : tracker.advance(afterLine, into, line, length);
            return new Edges(first, last);
        } finally {
            passOn(range, last);
        }
    }

    /** Gives a range's edges if they are known, and otherwise notes that they soon will be. */
    private synchronized @Nullable Edges claim(int range) {
        loading.set(range);
        return states.size() > range + 1 ? new Edges(states.get(range), states.get(range + 1)) : null;
    }

    private synchronized void passOn(int range, @Nullable State last) {
        if (last != null && states.size() == range + 1) {
            states.add(last);
        }
        loading.clear(range);
        notifyAll();
    }

    /** A fault with its file, line and column. */
    SinterException located(MalformedField fault, long origin, List<String> names) {
        String name = fault.ordinal < names.size() ? " (`" + names.get(fault.ordinal) + "`)" : "";
        return new SinterException(
                        fault.sqlState,
                        "Malformed CSV in " + text.place(origin + fault.position) + ", column " + (fault.ordinal + 1)
                                + name + ": " + fault.getMessage())
                .named("FAILED_READ_FILE.NO_HINT");
    }
}
