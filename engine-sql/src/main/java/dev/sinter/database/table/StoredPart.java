package dev.sinter.database.table;

/** Some of a table's rows, dead ones too. The parts of a table cover ranges of ids that rise and do not overlap. */
sealed interface StoredPart permits StoredFile, RowBlock {
    long firstId();

    /** The id after that of its last row. */
    long endId();

    long rows();

    /** Its size on the disk or in the log. */
    long bytes();

    /** The same rows with each id moved by a distance. */
    StoredPart shifted(long distance);
}
