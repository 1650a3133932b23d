package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.table.Table;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a table of the files that a query names by their path. */
@FunctionalInterface
public interface FileOpener {
    /** For an analysis whose result must not depend on files. */
    FileOpener NONE = new FileOpener() {
        @Override
        public Table open(@Nullable String format, String path, Map<String, String> options) {
            throw SinterException.unsupported("a file's path in this query");
        }

        @Override
        public void noteOutside() {
            throw SinterException.unsupported("a table's versions in this query");
        }
    };

    /** With a format, Spark's defaults hold; without one, everything is detected. */
    Table open(@Nullable String format, String path, Map<String, String> options);

    /** Learns that the analysis rests on a table's log, which may change while the catalog stays the same. */
    default void noteOutside() {}

    /** Learns that the analysis has depended on the type of a column of this name, or with null on those of all. */
    default void noteUse(@Nullable String column) {}
}
