package dev.sinter.database.log;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of one file. Each record was forced before anything was written behind it. So a bad record with
 * nothing behind it is a commit that a crash tore, which was never acknowledged, and any other is damage.
 */
final class SegmentReader implements Closeable {
    private static final int WINDOW_BYTES = 256 << 10;

    private final DurableFile file;
    private final Segment segment;
    private final long size;
    private ByteBuffer window = ByteBuffer.allocate(0);
    private long windowStart;
    private long offset = Segment.HEADER_BYTES;
    private long number;

    SegmentReader(Path path) throws IOException {
        file = new DurableFile(path, StandardOpenOption.READ);
        try {
            segment = Segment.read(path, file);
            size = file.size();
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
        number = segment.first();
    }

    Segment segment() {
        return segment;
    }

    /** Where the records that were read end. */
    long offset() {
        return offset;
    }

    /** The number of the next record. */
    long number() {
        return number;
    }

    /** The next record's body, or null at the end. */
    @Nullable
    ByteBuffer next() throws IOException {
        ByteBuffer body = body();
        if (body == null) {
            checkNothingFollows();
            return null;
        }
        offset += Segment.FRAME_BYTES + body.limit();
        number++;
        return body;
    }

    private @Nullable ByteBuffer body() throws IOException {
        if (size - offset < Segment.FRAME_BYTES) {
            return null;
        }
        ByteBuffer frame = bytes(offset, Segment.FRAME_BYTES);
        int length = frame.getInt(8);
        if (frame.getLong(0) != number
                || !segment.isFrame(frame, 0)
                || length <= 0
                || length > size - offset - Segment.FRAME_BYTES) {
            return null;
        }
        ByteBuffer body = bytes(offset + Segment.FRAME_BYTES, length);
        return Segment.checksum(body) == frame.getInt(12) ? body : null;
    }

    private void checkNothingFollows() throws IOException {
        for (long from = offset; size - from >= Segment.FRAME_BYTES; from += WINDOW_BYTES - Segment.FRAME_BYTES) {
            ByteBuffer rest = bytes(from, (int) Math.min(WINDOW_BYTES, size - from));
            for (int at = 0; at + Segment.FRAME_BYTES <= rest.limit(); at++) {
                long found = rest.getLong(at);
                if (found > number && found - number <= Integer.MAX_VALUE && segment.isFrame(rest, at)) {
                    throw Segment.damaged(
                            segment.path(), offset, "commit " + number + " was acknowledged, but fails its checksum");
                }
            }
        }
    }

    private ByteBuffer bytes(long from, int length) throws IOException {
        if (from < windowStart || from + length > windowStart + window.limit()) {
            window = ByteBuffer.allocate((int) Math.min(Math.max(length, WINDOW_BYTES), size - from));
            windowStart = from;
            file.read(window, from);
        }
        return window.slice((int) (from - windowStart), length);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
