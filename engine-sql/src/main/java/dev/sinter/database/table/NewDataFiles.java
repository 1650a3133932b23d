package dev.sinter.database.table;

import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.LastingFiles;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.LogPaths;
import dev.sinter.files.delta.write.DataFiles;
import dev.sinter.query.QueryContext;
import dev.sinter.table.OrderedWrite;
import dev.sinter.vector.BatchSink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes rows to Parquet files in a table's folder, where no commit names them yet. */
final class NewDataFiles {
    /** No other program writes here, so a file that nothing names is known to be left over. */
    static final String FOLDER = "data";

    private final Path root;
    private final TableShape shape;
    private final DataFiles files;

    NewDataFiles(Path root, TableShape shape, QueryContext context) {
        this.root = root;
        this.shape = shape;
        // A session's file_access does not reach into its database.
        files = new DataFiles(root.resolve(FOLDER), shape.metadata, Map.of(), FileAccess.ALL, context);
    }

    OrderedWrite ordered() {
        return files.ordered();
    }

    BatchSink newSink() {
        return files.newSink();
    }

    /** What turns the table's rows into those that the sinks take. */
    Relabelling relabelling() {
        return new Relabelling(shape.storedTypes);
    }

    /** Forces the files, and gives them in the rows' order. The ids of each start at 0. */
    List<StoredFile> finish() {
        List<StoredFile> written = new ArrayList<>();
        for (AddFile file : files.finish()) {
            AddFile placed = new AddFile(
                    FOLDER + "/" + file.path(), Map.of(), file.size(), file.modificationTime(), true, file.stats());
            written.add(StoredFile.of(placed, IdBitmap.range(0, file.numRecords())));
        }
        files.close();
        try {
            // Another write may have made these folders, and not forced their names yet.
            if (!written.isEmpty()) {
                LastingFiles.forceFolder(root);
                LastingFiles.forceFolder(
                        Objects.requireNonNull(root.toAbsolutePath().getParent()));
            }
        } catch (IOException e) {
            throw Disk.failure(root, e);
        }
        return written;
    }

    /** Deletes the files, finished or not. */
    void abort() {
        files.abort();
    }

    /** A file that cannot be deleted now goes when the database is next opened. */
    static void delete(Path root, List<StoredFile> files) {
        for (StoredFile file : files) {
            DeadFiles.tidy(LogPaths.resolve(root, file.file().path()));
        }
    }
}
