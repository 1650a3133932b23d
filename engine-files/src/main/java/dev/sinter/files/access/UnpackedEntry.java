package dev.sinter.files.access;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file in a zip at any position. An entry can be inflated only from its start, and the JDK's channel inflates all
 * of it into the heap each time it is opened. So a large one is inflated once, as far as it is read, into a temporary
 * file that goes when it has been idle for a while.
 */
final class UnpackedEntry {
    /** Inflating so much again for each read costs less than a file does. */
    private static final int SMALL_BYTES = 1 << 20;

    private static final int BUFFER_BYTES = 64 << 10;

    /** About a tenth of the speed of inflating, so that doing it again never costs much beside the wait before. */
    private static final int BYTES_PER_IDLE_MILLI = 20_000;

    private static final Map<DataFile, UnpackedEntry> OPEN = new ConcurrentHashMap<>();

    private final DataFile file;
    private @Nullable Copy copy;
    private boolean used;
    private boolean closed;

    private record Copy(InputStream source, FileChannel bytes) {}

    private UnpackedEntry(DataFile file) {
        this.file = file;
    }

    static boolean isInZip(Path path) {
        return path.getFileSystem().provider().getScheme().equals("jar");
    }

    /** Gives the number of bytes that were read, which is less than {@code length} only at the end of the entry. */
    static int read(DataFile file, long position, byte[] into, int offset, int length) throws IOException {
        if (position + length <= SMALL_BYTES) {
            try (InputStream in = Files.newInputStream(file.path())) {
                in.skipNBytes(position);
                return in.readNBytes(into, offset, length);
            }
        }
        int count;
        do {
            count = OPEN.computeIfAbsent(file, UnpackedEntry::new).tryRead(position, into, offset, length);
        } while (count < 0);
        return count;
    }

    /** Gives -1 if this has been closed since it was looked up. */
    private synchronized int tryRead(long position, byte[] into, int offset, int length) throws IOException {
        if (closed) {
            return -1;
        }
        used = true;
        try {
            FileChannel bytes = inflatedTo(position + length);
            int done = 0;
            for (int count = 0; done < length && count >= 0; done += Math.max(0, count)) {
                ByteBuffer piece = ByteBuffer.wrap(into, offset + done, Math.min(BUFFER_BYTES, length - done));
                count = bytes.read(piece, position + done);
            }
            return done;
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private FileChannel inflatedTo(long end) throws IOException {
        if (copy == null) {
            copy = new Copy(
                    Files.newInputStream(file.path()),
                    FileChannel.open(
                            Files.createTempFile("sinter-unzipped-", null),
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE,
                            StandardOpenOption.DELETE_ON_CLOSE));
            closeWhenIdle();
        }
        while (copy.bytes.position() < end) {
            ByteBuffer piece = ByteBuffer.wrap(copy.source.readNBytes(BUFFER_BYTES));
            if (!piece.hasRemaining()) {
                break;
            }
            while (piece.hasRemaining()) {
                copy.bytes.write(piece);
            }
        }
        return copy.bytes;
    }

    private void closeWhenIdle() {
        long millis = 1000 + file.size() / BYTES_PER_IDLE_MILLI;
        CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS).execute(this::closeIfIdle);
    }

    private synchronized void closeIfIdle() {
        if (used) {
            used = false;
            closeWhenIdle();
        } else {
            close();
        }
    }

    private void close() {
        closed = true;
        OPEN.remove(file, this);
        if (copy != null) {
            try {
                copy.bytes.close();
                copy.source.close();
            } catch (IOException e) {
                System.getLogger("dev.sinter.files").log(System.Logger.Level.DEBUG, "Closing " + file.path(), e);
            }
        }
    }
}
