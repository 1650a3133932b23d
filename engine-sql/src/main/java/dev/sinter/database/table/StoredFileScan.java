package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.delta.scan.DeltaScan;
import dev.sinter.files.delta.scan.ScannedFile;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanRequest;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some columns of the rows in some files, and then their ids. Only a file whose ids have gaps gives its dead rows too. */
final class StoredFileScan implements BatchSource {
    private final List<StoredFile> files;

    /** Numbers each row by its file and its position there. */
    private final BatchSource rows;

    private StoredFileScan(List<StoredFile> files, BatchSource rows) {
        this.files = files;
        this.rows = rows;
    }

    /** The files as a source of the types that they hold. */
    static DeltaScan source(Path root, TableShape shape, List<StoredFile> files, IdBitmap live, QueryContext context) {
        List<ScannedFile> scanned = new ArrayList<>();
        for (StoredFile file : files) {
            long dead = file.hasGaps()
                    ? 0
                    : file.rows() - live.within(file.firstId(), file.endId()).size();
            scanned.add(new ScannedFile(
                    file.file(), new DeadPositions(file, live, dead), ScannedFile.id(scanned.size(), 0)));
        }
        return new DeltaScan(root, shape.metadata, scanned, FileAccess.ALL, context);
    }

    static BatchSource of(
            Path root,
            TableShape shape,
            List<StoredFile> files,
            IdBitmap live,
            List<ScanColumn> stored,
            boolean withIds,
            List<ScanFilter> filters,
            QueryContext context) {
        DeltaScan source = source(root, shape, files, live, context);
        List<ScanColumn> columns = new ArrayList<>(stored);
        if (withIds) {
            source = source.withRowIds();
            columns.add(ScanColumn.plain(shape.schema.size()));
        }
        BatchSource rows = source.scan(new ScanRequest(columns, filters, List.of(), -1), context);
        return withIds ? new StoredFileScan(files, rows) : rows;
    }

    @Override
    public int morsels() {
        return rows.morsels();
    }

    @Override
    public BatchIterator newIterator() {
        BatchIterator input = rows.newIterator();
        LongVector ids = new LongVector(AtomicType.LONG, ColumnarBatch.ROWS);
        return new BatchIterator() {
            private int index = -1;
            private IdBitmap.@Nullable Ranks ranks;

            @Override
            public void open(int morsel) {
                input.open(morsel);
            }

            @Override
            public @Nullable ColumnarBatch next() {
                ColumnarBatch batch = input.next();
                if (batch == null) {
                    return null;
                }
                ColumnVector[] columns = batch.columns.clone();
                number(((LongVector) columns[columns.length - 1]).values, batch.size);
                columns[columns.length - 1] = ids;
                return new ColumnarBatch(columns, batch.size);
            }

            /** The rows of a batch are all from one file. */
            private void number(long[] places, int count) {
                StoredFile file = files.get(ScannedFile.fileOf(places[0]));
                if (index != ScannedFile.fileOf(places[0])) {
                    index = ScannedFile.fileOf(places[0]);
                    ranks = file.hasGaps() ? file.ids().ranks() : null;
                }
                if (ScannedFile.positionOf(places[count - 1]) >= file.rows()) {
                    throw new SinterException(
                            "XX001", "The file " + file.file().path() + " has more rows than were written to it");
                }
                ids.ensureCapacity(count);
                for (int row = 0; row < count; row++) {
                    long position = ScannedFile.positionOf(places[row]);
                    ids.values[row] = ranks == null ? file.firstId() + position : ranks.id(position);
                }
                ids.size = count;
            }

            @Override
            public void close() {
                input.close();
            }
        };
    }
}
