package dev.sinter.files.access;

import dev.sinter.SinterException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/** A file as it was when a query began. Reading it fails if it has changed since, so no query mixes two versions. */
public record DataFile(Path path, long size, FileTime modified) {
    /** The JDK reads through a native buffer as large as the request, and keeps it for the thread. */
    private static final int READ_BYTES = 256 << 10;

    /** Reads {@code length} bytes, which lie within {@link #size}, from a position in the file. */
    public void read(long position, byte[] into, int offset, int length) {
        int done;
        try {
            done = UnpackedEntry.isInZip(path)
                    ? UnpackedEntry.read(this, position, into, offset, length)
                    : readDirectly(position, into, offset, length);
        } catch (ClosedByInterruptException e) {
            throw new SinterException("57014", "The query's thread was interrupted", e);
        } catch (IOException e) {
            throw failure(path, e);
        }
        if (done < length || !equals(of(path))) {
            throw new SinterException("58030", "Cannot read " + path + ": it changed while the query was running");
        }
    }

    private int readDirectly(long position, byte[] into, int offset, int length) throws IOException {
        if (length == 0) {
            // An empty file may be a lock of this process, which closing a channel of it would free.
            return 0;
        }
        int done = 0;
        try (SeekableByteChannel channel = Files.newByteChannel(path)) {
            channel.position(position);
            while (done < length) {
                int count = channel.read(ByteBuffer.wrap(into, offset + done, Math.min(READ_BYTES, length - done)));
                if (count < 0) {
                    break;
                }
                done += count;
            }
        }
        return done;
    }

    /** The bytes from the start. The stream holds nothing open between reads, so read it in large pieces. */
    public InputStream stream() {
        return stream(0, size);
    }

    /** The bytes from {@code start} up to {@code end}, as {@link #stream()} gives them. */
    public InputStream stream(long start, long end) {
        return new InputStream() {
            private long position = start;

            /** A gzip stream asks this to learn whether another member follows. */
            @Override
            public int available() {
                return (int) Math.min(Integer.MAX_VALUE, end - position);
            }

            @Override
            public int read() {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                int count = (int) Math.min(length, end - position);
                if (count == 0) {
                    return length == 0 ? 0 : -1;
                }
                DataFile.this.read(position, into, offset, count);
                position += count;
                return count;
            }
        };
    }

    /** Every read compares two, and a record's own method is slow to link in a fresh process. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataFile that
                && size == that.size
                && modified.equals(that.modified)
                && path.equals(that.path);
    }

    @Override
    public int hashCode() {
        return 31 * path.hashCode() + Long.hashCode(size);
    }

    /** The regular file at a path, as it is now. */
    public static DataFile of(Path path) {
        try {
            return of(path, Files.readAttributes(path, BasicFileAttributes.class));
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    /** As {@link #of(Path)}, for a path that the user gave: if it is missing, the query is at fault and not the disk. */
    static DataFile ofRoot(Path path) {
        try {
            return of(path);
        } catch (SinterException e) {
            throw e.getCause() instanceof NoSuchFileException ? e.named("PATH_NOT_FOUND", "path", path.toString()) : e;
        }
    }

    static DataFile of(Path path, BasicFileAttributes attributes) {
        if (attributes.isDirectory()) {
            throw new SinterException("58030", "Cannot read " + path + ": it is a folder");
        }
        if (!attributes.isRegularFile()) {
            throw new SinterException("58030", "Cannot read " + path + ": it is not a regular file");
        }
        return new DataFile(path, attributes.size(), attributes.lastModifiedTime());
    }

    /** A failure to read, as users see it. */
    public static SinterException failure(Path path, Exception cause) {
        String reason = cause instanceof NoSuchFileException
                ? "there is no such file or folder"
                : cause instanceof AccessDeniedException ? "permission is denied" : cause.getMessage();
        return new SinterException("58030", "Cannot read " + path + ": " + reason, cause)
                .named(
                        cause instanceof NoSuchFileException
                                ? "FAILED_READ_FILE.FILE_NOT_EXIST"
                                : "FAILED_READ_FILE.NO_HINT",
                        "path",
                        path.toString());
    }
}
