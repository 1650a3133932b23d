package dev.sinter.connect.client;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.sinter.SinterException;
import dev.sinter.memory.MemoryTracker;
import dev.sinter.session.SessionState;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The pieces of local data that a client has uploaded, by name. No client says when it is done with one, so all are
 * kept until the session ends: the first in memory, and the others end to end in a temporary file. Thread-safe.
 */
final class Blobs implements AutoCloseable {
    private static final int MOST_BLOBS = 100_000;
    private static final long MOST_BYTES_IN_MEMORY = 8 << 20;
    private static final long MOST_BYTES_ON_DISK = 32L << 30;

    /** A channel copies what it is given to a buffer outside the heap, which its thread then keeps. */
    private static final int TRANSFERRED_BYTES = 1 << 18;

    private final SessionState session;
    private final Map<String, Blob> blobs = new HashMap<>();
    private final MemoryTracker memory = new MemoryTracker("a client's local data", Long.MAX_VALUE);
    private @Nullable FileChannel file;
    private long bytesInMemory;
    private long bytesOnDisk;
    private boolean closed;

    /** Without its bytes, it lies in the file. */
    private record Blob(@Nullable ByteString bytes, long position, int size) {}

    Blobs(SessionState session) {
        this.session = session;
    }

    /** Room for a piece while it is on its way in or out. */
    MemoryTracker reserve(long size) {
        MemoryTracker room =
                new MemoryTracker("a client's local data", session.settings().memoryLimit());
        room.add(size);
        return room;
    }

    synchronized boolean has(String name) {
        return blobs.containsKey(name);
    }

    synchronized Set<String> names() {
        return Set.copyOf(blobs.keySet());
    }

    /** A name is a hash of the bytes, so the first of a name stays. */
    synchronized void add(String name, ByteString bytes) throws IOException {
        if (closed || has(name)) {
            return;
        }
        if (blobs.size() >= MOST_BLOBS || bytes.size() > MOST_BYTES_ON_DISK - bytesOnDisk) {
            throw new SinterException(
                    "54000",
                    "A session keeps at most " + MOST_BLOBS + " pieces of local data, of " + MOST_BYTES_ON_DISK
                            + " bytes in all");
        }
        if (bytes.size() <= MOST_BYTES_IN_MEMORY - bytesInMemory) {
            memory.add(bytes.size());
            bytesInMemory += bytes.size();
            blobs.put(name, new Blob(bytes, 0, bytes.size()));
            return;
        }
        if (file == null) {
            Path folder = Files.createDirectories(session.settings().tempDirectory());
            file = FileChannel.open(
                    Files.createTempFile(folder, "sinter-local-data-", ""), READ, WRITE, DELETE_ON_CLOSE);
        }
        for (int done = 0; done < bytes.size(); ) {
            ByteString part = bytes.substring(done, done + Math.min(TRANSFERRED_BYTES, bytes.size() - done));
            done += file.write(part.asReadOnlyByteBuffer(), bytesOnDisk + done);
        }
        blobs.put(name, new Blob(null, bytesOnDisk, bytes.size()));
        bytesOnDisk += bytes.size();
    }

    @Nullable
    ByteString find(String name) throws IOException {
        Blob blob;
        FileChannel source;
        synchronized (this) {
            blob = blobs.get(name);
            source = file;
        }
        if (blob == null || blob.bytes() != null) {
            return blob == null ? null : blob.bytes();
        }
        MemoryTracker room = reserve(blob.size());
        try (room) {
            byte[] bytes = new byte[blob.size()];
            for (int done = 0; done < bytes.length; ) {
                ByteBuffer part = ByteBuffer.wrap(bytes, done, Math.min(TRANSFERRED_BYTES, bytes.length - done));
                int read = Objects.requireNonNull(source).read(part, blob.position() + done);
                if (read < 0) {
                    throw new EOFException("its file is cut short");
                }
                done += read;
            }
            return UnsafeByteOperations.unsafeWrap(bytes);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        blobs.clear();
        memory.close();
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            // What cannot be deleted stays among the temporary files.
        }
    }
}
