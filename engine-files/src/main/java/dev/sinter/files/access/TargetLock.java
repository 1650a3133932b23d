package dev.sinter.files.access;

import dev.sinter.context.Cancellation;
import dev.sinter.transaction.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ReadOnlyFileSystemException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The right to change a target. A partition moves with its table's folder, so its writer locks that folder too. An
 * exclusive transaction keeps each lock until it ends.
 */
public final class TargetLock implements AutoCloseable {
    private final List<Runnable> releases = new ArrayList<>();

    private TargetLock() {}

    /** Waits for the locks, and ends any commit that a crash has cut short. */
    static TargetLock take(WriteArea area, Disk disk, FileAccess access, Cancellation cancellation) throws IOException {
        Transaction.refuseIfOpen(cancellation, "A write to the files at " + area.target());
        Transaction transaction = Transaction.of(cancellation);
        if (transaction != null) {
            // Everyone takes the resource before the path.
            transaction.willChange(PathResources.of(area.target()));
        }
        TargetLock lock = new TargetLock();
        try {
            List<Path> around = CommittedView.targetsAround(area.target());
            if (around.size() > 1) {
                WriteArea table = WriteArea.of(around.get(around.size() - 1), access);
                if (table.isAllowed(access) && !table.isReadOnly()) {
                    lock.add(table, disk, cancellation);
                }
            }
            lock.add(area, disk, cancellation);
            return lock;
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** Locks targets for an exclusive transaction, in the same order in every process, and gives their real paths. */
    public static List<Path> holdAll(List<Path> paths, FileAccess access, Cancellation cancellation) {
        List<Path> ordered = new ArrayList<>(paths);
        ordered.sort(Comparator.comparing(Path::toString));
        List<Path> targets = new ArrayList<>();
        for (Path path : ordered) {
            try {
                WriteArea area = WriteArea.forWriting(path, access);
                take(area, new Disk(), access, cancellation).close();
                targets.add(area.target());
            } catch (IOException | ReadOnlyFileSystemException e) {
                throw Disk.failure(path, e);
            }
        }
        return targets;
    }

    private void add(WriteArea area, Disk disk, Cancellation cancellation) throws IOException {
        Transaction transaction = Transaction.of(cancellation);
        if (transaction == null || !transaction.lockedPaths().contains(area.folder())) {
            if (!Files.isDirectory(Disk.parent(area.folder()))) {
                Files.createDirectories(Disk.parent(area.folder()));
            }
            PathLock held = area.lock(cancellation);
            Runnable release = () -> area.unlock(held);
            if (transaction != null && transaction.isExclusive()) {
                transaction.lockedPaths().add(area.folder());
                transaction.onEnd(release);
            } else {
                releases.add(0, release);
            }
        }
        area.recover(disk);
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
    }
}
