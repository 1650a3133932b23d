package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.format.FileScan;
import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/** One file of a snapshot with its partition values. It is opened at most once, and only if the query needs it. */
final class FilePart {
    final DataFile file;
    final Value[] values;
    private @Nullable FileScan scan;

    FilePart(DataFile file, Value[] values) {
        this.file = file;
        this.values = values;
    }

    /** The file's reader, or null if it has a fault that the user asked to pass over. */
    synchronized @Nullable FileScan open(FileTable table) {
        try {
            if (scan == null) {
                scan = table.open(file);
            }
        } catch (SinterException e) {
            if (!table.tolerance().ignores(e)) {
                throw e;
            }
        }
        return scan;
    }
}
