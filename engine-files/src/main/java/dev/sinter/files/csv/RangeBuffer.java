package dev.sinter.files.csv;

import dev.sinter.context.Cancellation;
import dev.sinter.files.csv.QuoteTracker.State;
import java.util.Arrays;

/** One worker's copy of the records that start in a range, the last of them to its end. */
final class RangeBuffer {
    /** The longest record. It bounds what an unclosed quote can make a worker read. */
    static final int MAX_RECORD_BYTES = 64 << 20;

    /** Room after the records for a closing line break, and for loops that read whole blocks. */
    private static final int SLACK = 128;

    private static final int FIRST_EXTENSION = 16 << 10;

    byte[] data = {};

    /** Where the first record starts in {@link #data}. */
    int start;

    /** Where the last record ends, after a line break unless it is unclosed or too long. */
    int end;

    /** The position in the file of the first byte of {@link #data}. */
    long origin;

    void load(CsvFile.Range range, Cancellation cancellation) {
        CsvFile file = range.file();
        origin = file.start(range.index());
        int length = (int) (file.start(range.index() + 1) - origin);
        reserve(length + FIRST_EXTENSION);
        file.data.read(origin, data, 0, length);
        State first = file.stateAt(range.index(), cancellation);
        State last = file.stateAfter(range.index(), data, length);
        start = 0;
        end = length;
        for (State state = first; state != State.RECORD_START && start < length; start++) {
            state = file.tracker.step(state, data[start]);
        }
        if (start < length) {
            completeRecord(file, last);
        }
    }

    private void completeRecord(CsvFile file, State atEnd) {
        int rangeEnd = end;
        int loaded = end;
        State state = atEnd;
        while (state != State.RECORD_START) {
            if (end == loaded) {
                long remaining = file.data.size() - origin - loaded;
                if (remaining == 0) {
                    data[end++] = '\n';
                    return;
                }
                if (loaded - rangeEnd > MAX_RECORD_BYTES) {
                    return;
                }
                int more = (int) Math.min(remaining, Math.min(8 << 20, Math.max(FIRST_EXTENSION, loaded - rangeEnd)));
                reserve(loaded + more);
                file.data.read(origin + loaded, data, loaded, more);
                loaded += more;
            }
            state = file.tracker.step(state, data[end++]);
        }
    }

    private void reserve(int length) {
        if (data.length < length + SLACK) {
            data = Arrays.copyOf(data, length + SLACK);
        }
    }
}
