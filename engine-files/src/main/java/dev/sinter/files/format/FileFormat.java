package dev.sinter.files.format;

import dev.sinter.files.access.DataFile;
import dev.sinter.query.QueryContext;
import dev.sinter.types.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads single files of one format. There is one instance for each table, made from a {@link FormatRequest}; several
 * threads and queries may call it at once.
 */
public interface FileFormat {
    /**
     * The columns of one file, which the table merges by name across files. A file without columns gives an empty
     * schema, and a column without values may have the type {@code void}, which widens to any other.
     */
    Schema infer(DataFile file, QueryContext context);

    /**
     * The columns of several files together, for a format that cannot tell them one file at a time; or null to have
     * the table merge those of {@link #infer}. It is asked first, and again for all files after any has changed.
     */
    default @Nullable Schema inferTogether(List<DataFile> files, QueryContext context) {
        return null;
    }

    /**
     * Guesses from a sample what {@link #inferTogether} and {@link #finish} would give; or gives null to have the files
     * surveyed, as it should if they are small or unusual. It must not fail for what is in the files. It is asked only
     * for a table that lasts for one statement.
     */
    default @Nullable SchemaGuess guess(List<DataFile> files, QueryContext context) {
        return null;
    }

    /**
     * As {@link #infer}, with {@code void} for whatever holds only NULLs, whichever type the file declares for it. It is
     * asked when the declared types of files conflict.
     */
    default Schema inferFromValues(DataFile file, QueryContext context) {
        return infer(file, context);
    }

    /** The last word on a merged schema, such as making {@code void} into {@code string} or sorting the columns. */
    default Schema finish(Schema merged) {
        return merged;
    }

    /** Whether a file's columns are matched to the table's by position rather than by name. */
    default boolean matchesByPosition() {
        return false;
    }

    /** Whether a column that a file lacks is NULL, and no fault. */
    default boolean fillsMissingColumns() {
        return true;
    }

    /** Refuses a schema that the user gave, if the format cannot read it. */
    default void check(Schema given) {}

    /**
     * Prepares to read a file, once for each query. The result holds no open handle, as there may be thousands.
     *
     * @param table the merged or given schema, without partition columns
     */
    FileScan open(DataFile file, Schema table);

    /** Whether its scans give each row's position in its file for an ordinal beyond the table's columns. */
    default boolean numbersRows() {
        return false;
    }
}
