package dev.sinter.files;

import dev.sinter.files.format.FileScan;
import dev.sinter.query.QueryContext;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.types.DataType;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins what some files of a table expect of a column into an estimate for the table. */
public final class SampledEstimate {
    private SampledEstimate() {}

    /** Values that seldom repeat within a file are taken not to repeat between files. */
    public static @Nullable ColumnStatistics of(List<FileScan> sample, int ordinal, DataType type, long tableRows) {
        ColumnStatistics all = null;
        for (FileScan scan : sample) {
            ColumnStatistics own = scan.estimate(ordinal);
            if (own == null || scan.rowCount() == 0) {
                continue;
            }
            double scale = (double) tableRows / (double) scan.rowCount();
            long nulls = (long) ((double) own.nullCount() * scale / sample.size());
            long distinct = own.distinctCount();
            distinct = distinct > scan.rowCount() / 10 ? (long) ((double) distinct * scale) : distinct;
            all = all == null
                    ? new ColumnStatistics(nulls, distinct, own.min(), own.max(), false, own.ascending(), Long.BYTES)
                    : new ColumnStatistics(
                            all.nullCount() + nulls,
                            Math.min(distinct, all.distinctCount()) < 0 ? -1 : Math.max(distinct, all.distinctCount()),
                            extreme(all.min(), own.min(), type, -1),
                            extreme(all.max(), own.max(), type, 1),
                            false,
                            false,
                            Long.BYTES);
        }
        return all;
    }

    /** All strings of a column in all of a table's files, or null unless each file lists its own. */
    public static @Nullable Dictionary dictionary(List<FileScan> files, int ordinal, QueryContext context) {
        Dictionary.Interner strings = new Dictionary.Interner();
        // A dictionary cannot be empty, as it would be for a column of NULLs.
        strings.codeOf(new byte[0], 0, 0);
        for (FileScan scan : files) {
            if (!scan.addStrings(ordinal, strings, context)) {
                return null;
            }
        }
        return strings.toDictionary();
    }

    private static @Nullable Value extreme(@Nullable Value one, @Nullable Value other, DataType type, int sign) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        return Integer.signum(Ordering.compare(type.layout(), one, other)) == sign ? one : other;
    }
}
