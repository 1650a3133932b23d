package dev.sinter.table;

import dev.sinter.query.QueryContext;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnarBatch;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement asks of the way in which a table is stored. See {@link Table#maintain}. */
public sealed interface Maintenance {
    /** The statement, as messages name it. */
    String verb();

    /** Joins small files, and with {@code zOrder} puts rows together that are alike in those columns, given by path. */
    record Optimize(List<List<String>> zOrder) implements Maintenance {
        @Override
        public String verb() {
            return "OPTIMIZE";
        }
    }

    /** Writes the files afresh that still hold deleted rows or dropped columns. */
    record Purge() implements Maintenance {
        @Override
        public String verb() {
            return "REORG";
        }
    }

    /**
     * Deletes the files that no version has needed for some time.
     *
     * @param retention that time, or null for the table's own
     * @param checked whether to refuse a shorter time than the table's own
     */
    record Vacuum(@Nullable Duration retention, boolean checked, boolean dryRun) implements Maintenance {
        @Override
        public String verb() {
            return "VACUUM";
        }
    }

    /** Makes the table what it was at a time, or without one at a version. */
    record Restore(long version, @Nullable Instant time) implements Maintenance {
        @Override
        public String verb() {
            return "RESTORE";
        }
    }

    /** What the statement does for the table. */
    interface Statement {
        QueryContext context();

        /** Which rows of partition values its WHERE selects. */
        BitSet select(Schema partitionColumns, ColumnarBatch values);

        /** Hands all rows of a table to a writer, along a curve through the columns of {@code zOrder} if there are any. */
        void copy(Table rows, List<List<String>> zOrder, TableWriter writer);
    }

    /** The statement's result. */
    record Report(Schema schema, ColumnarBatch rows) {}
}
