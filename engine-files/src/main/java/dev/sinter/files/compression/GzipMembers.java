package dev.sinter.files.compression;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Compresses pieces of a file, each as a whole gzip member. Readers take a run of members as one stream, so the pieces
 * can be made apart and joined as they are. A failure of the target is thrown as an {@code UncheckedIOException}.
 */
public final class GzipMembers implements AutoCloseable {
    private static final byte[] HEADER = {0x1F, (byte) 0x8B, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, (byte) 0xFF};
    private static final int LEVEL = 4;

    private final OutputStream target;
    private final Deflater deflater = new Deflater(LEVEL, true);
    private final CRC32 checksum = new CRC32();
    private final byte[] buffer = new byte[32 << 10];
    private boolean begun;

    public GzipMembers(OutputStream target) {
        this.target = target;
    }

    /** Some bytes as one member. */
    public static byte[] of(byte[] bytes) {
        return of(bytes, 0, bytes.length);
    }

    public static byte[] of(byte[] bytes, int offset, int length) {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (GzipMembers gzip = new GzipMembers(member)) {
            gzip.write(bytes, offset, length);
            gzip.endMember();
        }
        return member.toByteArray();
    }

    public void write(byte[] bytes, int offset, int length) {
        begin();
        checksum.update(bytes, offset, length);
        deflater.setInput(bytes, offset, length);
        while (!deflater.needsInput()) {
            emit(buffer, deflater.deflate(buffer));
        }
    }

    public void endMember() {
        begin();
        deflater.finish();
        while (!deflater.finished()) {
            emit(buffer, deflater.deflate(buffer));
        }
        ByteBuffer.wrap(buffer)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt((int) checksum.getValue())
                .putInt((int) deflater.getBytesRead());
        emit(buffer, 2 * Integer.BYTES);
        deflater.reset();
        checksum.reset();
        begun = false;
    }

    @Override
    public void close() {
        deflater.end();
    }

    private void begin() {
        if (!begun) {
            emit(HEADER, HEADER.length);
            begun = true;
        }
    }

    private void emit(byte[] bytes, int length) {
        try {
            target.write(bytes, 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
