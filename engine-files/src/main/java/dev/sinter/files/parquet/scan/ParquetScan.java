package dev.sinter.files.parquet.scan;

import dev.sinter.context.QueryContext;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.parquet.column.FileColumns;
import dev.sinter.source.BatchSource;
import dev.sinter.source.ColumnStatistics;
import dev.sinter.storage.ScanFilter;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One Parquet file as one query reads it. */
public final class ParquetScan implements FileScan {
    private final FileColumns columns;
    private final Schema table;

    public ParquetScan(FileColumns columns, Schema table) {
        this.columns = columns;
        this.table = table;
    }

    @Override
    public long rowCount() {
        return columns.footer().rows();
    }

    @Override
    public @Nullable ColumnStatistics estimate(int ordinal) {
        Field field = table.field(ordinal);
        ChunkStatistics chunks = ChunkStatistics.of(columns, field);
        return chunks == null ? null : FooterEstimate.of(columns.footer(), chunks, field.type());
    }

    @Override
    public boolean handles(ScanFilter filter) {
        return !filter.advisory() && canTest(filter);
    }

    private boolean canTest(ScanFilter filter) {
        DataType type = table.field(filter.ordinal()).type();
        return filter instanceof ScanFilter.IsNull
                || filter instanceof ScanFilter.IsNotNull
                || filter instanceof ScanFilter.Text
                || type.layout().isInteger()
                || type.isFloating();
    }

    @Override
    public BatchSource read(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
        List<ScanFilter> testable = new ArrayList<>();
        for (ScanFilter filter : filters) {
            if (canTest(filter)) {
                testable.add(filter);
            }
        }
        return new RowGroupSource(columns, table, ordinals, testable, context);
    }
}
