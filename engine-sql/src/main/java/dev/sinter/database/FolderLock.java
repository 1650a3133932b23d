package dev.sinter.database;

import dev.sinter.SinterException;
import dev.sinter.files.access.DatabaseFolders;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Keeps others from opening a database. The system frees it when its process dies.
 *
 * <p>On Unix, closing any channel of a file frees the process's lock on that file. A copy of Sinter in another class
 * loader would do so just by trying. So there are two files: the JVM itself refuses a second lock on the first, and
 * only the holder of that one opens the second, which keeps other processes out.
 */
final class FolderLock implements Closeable {
    static final String OF_PROCESS = DatabaseFolders.MARK;
    static final String WITHIN_PROCESS = "sinter.jvm.lock";

    private final FileChannel withinProcess;
    private final FileChannel ofProcess;

    FolderLock(Path folder) throws IOException {
        withinProcess = take(folder, WITHIN_PROCESS);
        try {
            ofProcess = take(folder, OF_PROCESS);
        } catch (IOException | RuntimeException e) {
            withinProcess.close();
            throw e;
        }
    }

    private static FileChannel take(Path folder, String name) throws IOException {
        FileChannel channel =
                FileChannel.open(folder.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        boolean taken = false;
        try {
            taken = channel.tryLock() != null;
            if (taken) {
                return channel;
            }
            throw inUse(folder, "another process");
        } catch (OverlappingFileLockException e) {
            throw inUse(folder, "another copy of Sinter in this process, with a class loader of its own");
        } finally {
            if (!taken) {
                channel.close();
            }
        }
    }

    private static SinterException inUse(Path folder, String holder) {
        return new SinterException(
                "55006",
                "The database " + folder + " is open in " + holder + ". Close it there first, or read its tables as"
                        + " Delta tables, by their paths");
    }

    @Override
    public void close() throws IOException {
        try (withinProcess) {
            ofProcess.close();
        }
    }
}
