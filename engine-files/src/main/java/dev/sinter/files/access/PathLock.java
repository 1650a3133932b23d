package dev.sinter.files.access;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Excludes other threads and, on a local disk, other processes. The system frees it when its process dies. */
final class PathLock implements Closeable {
    /** Closing any channel of a file frees the process's lock on it, so a file that is held is never opened again. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private @Nullable FileChannel channel;

    private PathLock(Path file) {
        this.file = file;
    }

    /** The lock, or null if another holds it or its folder has just been removed. */
    static @Nullable PathLock tryTake(Path file) throws IOException {
        if (!HELD.add(file)) {
            return null;
        }
        PathLock lock = new PathLock(file);
        boolean taken = false;
        try {
            taken = lock.take();
            return taken ? lock : null;
        } catch (NoSuchFileException | FileAlreadyExistsException | OverlappingFileLockException e) {
            return null;
        } finally {
            if (!taken) {
                lock.release();
            }
        }
    }

    private boolean take() throws IOException {
        if (!Disk.exists(file)) {
            Files.createFile(file);
        }
        if (!Disk.isLocal(file)) {
            return true;
        }
        Object before = identity();
        channel = FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
        // The last holder deletes the file, and a lock on a deleted file excludes nobody.
        return channel.tryLock() != null && Objects.equals(before, identity());
    }

    private @Nullable Object identity() throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
                .fileKey();
    }

    @Override
    public void close() {
        Disk.tidy(file);
        release();
    }

    private void release() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            // The lock is gone all the same, and a write that has committed must not be reported as failed.
            System.getLogger("dev.sinter.files").log(System.Logger.Level.DEBUG, "Closing " + file, e);
        } finally {
            HELD.remove(file);
        }
    }
}
