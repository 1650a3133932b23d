package dev.sinter.database.table;

import dev.sinter.files.delta.scan.DeltaScan;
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
import dev.sinter.vector.dictionary.Dictionary;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A state of a table, read from its files and blocks by one query. Nothing is proven about its values. */
final class StreamedRows implements TableSource {
    private final Path root;
    private final TableState state;
    private final Schema schema;
    private final DeltaScan files;
    private final boolean onlyFiles;

    StreamedRows(TableStore store, TableState seen, boolean withIds, QueryContext context) {
        root = store.host.folder();
        state = store.readers.during(seen, context);
        schema = withIds ? state.shape().schemaWithIds() : state.shape().schema;
        files = StoredFileScan.source(root, state.shape(), state.liveFiles(), state.live(), context);
        onlyFiles = state.parts().heapBytes == 0;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public String describe() {
        return "delta " + root;
    }

    @Override
    public long rowCount() {
        return state.live().size();
    }

    @Override
    public long maxRows() {
        return rowCount();
    }

    private boolean isStored(int ordinal) {
        return ordinal < state.shape().schema.size();
    }

    @Override
    public @Nullable ColumnStatistics estimate(int ordinal) {
        return isStored(ordinal) ? files.estimate(ordinal) : null;
    }

    @Override
    public @Nullable Dictionary collectDictionary(int ordinal, QueryContext context) {
        return onlyFiles && isStored(ordinal) ? files.collectDictionary(ordinal, context) : null;
    }

    @Override
    public Pushdown pushdown(ScanFilter kernel) {
        return onlyFiles ? files.pushdown(kernel) : Pushdown.INEXACT;
    }

    @Override
    public boolean takesRuntimeFilters(ScanColumn column) {
        return !column.codes();
    }

    @Override
    public String explain(ScanDescription scan) {
        return "FileScan " + describe() + " " + scan.output() + " " + scan.filtersAndSchema(schema, scan.used());
    }

    @Override
    public BatchSource scan(ScanRequest request, QueryContext context) {
        return new PartScan(root, state.shape(), state.parts().since(0), state.live(), request, context);
    }
}
