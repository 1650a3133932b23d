package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.csv.QuoteTracker.State;
import java.util.ArrayList;
import java.util.List;

/**
 * One file, cut into ranges of bytes. A record belongs to the range in which it starts. Whether a range starts inside
 * quotes depends on all that comes before, so each worker passes on the state at its range's end before it starts to
 * parse. Thread-safe.
 */
final class CsvFile {
    private static final int BLOCK_BYTES = 256 << 10;

    final CsvText text;
    final DataFile data;
    final CsvLayout layout;
    final CsvDialect dialect;
    final QuoteTracker tracker;
    final int rangeBytes;

    /** Where the records of a plain file end. */
    final long end;

    /** The state at the start of each range, as far as it is known. */
    private final List<State> states = new ArrayList<>(List.of(State.RECORD_START));

    CsvFile(CsvText text, CsvLayout layout, int rangeBytes) {
        this.text = text;
        this.layout = layout;
        this.rangeBytes = rangeBytes;
        data = text.data;
        dialect = layout.dialect();
        tracker = new QuoteTracker(dialect);
        end = Math.min(data.size(), layout.end());
    }

    /** The number of ranges, each of which is a morsel. */
    int ranges() {
        if (layout.width() == 0) {
            return 0;
        }
        return text.isPlain() ? (int) ((Math.max(0, end - layout.start()) + rangeBytes - 1) / rangeBytes) : 1;
    }

    /** Where a range starts. The first starts after the header. */
    long start(int range) {
        return Math.min(end, layout.start() + (long) range * rangeBytes);
    }

    /** The state at a range's start. Earlier ranges that no worker has reported on yet are read for it. */
    synchronized State stateAt(int range, Cancellation cancellation) {
        while (states.size() <= range) {
            int previous = states.size() - 1;
            State state = states.get(previous);
            byte[] block = new byte[Math.min(rangeBytes, BLOCK_BYTES)];
            long from = dialect.quoting().multiLine()
                    ? start(previous)
                    : Math.max(start(previous), start(previous + 1) - 1);
            for (long at = from; at < start(previous + 1); at += block.length) {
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
        stateAt(Math.max(0, ranges() - 1), cancellation);
        return List.copyOf(states);
    }

    /** Takes what {@link #allStates} gave for the same file, so that no range is read just for its quotes. */
    synchronized void adoptStates(List<State> known) {
        states.clear();
        states.addAll(known);
    }

    /** The state at the end of a range whose bytes the caller has read. */
    synchronized State stateAfter(int range, byte[] bytes, int length) {
        if (states.size() == range + 1) {
            states.add(tracker.advance(states.get(range), bytes, 0, length));
        }
        return states.get(range + 1);
    }

    /** A fault with its file, line and column. */
    SinterException located(MalformedField fault, long origin, List<String> names) {
        String name = fault.ordinal < names.size() ? " (`" + names.get(fault.ordinal) + "`)" : "";
        return new SinterException(
                fault.sqlState,
                "Malformed CSV in " + text.place(origin + fault.position) + ", column " + (fault.ordinal + 1) + name
                        + ": " + fault.getMessage());
    }
}
