package dev.sinter.files;

import dev.sinter.files.format.FileScan;
import dev.sinter.function.text.LimitedText;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.FieldSelection;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.TextLimit;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file of a table that has columns of type char(n), whose values other programs may have written without their
 * padding. They are padded as they are read, so no test on them is left to the file.
 */
public record PaddedScan(FileScan file, Schema table) implements FileScan {
    /** The scan itself if the table has no such column. */
    public static FileScan of(FileScan file, Schema table) {
        for (Field column : table.fields()) {
            if (column.limit() != null && column.limit().padded()) {
                return new PaddedScan(file, table);
            }
        }
        return file;
    }

    /** The characters to which a column is padded, or 0. */
    private int width(int ordinal) {
        TextLimit limit = ordinal < table.size() ? table.field(ordinal).limit() : null;
        return limit != null && limit.padded() ? limit.length() : 0;
    }

    @Override
    public long rowCount() {
        return file.rowCount();
    }

    @Override
    public boolean keepsToRowCount() {
        return file.keepsToRowCount();
    }

    @Override
    public @Nullable ColumnStatistics estimate(int ordinal) {
        return file.estimate(ordinal);
    }

    @Override
    public FileScan withFields(Map<Integer, FieldSelection> columns) {
        return new PaddedScan(file.withFields(columns), table);
    }

    @Override
    public FileScan alone() {
        return new PaddedScan(file.alone(), table);
    }

    @Override
    public boolean handles(ScanFilter filter) {
        return width(filter.ordinal()) == 0 && file.handles(filter);
    }

    @Override
    public @Nullable Serializable findings(List<Integer> ordinals, boolean divided, QueryContext context) {
        return file.findings(ordinals, divided, context);
    }

    @Override
    public FileScan knowing(Serializable findings) {
        return new PaddedScan(file.knowing(findings), table);
    }

    @Override
    public BatchSource read(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
        return padded(file.read(ordinals, onOthers(filters), context), ordinals);
    }

    @Override
    public BatchSource readLater(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
        return padded(file.readLater(ordinals, onOthers(filters), context), ordinals);
    }

    private List<ScanFilter> onOthers(List<ScanFilter> filters) {
        return filters.stream().filter(filter -> width(filter.ordinal()) == 0).toList();
    }

    private BatchSource padded(BatchSource source, List<Integer> ordinals) {
        int[] widths = ordinals.stream().mapToInt(this::width).toArray();
        return new BatchSource() {
            @Override
            public int morsels() {
                return source.morsels();
            }

            @Override
            public BatchIterator newIterator() {
                return new Padding(source.newIterator(), widths);
            }
        };
    }

    private static final class Padding implements BatchIterator {
        private final BatchIterator rows;
        private final int[] widths;
        private final ColumnarBatch output;
        private final Value text = new Value();
        private final Value padded = new Value();

        Padding(BatchIterator rows, int[] widths) {
            this.rows = rows;
            this.widths = widths;
            this.output = ColumnarBatch.of(Collections.nCopies(widths.length, AtomicType.STRING), 0);
        }

        @Override
        public void open(int morsel) {
            rows.open(morsel);
        }

        @Override
        public @Nullable ColumnarBatch next() {
            ColumnarBatch batch = rows.next();
            if (batch == null) {
                return null;
            }
            for (int i = 0; i < widths.length; i++) {
                if (widths[i] == 0) {
                    output.columns[i] = batch.columns[i];
                } else {
                    pad(batch.columns[i], batch.size, widths[i], output.columns[i]);
                }
            }
            output.size = batch.size;
            return output;
        }

        private void pad(ColumnVector column, int count, int width, ColumnVector out) {
            out.clear();
            for (int row = 0; row < count; row++) {
                if (column.read(row, text).isNull) {
                    out.appendNull();
                } else {
                    LimitedText.pad(text.bytes, text.offset, text.length, width, padded);
                    out.append(padded);
                }
            }
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
