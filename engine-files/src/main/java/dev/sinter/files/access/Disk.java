package dev.sinter.files.access;

import dev.sinter.SinterException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The steps by which a write changes a file system. None follows a symbolic link. */
public final class Disk {
    private final Observer observer;

    /** Is told of each step before it is taken, and may fail it. */
    @FunctionalInterface
    public interface Observer {
        void beforeStep() throws IOException;
    }

    public Disk() {
        this(() -> {});
    }

    public Disk(Observer observer) {
        this.observer = observer;
    }

    public static boolean exists(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    public static boolean isFolder(Path path) {
        return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
    }

    public static boolean isFile(Path path) {
        return Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS);
    }

    /** A folder's entries, by name. */
    public static List<Path> entries(Path folder) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            stream.forEach(entries::add);
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        Collections.sort(entries);
        return entries;
    }

    public static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    /** An I/O failure as users see it. */
    public static SinterException failure(Path target, Exception thrown) {
        Throwable cause = thrown instanceof UncheckedIOException ? Objects.requireNonNull(thrown.getCause()) : thrown;
        // An interrupt closes a file for all the threads that write to it.
        if (cause instanceof ClosedChannelException) {
            return new SinterException("57014", "The query's thread was interrupted", cause);
        }
        String reason = cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
        String lower = reason.toLowerCase(Locale.ROOT);
        if (lower.contains("no space left") || lower.contains("not enough space") || lower.contains("quota exceeded")) {
            return new SinterException("53100", "Cannot write " + target + ": the disk is full", cause);
        }
        if (cause instanceof AccessDeniedException) {
            reason = "permission is denied for " + reason;
        } else if (cause instanceof NoSuchFileException) {
            reason = "there is no " + reason;
        } else if (cause instanceof FileAlreadyExistsException) {
            reason = reason + " is in the way";
        }
        return new SinterException("58030", "Cannot write " + target + ": " + reason, cause);
    }

    /** Whether a path is on the default file system. */
    public static boolean isLocal(Path path) {
        return path.getFileSystem().equals(FileSystems.getDefault());
    }

    static Path parent(Path path) {
        return Objects.requireNonNull(path.getParent());
    }

    void createFolder(Path folder) throws IOException {
        observer.beforeStep();
        Files.createDirectory(folder);
    }

    /** A new file, without a buffer, which is forced to the device when it is closed. */
    DiskFile createFile(Path file) throws IOException {
        return createFile(file, null);
    }

    DiskFile createFile(Path file, @Nullable Runnable whenMissing) throws IOException {
        observer.beforeStep();
        return new DiskFile(file, observer, whenMissing);
    }

    /** Moves to a name that is free. */
    void move(Path from, Path to) throws IOException {
        observer.beforeStep();
        if (exists(to)) {
            throw new FileAlreadyExistsException(to.toString());
        }
        if (!Files.isDirectory(parent(to))) {
            Files.createDirectories(parent(to));
        }
        rename(from, to);
    }

    /** Puts one file in another's place, and says whether the file system can do so in one step. */
    boolean replace(Path from, Path to) throws IOException {
        observer.beforeStep();
        try {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
            return true;
        } catch (AtomicMoveNotSupportedException | FileAlreadyExistsException e) {
            return false;
        }
    }

    private static void rename(Path from, Path to) throws IOException {
        try {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        } catch (AtomicMoveNotSupportedException e) {
            // On a local disk this means another device, to which a move would be a copy that can stop halfway.
            if (isLocal(from)) {
                throw e;
            }
            Files.move(from, to);
        }
    }

    /** Deletes a file, or a folder with all that it holds, if it is there. */
    public void delete(Path path) throws IOException {
        if (isFolder(path)) {
            for (Path entry : entries(path)) {
                delete(entry);
            }
        }
        observer.beforeStep();
        Files.deleteIfExists(path);
    }

    /** Deletes a file or an empty folder whose staying does no harm, and says whether it is gone. */
    static boolean tidy(Path path) {
        try {
            Files.deleteIfExists(path);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Forces a folder's entries to the device, and says whether the system has a way to: Windows has none. */
    static boolean force(Path folder) {
        if (!isLocal(folder)) {
            return false;
        }
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
