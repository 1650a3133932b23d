package dev.sinter.files.access;

import dev.sinter.context.Cancellation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The hidden folder in which all writes to one target are prepared, and which exists only while one is under way or
 * after one was killed. It holds a folder and a lock for each write, the lock that a write takes to commit, and the
 * journal of that commit.
 */
public record WriteArea(Path target, Path folder) {
    private static final String SUFFIX = ".sinter-write";
    private static final int MAX_NAME_BYTES = 200;
    private static final int ID_LENGTH = 36;

    /** Whether a name is that of such a folder. */
    public static boolean isArea(String name) {
        return name.startsWith(".") && name.endsWith(SUFFIX);
    }

    /** The area next to a target, which lets a whole folder be exchanged by two moves. */
    static WriteArea beside(Path target) {
        String name = Disk.name(target);
        if (name.getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES) {
            name = UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)).toString();
        }
        return new WriteArea(target, target.resolveSibling("." + name + SUFFIX));
    }

    /** The area of a folder that cannot be moved: a mount point, or one whose parent is not writable. */
    static WriteArea within(Path target) {
        return new WriteArea(target, target.resolve(SUFFIX));
    }

    /** The area for the writes to a real path. */
    static WriteArea of(Path target, FileAccess access) {
        Path parent = target.getParent();
        boolean fixed = parent == null
                || (Disk.isFolder(target)
                        && Disk.isLocal(target)
                        && (!access.allows(parent) || !Files.isWritable(parent) || isMountPoint(target, parent)));
        return fixed ? within(target) : beside(target);
    }

    /** The area for a path as a user gave it, unless that may not be written. */
    static WriteArea forWriting(Path path, FileAccess access) throws IOException {
        access.check(path);
        Path target = Staging.resolve(path);
        access.check(target);
        if (Files.isSymbolicLink(target)) {
            throw new IOException("it is a symbolic link to nothing");
        }
        DatabaseFolders.checkOutside(target);
        new TableFormats(access).checkAround(target);
        WriteArea area = of(target, access);
        access.check(area.folder());
        access.check(area.journal());
        return area;
    }

    private static boolean isMountPoint(Path folder, Path parent) {
        try {
            return !Files.getFileStore(folder).equals(Files.getFileStore(parent));
        } catch (IOException e) {
            return false;
        }
    }

    /** The target beside a folder's entry, if that is an area, and otherwise null. */
    static @Nullable Path targetBeside(Path entry) {
        String name = Disk.name(entry);
        if (!isArea(name) || name.equals(SUFFIX)) {
            return null;
        }
        String target = name.substring(1, name.length() - SUFFIX.length());
        return target.matches("\\.{0,2}") ? null : entry.resolveSibling(target);
    }

    static boolean isWork(String name) {
        return name.length() == ID_LENGTH && name.matches("[0-9a-f-]+");
    }

    static void pause() {
        LockSupport.parkNanos(1_000_000);
    }

    Path journal() {
        return folder.resolve("journal");
    }

    /** Whether all that a commit or a recovery here would touch lies in allowed folders. */
    boolean isAllowed(FileAccess access) {
        return access.allows(target) && access.allows(folder) && access.allows(journal());
    }

    boolean isReadOnly() {
        return Disk.exists(Disk.parent(folder)) && !Files.isWritable(Disk.parent(folder));
    }

    /** Waits for the right to commit. */
    PathLock lock(Cancellation cancellation) throws IOException {
        while (true) {
            cancellation.check();
            PathLock lock = tryLock();
            if (lock != null) {
                return lock;
            }
            pause();
        }
    }

    @Nullable
    PathLock tryLock() throws IOException {
        try {
            Files.createDirectory(folder);
        } catch (FileAlreadyExistsException e) {
            if (Disk.isFile(folder) || Files.isSymbolicLink(folder)) {
                throw e;
            }
        }
        return PathLock.tryTake(folder.resolve("lock"));
    }

    /** The folder goes with the lock, unless a write is under way in it. */
    void unlock(PathLock lock) {
        lock.close();
        Disk.tidy(folder);
    }

    /** Ends a commit that was cut short: one whose moves were all made stands, and any other is taken back. */
    void recover(Disk disk) throws IOException {
        if (!Disk.exists(journal())) {
            return;
        }
        Journal journal = Journal.read(journal(), target);
        if (!journal.isComplete() && !journal.undo(disk)) {
            // Something else has taken the old data's place since, so the old data is set aside and never swept.
            disk.move(journal.work().resolve("old"), folder.resolve("kept-" + Disk.name(journal.work())));
        }
        journal.removeEmptyFolders();
        disk.delete(journal());
        Disk.force(folder);
    }

    /** Deletes what writes that are no longer alive have left. It needs the lock, and a recovery before it. */
    void sweep(Disk disk) throws IOException {
        for (Path entry : Disk.entries(folder)) {
            String id = Disk.name(entry).replace(".lock", "");
            if (isWork(id)) {
                try (PathLock owner = PathLock.tryTake(folder.resolve(id + ".lock"))) {
                    if (owner != null) {
                        disk.delete(folder.resolve(id));
                    }
                }
            }
        }
    }
}
