package dev.sinter.files.delta.scan;

import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeletionVector;
import dev.sinter.files.format.RowMask;
import org.jspecify.annotations.Nullable;

/**
 * A data file as a scan reads it.
 *
 * @param deleted the positions to leave out in place of those in the file's deletion vector, or null for those
 * @param firstId the id of the row at position 0, from which the others count up
 */
public record ScannedFile(AddFile file, @Nullable RowMask deleted, long firstId) {
    private static final int POSITION_BITS = 40;

    /** The id of a row in a scan of a whole snapshot, by the index of its file among the snapshot's. */
    public static long id(int file, long position) {
        return (long) file << POSITION_BITS | position;
    }

    public static int fileOf(long id) {
        return (int) (id >>> POSITION_BITS);
    }

    public static long positionOf(long id) {
        return id & (1L << POSITION_BITS) - 1;
    }

    long deletedRows() {
        DeletionVector vector = file.deletionVector();
        return deleted != null ? deleted.cardinality() : vector == null ? 0 : vector.cardinality();
    }
}
