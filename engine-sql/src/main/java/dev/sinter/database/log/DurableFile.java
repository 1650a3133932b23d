package dev.sinter.database.log;

import dev.sinter.files.access.Disk;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;

/**
 * An open file that outlasts interrupts. Java closes a channel when a thread that uses it is interrupted, so each step
 * here can be repeated, and is, on a new channel. The thread keeps its interrupt. Not thread-safe.
 */
public final class DurableFile implements Closeable {
    /** What a file is called until {@link #replace} has written all of it. */
    public static final String UNFINISHED = ".tmp";

    /** The JDK copies through a native buffer as large as the request, and keeps it for the thread. */
    private static final int STEP_BYTES = 256 << 10;

    private final Path path;
    private final StandardOpenOption mode;
    private FileChannel channel;

    private interface Step {
        long on(FileChannel channel) throws IOException;
    }

    DurableFile(Path path, StandardOpenOption mode) throws IOException {
        this.path = path;
        this.mode = mode;
        channel = FileChannel.open(path, mode);
    }

    /** Gives a file new contents. After a crash it has all of the old or all of the new. */
    public static void replace(Path file, byte[] contents) throws IOException {
        Path unfinished = file.resolveSibling(Disk.name(file) + UNFINISHED);
        Files.deleteIfExists(unfinished);
        Files.createFile(unfinished);
        try (DurableFile out = new DurableFile(unfinished, StandardOpenOption.WRITE)) {
            out.write(ByteBuffer.wrap(contents), 0);
            out.force();
        }
        Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        forceFolder(Objects.requireNonNull(file.getParent()));
    }

    /** Copies a file to a name that is free, and forces the copy. */
    public static void copy(Path from, Path to) throws IOException {
        Files.createFile(to);
        try (DurableFile in = new DurableFile(from, StandardOpenOption.READ);
                DurableFile out = new DurableFile(to, StandardOpenOption.WRITE)) {
            ByteBuffer buffer = ByteBuffer.allocate(STEP_BYTES);
            long size = in.size();
            for (long at = 0; at < size; at += STEP_BYTES) {
                in.read(buffer.clear().limit((int) Math.min(STEP_BYTES, size - at)), at);
                out.write(buffer, at);
            }
            out.force();
        }
    }

    /** Makes a folder, and those above it, so that they outlast a crash. */
    public static void createFolder(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createFolder(parent);
            Files.createDirectories(folder);
            forceFolder(parent);
        }
    }

    /** Forces a folder's entries to the device. */
    public static void forceFolder(Path folder) throws IOException {
        DurableFile entries;
        try {
            entries = new DurableFile(folder, StandardOpenOption.READ);
        } catch (AccessDeniedException | UnsupportedOperationException e) {
            // Windows opens no folder, and journals their entries by itself.
            return;
        }
        try (entries) {
            entries.repeat(open -> {
                open.force(true);
                return 0;
            });
        }
    }

    long size() throws IOException {
        return repeat(FileChannel::size);
    }

    /** Fills a buffer up to its limit. Its position is ignored and stays, here and in {@link #write}. */
    void read(ByteBuffer into, long offset) throws IOException {
        for (int done = 0; done < into.limit(); ) {
            int from = done;
            int count = (int) repeat(open -> open.read(part(into, from), offset + from));
            if (count < 0) {
                throw new EOFException(path + " ends at offset " + (offset + done));
            }
            done += count;
        }
    }

    void write(ByteBuffer bytes, long offset) throws IOException {
        for (int done = 0; done < bytes.limit(); ) {
            int from = done;
            done += (int) repeat(open -> open.write(part(bytes, from), offset + from));
        }
    }

    private static ByteBuffer part(ByteBuffer whole, int from) {
        return whole.slice(from, Math.min(STEP_BYTES, whole.limit() - from));
    }

    /** Forces the contents and the size, but not the times, which would cost a second write. */
    void force() throws IOException {
        repeat(open -> {
            open.force(false);
            return 0;
        });
    }

    void truncate(long size) throws IOException {
        repeat(open -> open.truncate(size).size());
    }

    private long repeat(Step step) throws IOException {
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                if (!channel.isOpen()) {
                    channel = FileChannel.open(path, mode);
                }
                try {
                    return step.on(channel);
                } catch (ClosedByInterruptException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
