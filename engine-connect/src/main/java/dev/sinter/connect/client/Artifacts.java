package dev.sinter.connect.client;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.sinter.SinterException;
import dev.sinter.connect.python.PythonSession;
import dev.sinter.memory.MemoryTracker;
import dev.sinter.session.SessionState;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a client has uploaded. The first part of a name says what it is: {@code cache/} holds local data, and
 * {@code pyfiles/}, {@code files/} and {@code archives/} are for Python functions, on disk. Thread-safe.
 */
public final class Artifacts implements PythonSession.Uploads, AutoCloseable {
    private static final String CACHE = "cache/";
    private static final int LONGEST_NAME = 1024;

    private static final int COPIED_BYTES = 1 << 20;
    private static final long LARGEST_BYTES = 2000L << 20;

    private final SessionState session;
    private final Blobs blobs;
    private final ArtifactFolder folder;

    Artifacts(SessionState session) {
        this.session = session;
        blobs = new Blobs(session);
        folder = new ArtifactFolder(() -> session.settings().tempDirectory());
    }

    /** The bytes that were uploaded under {@code cache/} and a hash. */
    public ByteString cached(String hash) {
        try {
            ByteString bytes = blobs.find(CACHE + hash);
            if (bytes == null) {
                throw new SinterException("42704", "This session was not sent the local data " + hash);
            }
            return bytes;
        } catch (IOException e) {
            throw new SinterException("58030", "Cannot read the local data " + hash + " again: " + e, e);
        }
    }

    /** Whether there is local data of this name. */
    public boolean has(String name) {
        return blobs.has(name);
    }

    /** The folder of the uploaded files and modules and the unpacked archives, or null if there are none. */
    @Override
    public @Nullable Path filesFolder() {
        return folder.files();
    }

    /** Where Python finds the uploaded modules. */
    @Override
    public List<Path> pythonPaths() {
        return folder.pythonPaths();
    }

    /** Starts receiving an artifact of a known size, if it is of a kind that this session takes. */
    public Upload begin(String name, long size) {
        if (name.length() > LONGEST_NAME || size < 0 || size > LARGEST_BYTES) {
            throw new SinterException(
                    "54000",
                    "An artifact has at most " + LARGEST_BYTES + " bytes, and its name " + LONGEST_NAME
                            + " characters");
        }
        String kind = name.substring(0, name.indexOf('/') + 1);
        return switch (kind) {
            case CACHE -> new InMemory(name, size);
            case "pyfiles/", "files/", "archives/" -> {
                if (session.settings().restrictions().any()) {
                    throw new SinterException("42501", "A restricted server takes no files, and so not " + name);
                }
                yield new OnDisk(name, size, folder.arrival(name, size));
            }
            // Scala's shell sends the classes of each line unasked. A closure that needs one is refused when it comes.
            case "classes/" -> new Upload(name, size);
            case "jars/" ->
                throw SinterException.unsupported("adding the jar " + name + ": the server runs no client's classes");
            case "forward_to_fs/" -> throw SinterException.unsupported("copyFromLocalToFs");
            default -> throw SinterException.unsupported("the kind of artifact " + name);
        };
    }

    /** An artifact on its way in. This kind keeps nothing. Closing any frees what was not kept. */
    public static class Upload implements AutoCloseable {
        final String name;
        private final long size;
        long received;

        private Upload(String name, long size) {
            this.name = name;
            this.size = size;
        }

        public final void append(ByteString chunk) {
            if (chunk.size() > size - received) {
                throw wrongSize();
            }
            try {
                write(chunk);
            } catch (IOException e) {
                throw cannotStore(name, e);
            }
            received += chunk.size();
        }

        /** Makes it one of the session's. */
        public final void keep() {
            if (received != size) {
                throw wrongSize();
            }
            try {
                store();
            } catch (IOException e) {
                throw cannotStore(name, e);
            }
        }

        private SinterException wrongSize() {
            return new SinterException(
                    "08P01", "The artifact " + name + " does not have the " + size + " bytes that it states");
        }

        void write(ByteString chunk) throws IOException {}

        void store() throws IOException {}

        @Override
        public void close() {}
    }

    private static SinterException cannotStore(String name, IOException cause) {
        return new SinterException("58030", "Cannot store the artifact " + name + ": " + cause.getMessage(), cause);
    }

    private final class InMemory extends Upload {
        private final MemoryTracker memory;
        private final byte[] bytes;

        InMemory(String name, long size) {
            super(name, size);
            memory = blobs.reserve(size);
            bytes = new byte[(int) size];
        }

        @Override
        void write(ByteString chunk) {
            chunk.copyTo(bytes, (int) received);
        }

        @Override
        void store() throws IOException {
            memory.close();
            blobs.add(name, UnsafeByteOperations.unsafeWrap(bytes));
        }

        @Override
        public void close() {
            memory.close();
        }
    }

    private final class OnDisk extends Upload {
        private final ArtifactFolder.Arrival arrival;

        OnDisk(String name, long size, ArtifactFolder.Arrival arrival) {
            super(name, size);
            this.arrival = arrival;
        }

        @Override
        void write(ByteString chunk) throws IOException {
            try (OutputStream out = Files.newOutputStream(arrival.file(), StandardOpenOption.APPEND)) {
                chunk.writeTo(out);
            }
        }

        @Override
        void store() throws IOException {
            folder.keep(arrival);
        }

        @Override
        public void close() {
            folder.discard(arrival);
        }
    }

    void copyFrom(Artifacts original) {
        for (String name : original.blobs.names()) {
            try {
                blobs.add(name, original.cached(name.substring(CACHE.length())));
            } catch (IOException e) {
                throw cannotStore(name, e);
            }
        }
        original.folder.received().forEach((name, file) -> {
            try (Upload upload = begin(name, Files.size(file));
                    InputStream in = Files.newInputStream(file)) {
                for (byte[] chunk = in.readNBytes(COPIED_BYTES);
                        chunk.length > 0;
                        chunk = in.readNBytes(COPIED_BYTES)) {
                    upload.append(UnsafeByteOperations.unsafeWrap(chunk));
                }
                upload.keep();
            } catch (IOException e) {
                throw cannotStore(name, e);
            }
        });
    }

    @Override
    public void close() {
        blobs.close();
        folder.close();
    }
}
