package dev.sinter.files.parquet;

import dev.sinter.context.QueryContext;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.parquet.column.ColumnReader;
import dev.sinter.files.parquet.column.FileColumns;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.source.BatchSource;
import dev.sinter.storage.ScanFilter;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file with a morsel for each row group. */
record ParquetScan(FileColumns columns, Schema table) implements FileScan {
    @Override
    public long rowCount() {
        return columns.footer().rows();
    }

    @Override
    public BatchSource read(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
        return new BatchSource() {
            @Override
            public int morsels() {
                return columns.footer().rowGroups().size();
            }

            @Override
            public BatchIterator newIterator() {
                List<ColumnReader> readers = new ArrayList<>();
                for (int ordinal : ordinals) {
                    readers.add(columns.reader(table.field(ordinal), context));
                }
                return new Rows(columns.footer(), readers);
            }
        };
    }

    private static final class Rows implements BatchIterator {
        private final Footer footer;
        private final List<ColumnReader> readers;
        private final ColumnarBatch batch;
        private long left;

        Rows(Footer footer, List<ColumnReader> readers) {
            this.footer = footer;
            this.readers = readers;
            batch = new ColumnarBatch(new ColumnVector[readers.size()], 0);
        }

        @Override
        public void open(int morsel) {
            RowGroupMetadata group = footer.rowGroups().get(morsel);
            left = group.rows();
            for (ColumnReader reader : readers) {
                reader.open(group);
            }
        }

        @Override
        public @Nullable ColumnarBatch next() {
            if (left == 0) {
                return null;
            }
            batch.size = (int) Math.min(left, ColumnarBatch.ROWS);
            left -= batch.size;
            for (int i = 0; i < readers.size(); i++) {
                batch.columns[i] = readers.get(i).read(batch.size);
            }
            return batch;
        }

        @Override
        public void close() {
            for (ColumnReader reader : readers) {
                reader.close();
            }
        }
    }
}
