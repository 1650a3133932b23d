package dev.sinter.files.text;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.compression.Gzip;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Streams the lines of one file, which end in LF, CRLF or CR unless a separator is given. */
final class LineIterator implements BatchIterator {
    private static final int MAX_LINE_BYTES = 16 << 20;
    private static final int BUFFER_BYTES = 64 << 10;

    private final DataFile file;
    private final boolean whole;

    /** Empty for any of the usual line ends. */
    private final byte[] separator;

    /** Whether bytes that are not UTF-8 become U+FFFD. */
    private final boolean lenient;

    private final QueryContext context;
    private final MemoryBudget.Reservation memory;
    private final ColumnarBatch batch;
    private final Value[] row;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    private final CharBuffer decoded = CharBuffer.allocate(1024);
    private InputStream in = InputStream.nullInputStream();
    private ByteBuffer line = ByteBuffer.allocate(256);
    private int position;
    private int limit;
    private long firstByte;
    private long lines;
    private boolean afterReturn;

    LineIterator(DataFile file, boolean whole, byte[] separator, boolean lenient, int columns, QueryContext context) {
        this.file = file;
        this.whole = whole;
        this.separator = separator;
        this.lenient = lenient;
        this.context = context;
        memory = context.memory().reservation("a long line of " + file.path());
        batch = ColumnarBatch.of(Collections.nCopies(columns, AtomicType.STRING), 16);
        row = Value.row(columns);
    }

    @Override
    public void open(int morsel) {
        in = file.path().toString().endsWith(".gz") ? Gzip.decompress(file.stream(), BUFFER_BYTES) : file.stream();
    }

    /** Reads only the lines from one byte of a file that is not compressed, at which one begins, up to another. */
    void openRange(long start, long end) {
        in = file.stream(start, end);
        firstByte = start;
        position = 0;
        limit = 0;
        lines = 0;
        afterReturn = false;
    }

    /** How a message names a line, counted from 1 within what was opened. */
    String place(long number) {
        return "line " + number + (firstByte == 0 ? "" : " after byte " + firstByte) + " of " + file.path();
    }

    @Override
    public @Nullable ColumnarBatch next() {
        context.cancellation().check();
        batch.clear();
        try {
            for (int bytes = 0; batch.size < ColumnarBatch.ROWS && bytes < BUFFER_BYTES && readLine(); lines++) {
                checkEncoding();
                byte[] text = line.array();
                boolean marked = firstByte + lines == 0
                        && line.limit() >= 3
                        && line.getShort(0) == (short) 0xEFBB
                        && text[2] == (byte) 0xBF;
                for (Value value : row) {
                    value.setBytes(text, marked ? 3 : 0, line.limit() - (marked ? 3 : 0));
                }
                batch.append(row);
                bytes += line.limit();
            }
        } catch (IOException e) {
            throw failure("22000", "its gzip data is truncated or corrupt: " + e.getMessage());
        }
        return batch.size == 0 ? null : batch;
    }

    private boolean readSeparated() throws IOException {
        while (position < limit || fill()) {
            append(buffer[position++]);
            int end = line.position() - separator.length;
            if (end >= 0 && Arrays.equals(line.array(), end, line.position(), separator, 0, separator.length)) {
                line.position(end).flip();
                return true;
            }
        }
        return line.flip().hasRemaining();
    }

    private boolean readLine() throws IOException {
        line.clear();
        if (!whole && separator.length > 0) {
            return readSeparated();
        }
        while (position < limit || fill()) {
            byte next = buffer[position++];
            boolean endsPair = afterReturn && next == '\n';
            afterReturn = next == '\r';
            if (whole || (next != '\n' && next != '\r')) {
                append(next);
            } else if (!endsPair) {
                line.flip();
                return true;
            }
        }
        return line.flip().hasRemaining();
    }

    private boolean fill() throws IOException {
        position = 0;
        limit = in.read(buffer);
        return limit > 0;
    }

    private void append(byte next) {
        if (!line.hasRemaining()) {
            if (line.capacity() >= MAX_LINE_BYTES) {
                throw failure("54000", "it is longer than " + MAX_LINE_BYTES + " bytes");
            }
            // The longer buffer beside the old one, and the batch's copies.
            memory.resize(line.capacity() * (3L + 2L * row.length));
            line = ByteBuffer.allocate(line.capacity() * 2).put(line.flip());
        }
        line.put(next);
    }

    private void checkEncoding() {
        decoder.reset();
        while (line.hasRemaining()) {
            if (decoder.decode(line, decoded.clear(), true).isError()) {
                if (!lenient) {
                    throw failure(
                            "22021",
                            "it is not UTF-8. To replace such bytes in the format text, set read_mode to permissive");
                }
                byte[] mended = new String(line.array(), 0, line.limit(), StandardCharsets.UTF_8)
                        .getBytes(StandardCharsets.UTF_8);
                line.clear();
                for (byte next : mended) {
                    append(next);
                }
                line.flip();
                return;
            }
        }
    }

    private SinterException failure(String state, String cause) {
        return new SinterException(state, "Cannot read " + place(lines + 1) + ": " + cause);
    }

    @Override
    public void close() {
        memory.release();
        try {
            in.close();
        } catch (IOException e) {
            throw failure("58030", e.toString());
        }
    }
}
