package dev.sinter.database.table;

import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.Pushdown;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanDescription;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.TableSource;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A state of a table, read from its files and blocks. Nothing is proven about its values. */
final class StreamedRows implements TableSource {
    private final TableStore store;
    private final TableState state;
    private final Schema schema;
    private @Nullable List<@Nullable ColumnStatistics> estimates;

    StreamedRows(TableStore store, TableState state, boolean withIds) {
        this.store = store;
        this.state = state;
        schema = withIds ? state.shape().schemaWithIds() : state.shape().schema;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public String describe() {
        return "delta " + store.host.folder();
    }

    @Override
    public long rowCount() {
        return state.live().size();
    }

    @Override
    public long maxRows() {
        return rowCount();
    }

    @Override
    public synchronized @Nullable ColumnStatistics estimate(int ordinal) {
        if (estimates == null) {
            estimates = store.withContext(this::estimateAll);
        }
        return ordinal < estimates.size() ? estimates.get(ordinal) : null;
    }

    private List<@Nullable ColumnStatistics> estimateAll(QueryContext context) {
        List<StoredFile> files = store.readers.during(state, context).liveFiles();
        List<@Nullable ColumnStatistics> all = new ArrayList<>();
        TableSource source = StoredFileScan.source(store.host.folder(), state.shape(), files, context);
        for (int ordinal = 0; !files.isEmpty() && ordinal < state.shape().schema.size(); ordinal++) {
            all.add(source.estimate(ordinal));
        }
        return all;
    }

    @Override
    public Pushdown pushdown(ScanFilter kernel) {
        return Pushdown.INEXACT;
    }

    @Override
    public boolean takesRuntimeFilters(ScanColumn column) {
        return true;
    }

    @Override
    public String explain(ScanDescription scan) {
        return "FileScan " + describe() + " " + scan.output() + " " + scan.filtersAndSchema(schema, scan.used());
    }

    @Override
    public BatchSource scan(ScanRequest request, QueryContext context) {
        return store.scan(state, 0, request.ordinals(), request.kernels(), context);
    }
}
