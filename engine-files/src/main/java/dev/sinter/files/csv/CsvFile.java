package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.csv.QuoteTracker.State;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One file, cut into ranges of bytes. A record belongs to the range in which it starts. Whether a range starts inside
 * quotes depends on all that comes before, so each worker passes on the state at its range's end before it starts to
 * parse. Thread-safe.
 */
final class CsvFile {
    /** One morsel. */
    record Range(CsvFile file, int index) {}

    private static final int BLOCK_BYTES = 64 << 10;
    private static final Pattern COMPRESSED = Pattern.compile("(?i).*\\.(gz|bz2|zst|zstd|lz4|snappy|deflate|xz|zip)");

    final DataFile data;
    final QuoteTracker tracker;

    private final CsvDialect dialect;
    private final int rangeBytes;

    /** The state at the start of each range, as far as it is known. */
    private final List<State> states = new ArrayList<>(List.of(State.RECORD_START));

    private long firstRecord = -1;

    CsvFile(DataFile data, CsvDialect dialect, int rangeBytes) {
        if (COMPRESSED.matcher(data.path().toString()).matches()) {
            throw SinterException.unsupported("compressed CSV files, such as " + data.path());
        }
        this.data = data;
        this.dialect = dialect;
        this.rangeBytes = rangeBytes;
        tracker = new QuoteTracker(dialect);
    }

    List<Range> ranges() {
        List<Range> ranges = new ArrayList<>();
        for (long start = 0; start < data.size(); start += rangeBytes) {
            ranges.add(new Range(this, ranges.size()));
        }
        return ranges;
    }

    /** Where a range starts. The first starts with the first record, so that no other range can hold the header. */
    synchronized long start(int range) {
        if (firstRecord < 0) {
            firstRecord = findFirstRecord();
        }
        return Math.min(data.size(), firstRecord + (long) range * rangeBytes);
    }

    /** The state at a range's start. Earlier ranges that no worker has reported on yet are read for it. */
    synchronized State stateAt(int range, Cancellation cancellation) {
        while (states.size() <= range) {
            int previous = states.size() - 1;
            State state = states.get(previous);
            byte[] block = new byte[Math.min(rangeBytes, 4 * BLOCK_BYTES)];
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

    /** The state at the end of a range whose bytes the caller has read. */
    synchronized State stateAfter(int range, byte[] bytes, int length) {
        if (states.size() == range + 1) {
            states.add(tracker.advance(states.get(range), bytes, 0, length));
        }
        return states.get(range + 1);
    }

    /** The number of the line that holds a position, counted from 1. It reads the file, so it is for errors. */
    long lineOf(long position) {
        byte[] block = new byte[16 * BLOCK_BYTES];
        long line = 1;
        byte previous = 0;
        for (long at = 0; at < position; at += block.length) {
            int length = (int) Math.min(block.length, position - at);
            data.read(at, block, 0, length);
            for (int i = 0; i < length; i++) {
                line += block[i] == '\r' || (block[i] == '\n' && previous != '\r') ? 1 : 0;
                previous = block[i];
            }
        }
        return line;
    }

    /** Skips a byte order mark, comments and blank lines. */
    private long findFirstRecord() {
        byte[] block = new byte[(int) Math.min(data.size(), BLOCK_BYTES)];
        long lineStart = byteOrderMarkLength();
        boolean inComment = false;
        for (long at = lineStart; at < data.size(); at += block.length) {
            int length = (int) Math.min(block.length, data.size() - at);
            data.read(at, block, 0, length);
            for (int i = 0; i < length; i++) {
                inComment |= at + i == lineStart && block[i] == dialect.comment();
                if (CsvDialect.isLineBreak(block[i])) {
                    lineStart = at + i + 1;
                    inComment = false;
                } else if (!inComment && !dialect.isPadding(block[i])) {
                    return lineStart;
                }
            }
        }
        return data.size();
    }

    private int byteOrderMarkLength() {
        byte[] head = new byte[3];
        data.read(0, head, 0, (int) Math.min(data.size(), head.length));
        int two = (head[0] & 0xFF) << 8 | (head[1] & 0xFF);
        if (two == 0xFFFE || two == 0xFEFF) {
            throw SinterException.unsupported("CSV files in UTF-16 or UTF-32, such as " + data.path());
        }
        if (two != 0xEFBB || head[2] != (byte) 0xBF) {
            return 0;
        }
        if (!dialect.charset().equals(StandardCharsets.UTF_8)) {
            throw new SinterException(
                    "22021", data.path() + " is marked as UTF-8, but the option `encoding` is " + dialect.charset());
        }
        return head.length;
    }
}
