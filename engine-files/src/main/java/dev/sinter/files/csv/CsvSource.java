package dev.sinter.files.csv;

import dev.sinter.context.QueryContext;
import dev.sinter.datetime.Zone;
import dev.sinter.files.access.DataFile;
import dev.sinter.source.BatchSource;
import dev.sinter.source.ColumnStatistics;
import dev.sinter.source.TableSource;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The CSV files that one query reads. Each range of each file is a morsel. */
final class CsvSource implements TableSource {
    private static final int SAMPLE_BYTES = 32 << 10;

    private final Schema schema;
    private final Path path;
    private final CsvDialect dialect;
    private final Zone zone;
    private final List<DataFile> files;
    private final List<CsvFile.Range> ranges = new ArrayList<>();
    private long estimatedRows = -1;

    CsvSource(Schema schema, Path path, CsvDialect dialect, Zone zone, int rangeBytes) {
        this.schema = schema;
        this.path = path;
        this.dialect = dialect;
        this.zone = zone;
        files = DataFile.list(path);
        for (DataFile file : files) {
            ranges.addAll(new CsvFile(file, dialect, rangeBytes).ranges());
        }
    }

    @Override
    public Schema schema() {
        return schema;
    }

    /** An estimate from the length of the lines at the start of the largest file. */
    @Override
    public synchronized long rowCount() {
        if (files.isEmpty()) {
            return 0;
        }
        if (estimatedRows < 0) {
            DataFile largest = Collections.max(files, Comparator.comparingLong(DataFile::size));
            byte[] sample = new byte[(int) Math.min(SAMPLE_BYTES, largest.size())];
            largest.read(0, sample, 0, sample.length);
            int lines = 1;
            for (int i = 1; i < sample.length; i++) {
                lines += CsvDialect.isLineBreak(sample[i - 1]) && !CsvDialect.isLineBreak(sample[i]) ? 1 : 0;
            }
            long bytes = files.stream().mapToLong(DataFile::size).sum();
            estimatedRows = Math.round((double) bytes * lines / Math.max(1, sample.length));
        }
        return estimatedRows;
    }

    @Override
    public @Nullable ColumnStatistics statistics(int ordinal) {
        return null;
    }

    @Override
    public String describe() {
        return "csv " + path;
    }

    @Override
    public BatchSource read(List<Integer> ordinals, QueryContext context) {
        return new BatchSource() {
            @Override
            public int morsels() {
                return ranges.size();
            }

            @Override
            public BatchIterator newIterator() {
                return new CsvIterator(schema, ordinals, ranges, dialect, zone, context.cancellation());
            }
        };
    }
}
