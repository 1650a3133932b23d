package dev.sinter.files.write;

import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.Staging;
import dev.sinter.storage.RowSupply;
import dev.sinter.types.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.ReadOnlyFileSystemException;
import java.util.List;
import java.util.Optional;

/** Writes a query as one file, in the query's order. */
public record FileWrite(Path path, Output output, Schema schema, boolean overwrite) {
    /** Runs the query, and counts the rows. */
    public long run(RowSupply rows, Disk disk) {
        output.check(schema, schema);
        long[] count = {0};
        FileAccess access = FileAccess.of(rows.context().settings());
        try (Staging staging = new Staging(path, disk, access, rows.context().cancellation())) {
            staging.begin(this::replaced);
            try (OpenFile file = new OpenFile(staging, "", output, schema, rows.context())) {
                rows.inOrder(batch -> {
                    file.write(batch);
                    count[0] += batch.size;
                });
                file.finish();
            }
            staging.commit(target -> Optional.of(replaced(target)));
            return count[0];
        } catch (IOException | UncheckedIOException | ReadOnlyFileSystemException e) {
            throw Disk.failure(path, e);
        }
    }

    private List<String> replaced(Path target) {
        if (!Disk.exists(target)) {
            return List.of();
        }
        if (!Disk.isFile(target)) {
            throw new SinterException("42K04", "The path " + path + " already exists, and is not a file");
        }
        if (!overwrite) {
            throw new SinterException(
                    "42K04", "The file " + path + " already exists. Add the option (OVERWRITE) to replace it");
        }
        return List.of("");
    }
}
