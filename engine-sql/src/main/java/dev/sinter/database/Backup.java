package dev.sinter.database;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.database.log.DurableFile;
import dev.sinter.database.table.DatabaseTable;
import dev.sinter.files.access.DatabaseFolders;
import dev.sinter.files.access.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Copies a checkpoint to another folder, which is a database once its last file is there, and is refused until then. */
final class Backup {
    private final FolderLayout from;
    private final FolderLayout to;
    private final Cancellation cancellation;

    /** Refuses a target that holds anything. */
    Backup(FolderLayout from, Path target, Cancellation cancellation) {
        this.from = from;
        this.to = new FolderLayout(target);
        this.cancellation = cancellation;
        try {
            if (Files.exists(target)
                    && (!Files.isDirectory(target) || !Disk.entries(target).isEmpty())) {
                throw new SinterException("42K04", "Cannot back up to " + target + ": it is not an empty folder");
            }
        } catch (IOException e) {
            throw Disk.failure(target, e);
        }
        DatabaseFolders.checkOutside(target);
    }

    void copy(Committer.Cut cut) {
        List<Path> made = new ArrayList<>();
        try {
            DurableFile.createFolder(to.root());
            // It fails if another backup has begun here.
            made.add(Files.createDirectory(to.tables()));
            DurableFile.forceFolder(to.root());
            made.addAll(0, List.of(to.catalog(), to.log()));
            made.add(Files.createFile(to.root().resolve(FolderLock.OF_PROCESS)));
            for (DatabaseTable table : cut.tables().keySet()) {
                copy(table);
            }
            to.complete(cut.catalog(), cut.position());
        } catch (IOException | RuntimeException e) {
            takeBack(made, e);
            throw e instanceof SinterException failure ? failure : Disk.failure(to.root(), e);
        }
    }

    private void copy(DatabaseTable table) throws IOException {
        Set<Path> folders = new HashSet<>();
        try (DatabaseTable.PinnedFiles pinned = table.pinFiles()) {
            for (Path file : pinned.files()) {
                cancellation.check();
                Path copy = to.tables();
                for (Path name : from.tables().relativize(file)) {
                    copy = copy.resolve(name.toString());
                }
                Path folder = Objects.requireNonNull(copy.getParent());
                DurableFile.createFolder(folder);
                folders.add(folder);
                DurableFile.copy(file, copy);
            }
        }
        for (Path folder : folders) {
            DurableFile.forceFolder(folder);
        }
    }

    private static void takeBack(List<Path> made, Exception failure) {
        try {
            for (Path path : made) {
                new Disk().delete(path);
            }
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
    }
}
