package dev.sinter.database.table;

import dev.sinter.files.access.Disk;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeletionVector;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.LogPaths;
import dev.sinter.files.delta.log.RemoveFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files in a table's folder that its rows have left, until nobody can need them. Its owner guards it. */
final class DeadFiles {
    /** How long a query of another program, or one of an earlier version, has to end. */
    static final Duration RETENTION = Duration.ofHours(1);

    private static final String VECTOR_PREFIX = "deletion_vector_";

    private final Path root;
    private final Map<Path, Death> files = new LinkedHashMap<>();

    /** When a file was last needed, and the first version of the Delta table that does without it. */
    private record Death(long millis, long version) {}

    DeadFiles(Path root) {
        this.root = root;
    }

    /** Notes a data file and the file of its deletion vector, either of which others may still use. */
    void add(String path, @Nullable DeletionVector vector, long millis, long version) {
        for (Path file : pathsOf(path, vector)) {
            files.merge(file, new Death(millis, version), (one, other) -> one.millis > other.millis ? one : other);
        }
    }

    /** Notes what is left from before the table was opened. No write of this process may be under way. */
    void survey(@Nullable DeltaSnapshot published) throws IOException {
        if (published != null) {
            for (RemoveFile tombstone : published.tombstones()) {
                long millis = Objects.requireNonNullElse(tombstone.deletionTimestamp(), 0L);
                add(tombstone.path(), tombstone.deletionVector(), millis, -1);
            }
        }
        Path data = root.resolve(NewDataFiles.FOLDER);
        for (Path file : Disk.isFolder(data) ? Disk.entries(data) : List.<Path>of()) {
            files.putIfAbsent(file.toAbsolutePath().normalize(), new Death(0, -1));
        }
        for (Path file : Disk.isFolder(root) ? Disk.entries(root) : List.<Path>of()) {
            if (Disk.name(file).startsWith(VECTOR_PREFIX)) {
                // It may be another program's, which is about to commit.
                long written = Files.getLastModifiedTime(file).toMillis();
                files.putIfAbsent(file.toAbsolutePath().normalize(), new Death(written, -1));
            }
        }
    }

    boolean isEmpty() {
        return files.isEmpty();
    }

    /** The paths that a version of the Delta table and a state of the table need. */
    Set<Path> neededBy(@Nullable DeltaSnapshot published, TableState state) {
        Set<Path> needed = new HashSet<>();
        for (AddFile file : published == null ? List.<AddFile>of() : published.files()) {
            needed.addAll(pathsOf(file.path(), file.deletionVector()));
        }
        for (StoredPart part : state.parts().since(0)) {
            if (part instanceof StoredFile file) {
                needed.addAll(pathsOf(file.file().path(), null));
            }
        }
        return needed;
    }

    /** The files that have been dead since a time, and that no reader of a version or a later one uses. */
    List<Path> due(Set<Path> needed, long millis, long oldestRead) {
        files.keySet().removeIf(needed::contains);
        List<Path> due = new ArrayList<>();
        files.forEach((file, death) -> {
            if (death.millis <= millis && death.version <= oldestRead) {
                due.add(file);
            }
        });
        return due;
    }

    void delete(List<Path> due) throws IOException {
        for (Path file : due) {
            Files.deleteIfExists(file);
            Files.deleteIfExists(file.resolveSibling("." + Disk.name(file) + ".crc"));
            files.remove(file);
        }
    }

    /** Those that lie in the table's folder. */
    private List<Path> pathsOf(String path, @Nullable DeletionVector vector) {
        List<Path> paths = new ArrayList<>();
        for (Path file : new Path[] {LogPaths.resolve(root, path), vector == null ? null : vector.file(root)}) {
            if (file != null && isWithin(root, file)) {
                paths.add(file.toAbsolutePath().normalize());
            }
        }
        return paths;
    }

    static boolean isWithin(Path root, Path file) {
        return file.toAbsolutePath()
                .normalize()
                .startsWith(root.toAbsolutePath().normalize());
    }

    /** Deletes a file whose staying does no harm. */
    static void tidy(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException leftForTheNextOpening) {
            // Nothing names it.
        }
    }
}
