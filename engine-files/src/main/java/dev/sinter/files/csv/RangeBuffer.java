package dev.sinter.files.csv;

import dev.sinter.context.Cancellation;
import dev.sinter.files.csv.QuoteTracker.State;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One worker's copy of the records that start in a range, the last of them to its end. */
final class RangeBuffer implements AutoCloseable {
    /** The longest record. It bounds what an unclosed quote can make a worker read, in a small heap too. */
    static final int MAX_RECORD_BYTES =
            (int) Math.max(1, Math.min(64, Runtime.getRuntime().maxMemory() >> 23)) << 20;

    /** Room after the records for a closing line break, and for loops that read whole blocks. */
    private static final int SLACK = 128;

    private static final int FIRST_EXTENSION = 16 << 10;

    private static final int STREAM_BYTES = 256 << 10;

    byte[] data = {};

    /** Where the first record starts in {@link #data}. */
    int start;

    /** Where the last record ends, after a line break unless it is unclosed or too long. */
    int end;

    /** The position in the file of the first byte of {@link #data}. */
    long origin;

    /** The byte before the first of {@link #data}, which tells the second half of a CRLF from a blank line. */
    byte before;

    private final MemoryBudget.Reservation memory;
    private final Cancellation cancellation;
    private final CsvFile file;

    /** The rest of a file that can only be read from its start. */
    private @Nullable InputStream stream;

    /** How much of {@link #data} holds bytes of {@link #stream}. */
    private int filled;

    RangeBuffer(CsvFile file, QueryContext context) {
        this.file = file;
        memory = context.memory().reservation("a buffer of CSV records");
        cancellation = context.cancellation();
    }

    /** Loads a range, or the first part of a file that is one range because it is compressed or translated. */
    void open(int range) {
        closeStream();
        before = 0;
        if (file.text.isPlain()) {
            load(range);
            return;
        }
        origin = file.layout.start();
        stream = file.text.open();
        file.text.skip(stream, origin);
        start = 0;
        end = 0;
        filled = 0;
        refill();
    }

    /** Loads the next records of a stream, and says whether there were any. */
    boolean refill() {
        InputStream in = stream;
        if (in == null) {
            return false;
        }
        before = end > 0 ? data[end - 1] : before;
        System.arraycopy(data, end, data, 0, filled - end);
        origin += end;
        filled -= end;
        int step = Math.min(file.rangeBytes, STREAM_BYTES);
        State state = State.RECORD_START;
        for (end = 0; end < step || state != State.RECORD_START; ) {
            if (end == filled) {
                cancellation.check();
                int wanted =
                        (int) Math.min(Math.max(step, Math.min(8 << 20, filled)), file.layout.end() - origin - filled);
                reserve(filled + wanted);
                int count = filled > MAX_RECORD_BYTES + step ? 0 : file.text.read(in, data, filled, wanted);
                if (count == 0) {
                    closeStream();
                    if (state != State.RECORD_START && filled <= MAX_RECORD_BYTES + step) {
                        data[end++] = '\n';
                    }
                    break;
                }
                filled += count;
            }
            int to = Math.max(end + 1, Math.min(step, filled));
            state = file.tracker.advance(state, data, end, to);
            end = to;
        }
        return end > 0;
    }

    @Override
    public void close() {
        closeStream();
        data = new byte[0];
        memory.release();
    }

    private void closeStream() {
        if (stream != null) {
            file.text.close(stream);
            stream = null;
        }
    }

    private void load(int range) {
        origin = file.start(range);
        if (range > 0 && file.dialect.keepsBlankLines()) {
            byte[] previous = new byte[1];
            file.data.read(origin - 1, previous, 0, 1);
            before = previous[0];
        }
        int length = (int) (file.start(range + 1) - origin);
        reserve(length + FIRST_EXTENSION);
        file.data.read(origin, data, 0, length);
        State first = file.stateAt(range, cancellation);
        State last = file.stateAfter(range, data, length);
        start = 0;
        end = length;
        for (State state = first; state != State.RECORD_START && start < length; start++) {
            state = file.tracker.step(state, data[start]);
        }
        if (start < length) {
            completeRecord(last);
        }
    }

    private void completeRecord(State atEnd) {
        int rangeEnd = end;
        int loaded = end;
        State state = atEnd;
        while (state != State.RECORD_START) {
            if (end == loaded) {
                long remaining = file.end - origin - loaded;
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
            memory.resize((long) data.length + length + SLACK);
            data = Arrays.copyOf(data, length + SLACK);
            memory.resize(data.length);
        }
    }
}
