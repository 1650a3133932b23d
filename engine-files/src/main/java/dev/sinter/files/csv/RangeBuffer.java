package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.csv.QuoteTracker.State;
import dev.sinter.memory.HeapSizes;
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

    /** Where in {@link #data} a record will end, and whether the file ends there without closing it. */
    private record Extent(int end, boolean endsFile) {}

    byte[] data = {};

    /** Where the first record starts in {@link #data}. */
    int start;

    /** Where the last record ends, after a line break unless it is unclosed or too long. */
    int end;

    /** Whether the last record is too long, so that only its start was loaded. */
    boolean cut;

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

    /** The same text again, in which long records are measured. It only moves forward, and is at {@link #scouted}. */
    private @Nullable InputStream scout;

    private long scouted;

    RangeBuffer(CsvFile file, QueryContext context) {
        this.file = file;
        memory = context.memory().reservation("a buffer of CSV records");
        cancellation = context.cancellation();
    }

    /** Loads a range, or the first part of one that is all the rest of a stream. */
    void open(int range) {
        closeStream();
        before = 0;
        cut = false;
        if (file.text.isPlain()) {
            load(range);
            return;
        }
        start = 0;
        end = 0;
        filled = 0;
        if (file.relay == null) {
            openStream();
            refill();
        } else {
            takeTurn(range, file.relay);
        }
    }

    private void openStream() {
        origin = file.layout.start();
        stream = file.text.open();
        file.text.skip(stream, origin);
    }

    /** Takes a range out of a stream that the workers share. The last range keeps the stream, for {@link #refill}. */
    private void takeTurn(int range, StreamRelay relay) {
        if (relay.isBeyond(range)) {
            return;
        }
        reserve(file.rangeBytes + FIRST_EXTENSION);
        try {
            StreamRelay.Baton baton = relay.take(range, cancellation);
            if (baton == null && relay.isBeyond(range)) {
                return;
            }
            if (baton != null) {
                resume(baton);
            } else {
                openStream();
                for (int i = 0; i < range && refill(); i++) {
                    cancellation.check();
                }
            }
            if (!refill()) {
                end = 0;
            }
            if (stream == null) {
                relay.end(range, null);
            } else if (range < file.ranges() - 1) {
                byte[] ahead = Arrays.copyOfRange(data, end, filled);
                relay.pass(
                        range + 1, new StreamRelay.Baton(stream, origin + end, data[end - 1], ahead, scout, scouted));
                stream = null;
                scout = null;
                scouted = 0;
            }
        } catch (SinterException e) {
            relay.end(range, e);
            throw e;
        } finally {
            relay.leave(range);
        }
    }

    private void resume(StreamRelay.Baton baton) {
        stream = baton.stream();
        scout = baton.scout();
        scouted = baton.scouted();
        origin = baton.origin();
        before = baton.before();
        filled = baton.ahead().length;
        System.arraycopy(baton.ahead(), 0, data, 0, filled);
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
        int step = file.relay != null ? file.rangeBytes : Math.min(file.rangeBytes, STREAM_BYTES);
        if (filled < step + FIRST_EXTENSION) {
            reserve(step + FIRST_EXTENSION);
            filled += read(in, origin + filled, data, filled, step + FIRST_EXTENSION - filled);
        }
        end = Math.min(step, filled);
        State state = follow(file.tracker.advance(State.RECORD_START, data, 0, end), filled);
        if (state != State.RECORD_START && filled < step + FIRST_EXTENSION) {
            data[end++] = '\n';
            closeStream();
        } else if (state != State.RECORD_START) {
            Extent record = measure(state, step);
            reserve(record.end);
            filled += read(in, origin + filled, data, filled, record.end - filled);
            finish(record);
        }
        if (end == 0) {
            closeStream();
        }
        return end > 0;
    }

    @Override
    public void close() {
        closeStream();
        drop();
    }

    private void closeStream() {
        if (stream != null) {
            file.text.close(stream);
            stream = null;
        }
        if (scout != null) {
            file.text.close(scout);
            scout = null;
            scouted = 0;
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
        CsvFile.Edges edges = file.read(range, data, length, cancellation);
        start = 0;
        end = length;
        for (State state = edges.first(); state != State.RECORD_START && start < length; start++) {
            state = file.tracker.step(state, data[start]);
        }
        if (start < length) {
            completeRecord(edges.last());
        }
    }

    private void completeRecord(State atEnd) {
        int rangeEnd = end;
        State state = follow(atEnd, rangeEnd + read(null, origin + rangeEnd, data, rangeEnd, FIRST_EXTENSION));
        if (state == State.RECORD_START) {
            return;
        }
        Extent record = measure(state, rangeEnd);
        if (data.length < record.end + SLACK) {
            // Workers that waited with their ranges in hand could hold each other up.
            drop();
            reserve(record.end);
            end = 0;
        }
        read(null, origin + end, data, end, record.end - end);
        finish(record);
    }

    /** Moves {@link #end} on to the end of its record, or to the limit. */
    private State follow(State initial, int limit) {
        State state = initial;
        while (state != State.RECORD_START && end < limit) {
            state = file.tracker.step(state, data[end++]);
        }
        return state;
    }

    /**
     * Looks for the end of a record that goes on after {@link #end}, and keeps nothing of what it reads. So a long record
     * asks for its memory once, and an unclosed quote for none.
     */
    private Extent measure(State atEnd, int rangeEnd) {
        if (!file.text.isPlain()) {
            scout = scout == null ? file.text.open() : scout;
            file.text.skip(scout, origin + end - scouted);
        }
        byte[] block = new byte[FIRST_EXTENSION];
        State state = atEnd;
        int length = end;
        for (int count = block.length; count == block.length && state != State.RECORD_START; ) {
            cancellation.check();
            if (length - rangeEnd > MAX_RECORD_BYTES) {
                cut = true;
                return new Extent(end, false);
            }
            count = read(scout, origin + length, block, 0, block.length);
            scouted = origin + length + count;
            for (int i = 0; i < count && state != State.RECORD_START; i++, length++) {
                state = file.tracker.step(state, block[i]);
            }
        }
        return new Extent(length, state != State.RECORD_START);
    }

    private void finish(Extent record) {
        end = record.end;
        if (record.endsFile) {
            data[end++] = '\n';
        }
        if (record.endsFile || cut) {
            closeStream();
        }
    }

    /** Reads up to the table's end, from a stream that is at the position or else from a plain file. */
    private int read(@Nullable InputStream in, long position, byte[] into, int offset, int wanted) {
        int count = (int) Math.min(wanted, (in == null ? file.end : file.layout.end()) - position);
        if (in != null) {
            return file.text.read(in, into, offset, count);
        }
        file.data.read(position, into, offset, count);
        return count;
    }

    private void drop() {
        data = new byte[0];
        memory.release();
    }

    private void reserve(int length) {
        if (data.length < length + SLACK) {
            // G1 needs free regions in one run for a large array, and does not move others to make one.
            long taken =
                    HeapSizes.ofArray(length + SLACK) * (length > 2L * Math.max(file.rangeBytes, STREAM_BYTES) ? 2 : 1);
            memory.resize(data.length + taken);
            data = Arrays.copyOf(data, length + SLACK);
            memory.resize(taken);
        }
    }
}
