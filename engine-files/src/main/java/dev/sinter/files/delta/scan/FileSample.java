package dev.sinter.files.delta.scan;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.SampledEstimate;
import dev.sinter.files.format.FileScan;
import dev.sinter.query.QueryContext;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.types.DataType;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What planning learns from the footers of a few files that lie evenly apart. A file that cannot be read tells nothing, since
 * the scan may yet skip it.
 */
final class FileSample {
    static final int MOST_FILES = 16;

    /** A bound on the rows is never lower, so that no plan does without reading the files. */
    private static final long LEAST_MAX_ROWS = 1 << 20;

    private final List<FileScan> scans = new ArrayList<>();
    private final boolean isWhole;
    private final long sampledRows;
    final long rowCount;

    FileSample(List<ScannedFile> files, DataFileReader reader, Cancellation cancellation) {
        int count = Math.min(MOST_FILES, files.size());
        long rows = 0;
        long sampledBytes = 0;
        for (int i = 0; i < count; i++) {
            cancellation.check();
            ScannedFile file = files.get((int) ((long) i * files.size() / count));
            try {
                FileScan scan = reader.open(file, -1);
                rows += scan.rowCount();
                sampledBytes += file.file().size();
                scans.add(scan);
            } catch (SinterException leftToTheScan) {
                cancellation.check();
            }
        }
        long bytes = 0;
        long deleted = 0;
        for (ScannedFile file : files) {
            bytes += file.file().size();
            deleted += file.deletedRows();
        }
        isWhole = scans.size() == files.size();
        sampledRows = rows;
        rowCount = Math.max(isWhole ? 0 : 1, (long) (rows * ((bytes + 1.0) / (sampledBytes + 1.0))) - deleted);
    }

    long maxRows() {
        return isWhole && sampledRows >= 0 && sampledRows <= Integer.MAX_VALUE
                ? Math.max(LEAST_MAX_ROWS, sampledRows)
                : Long.MAX_VALUE;
    }

    @Nullable
    ColumnStatistics estimate(int ordinal, DataType type) {
        return SampledEstimate.of(scans, ordinal, type, rowCount);
    }

    @Nullable
    Dictionary dictionary(int ordinal, QueryContext context) {
        return isWhole ? SampledEstimate.dictionary(scans, ordinal, context) : null;
    }
}
