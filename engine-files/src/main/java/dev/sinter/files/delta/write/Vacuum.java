package dev.sinter.files.delta.write;

import dev.sinter.context.Cancellation;
import dev.sinter.files.access.DatabaseFolders;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeletionVector;
import dev.sinter.files.delta.log.DeltaLog;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.LogAction;
import dev.sinter.files.delta.log.LogPaths;
import dev.sinter.files.delta.log.RemoveFile;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds and deletes the files in a table's folder that it no longer needs. It leaves alone links and what they lead to,
 * names that begin with a dot or an underscore, and folders that are tables or databases themselves.
 */
public final class Vacuum {
    private final DeltaLog log;
    private final DeltaSnapshot snapshot;
    private final Instant before;
    private final Cancellation cancellation;
    private final Set<Path> needed = new HashSet<>();
    private final List<Path> found = new ArrayList<>();

    private Vacuum(DeltaLog log, DeltaSnapshot snapshot, Instant before, Cancellation cancellation) {
        this.log = log;
        this.snapshot = snapshot;
        this.before = before;
        this.cancellation = cancellation;
    }

    /** The files, and after them their folders if those would be empty, that were neither used nor written since a time. */
    static List<Path> unreferenced(DeltaLog log, DeltaSnapshot snapshot, Instant before, Cancellation cancellation) {
        Protocols.checkWritable(snapshot.protocol(), snapshot.root());
        try {
            return new Vacuum(log, snapshot, before, cancellation).find();
        } catch (IOException e) {
            throw Disk.failure(snapshot.root(), e);
        }
    }

    private List<Path> find() throws IOException {
        for (AddFile file : snapshot.files()) {
            keep(file.path(), file.deletionVector());
        }
        keepRemovedSince(snapshot.tombstones());
        // A checkpoint has only the tombstones within the retention that the table had then, which may be shorter.
        for (long version = snapshot.checkpointVersion(); version >= 0 && isRecent(version); version--) {
            cancellation.check();
            keepRemovedSince(Objects.requireNonNullElse(log.commit(version), List.of()));
        }
        walk(snapshot.root().toRealPath());
        return found;
    }

    private boolean isRecent(long version) throws IOException {
        try {
            return Files.getLastModifiedTime(log.commitFile(version))
                    .toInstant()
                    .isAfter(before);
        } catch (NoSuchFileException cleanedUp) {
            return false;
        }
    }

    private void keepRemovedSince(List<? extends LogAction> actions) throws IOException {
        for (LogAction action : actions) {
            if (action instanceof RemoveFile file
                    && file.deletionTimestamp() != null
                    && file.deletionTimestamp() > before.toEpochMilli()) {
                keep(file.path(), file.deletionVector());
            }
        }
    }

    /** The log may spell a path in another way than the folder does: through a link, or in another case. */
    private void keep(String path, @Nullable DeletionVector deleted) throws IOException {
        cancellation.check();
        Path vector = deleted == null ? null : deleted.file(snapshot.root());
        for (Path file : new Path[] {LogPaths.resolve(snapshot.root(), path), vector}) {
            if (file != null && !Files.notExists(file)) {
                needed.add(file.toRealPath());
            }
        }
    }

    /** Says whether all that is in a folder will go. */
    private boolean walk(Path folder) throws IOException {
        boolean emptied = true;
        for (Path entry : Disk.entries(folder)) {
            cancellation.check();
            String name = Disk.name(entry);
            try {
                boolean goes = !isHidden(name) && goes(entry);
                if (goes) {
                    found.add(entry);
                }
                emptied &= goes || (name.startsWith(".") && name.endsWith(".crc"));
            } catch (NoSuchFileException takenBack) {
                emptied = false;
            }
        }
        return emptied;
    }

    private boolean goes(Path entry) throws IOException {
        BasicFileAttributes kind = Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        boolean old = kind.lastModifiedTime().toMillis() <= before.toEpochMilli();
        if (kind.isDirectory() && !kind.isOther()) {
            boolean foreign =
                    Disk.exists(entry.resolve(LogWriter.FOLDER)) || Disk.exists(entry.resolve(DatabaseFolders.MARK));
            return !foreign && walk(entry) && old;
        }
        return kind.isRegularFile() && old && !needed.contains(entry);
    }

    private static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("=") && !name.equals("_change_data"));
    }

    /** Deletes what {@link #unreferenced} has found. */
    public static void delete(Path table, List<Path> paths) {
        delete(table, paths, FileAccess.ALL, new Cancellation());
    }

    static void delete(Path table, List<Path> paths, FileAccess access, Cancellation cancellation) {
        try {
            Path root = table.toRealPath();
            for (Path path : paths) {
                cancellation.check();
                Path folder = path.getParent();
                // A folder may have become a link since it was walked.
                if (folder != null
                        && Files.isDirectory(folder)
                        && folder.toRealPath().startsWith(root)) {
                    access.check(path);
                    delete(path);
                }
            }
        } catch (IOException e) {
            throw Disk.failure(table, e);
        }
    }

    private static void delete(Path path) throws IOException {
        try {
            Files.deleteIfExists(path);
            Files.deleteIfExists(path.resolveSibling("." + Disk.name(path) + ".crc"));
        } catch (DirectoryNotEmptyException usedAgain) {
            // A write has just put a file there.
        }
    }
}
