package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileFormats;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads slices of a table's files in any process, with the format, options and columns that the table resolved. */
public final class SliceReader implements Serializable {
    private static final long serialVersionUID = 1;

    private final Format format;
    private final IgnoredFailures tolerance;
    private final Schema stored;
    private final Schema columns;
    private final int[] partitionIndexes;

    /** What a {@link FileFormat} is made from. */
    record Format(String name, Map<String, String> options, ZoneId zone, boolean detect, boolean schemaGiven)
            implements Serializable {
        FileFormat create() {
            return FileFormats.named(name, "reading")
                    .reader(new FormatRequest(new FileOptions(options), zone, detect, schemaGiven));
        }
    }

    SliceReader(
            Format format, IgnoredFailures tolerance, Schema stored, Schema columns, List<Integer> partitionIndexes) {
        this.format = format;
        this.tolerance = tolerance;
        this.stored = stored;
        this.columns = columns;
        this.partitionIndexes =
                partitionIndexes.stream().mapToInt(Integer::intValue).toArray();
    }

    /**
     * Some columns of the slices' rows. Rows that fail a filter may be left out. All slices of a file must be read with
     * the same filters and as many threads, since its morsels depend on those.
     */
    public BatchSource read(
            List<FileSlice> slices, List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
        List<Integer> inFiles = new ArrayList<>(ordinals);
        inFiles.removeIf(ordinal -> partitionIndexes[ordinal] >= 0);
        List<ScanFilter> tests = new ArrayList<>(filters);
        tests.removeIf(filter -> partitionIndexes[filter.ordinal()] >= 0);
        FileFormat reader = format.create();
        List<FilePart> parts = new ArrayList<>();
        BatchSource[] sources = new BatchSource[slices.size()];
        for (int i = 0; i < sources.length; i++) {
            context.cancellation().check();
            FileSlice slice = slices.get(i);
            parts.add(slice.toPart());
            try {
                FileScan scan = PaddedScan.of(reader.open(parts.get(i).file, stored), stored);
                Serializable findings = slice.findings();
                sources[i] =
                        share((findings == null ? scan : scan.knowing(findings)).read(inFiles, tests, context), slice);
            } catch (SinterException e) {
                if (!tolerance.ignores(e)) {
                    throw e;
                }
            }
        }
        return new FileBatches(ordinal -> partitionIndexes[ordinal], tolerance, columns, ordinals, parts, sources);
    }

    private static BatchSource share(BatchSource file, FileSlice slice) {
        int first = (int) ((long) file.morsels() * slice.index() / slice.count());
        int end = (int) (file.morsels() * (slice.index() + 1L) / slice.count());
        return new BatchSource() {
            @Override
            public int morsels() {
                return end - first;
            }

            @Override
            public BatchIterator newIterator() {
                BatchIterator rows = file.newIterator();
                return new BatchIterator() {
                    @Override
                    public void open(int morsel) {
                        rows.open(first + morsel);
                    }

                    @Override
                    public @Nullable ColumnarBatch next() {
                        return rows.next();
                    }

                    @Override
                    public void close() {
                        rows.close();
                    }
                };
            }
        };
    }
}
