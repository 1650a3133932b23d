package dev.sinter.database.table;

import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.Pushdown;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanDescription;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.StoredStrings;
import dev.sinter.table.TableSource;
import dev.sinter.types.Schema;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table in memory that has only some of a table's columns, as a source that numbers them as the table does. */
final class ResidentColumns implements TableSource {
    private final Schema schema;
    private final TableSource rows;

    /** Each column's position in {@link #rows}, or -1. */
    private final int[] places;

    /** If {@code rows} has a column more than {@code ordinals} names, it is the id, and the last of {@code schema}. */
    ResidentColumns(Schema schema, List<Integer> ordinals, TableSource rows) {
        this.schema = schema;
        this.rows = rows;
        places = new int[schema.size()];
        Arrays.fill(places, -1);
        for (int i = 0; i < rows.schema().size(); i++) {
            places[i < ordinals.size() ? ordinals.get(i) : places.length - 1] = i;
        }
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public String describe() {
        return rows.describe();
    }

    @Override
    public long rowCount() {
        return rows.rowCount();
    }

    @Override
    public long maxRows() {
        return rows.rowCount();
    }

    @Override
    public @Nullable ColumnStatistics statistics(int ordinal) {
        return places[ordinal] < 0 ? null : rows.statistics(places[ordinal]);
    }

    @Override
    public @Nullable ColumnStatistics estimate(int ordinal) {
        return places[ordinal] < 0 ? null : rows.estimate(places[ordinal]);
    }

    @Override
    public @Nullable Dictionary dictionary(int ordinal) {
        return rows.dictionary(places[ordinal]);
    }

    @Override
    public @Nullable StoredStrings storedStrings(int ordinal) {
        return rows.storedStrings(places[ordinal]);
    }

    @Override
    public Pushdown pushdown(ScanFilter kernel) {
        return rows.pushdown(kernel.renumbered(ordinal -> places[ordinal]));
    }

    @Override
    public boolean takesRuntimeFilters(ScanColumn column) {
        return rows.takesRuntimeFilters(placed(column));
    }

    @Override
    public boolean canClusterBy(int ordinal) {
        return places[ordinal] >= 0 && rows.canClusterBy(places[ordinal]);
    }

    @Override
    public boolean hasCheapBatches() {
        return true;
    }

    @Override
    public String explain(ScanDescription scan) {
        return rows.explain(scan);
    }

    @Override
    public BatchSource scan(ScanRequest request, QueryContext context) {
        List<ScanColumn> columns = new ArrayList<>(request.columns());
        columns.replaceAll(this::placed);
        List<ScanFilter> kernels = new ArrayList<>(request.kernels());
        kernels.replaceAll(kernel -> kernel.renumbered(ordinal -> places[ordinal]));
        int cluster = request.clusterOrdinal() < 0 ? -1 : places[request.clusterOrdinal()];
        return rows.scan(new ScanRequest(columns, kernels, List.of(), cluster), context);
    }

    private ScanColumn placed(ScanColumn column) {
        return column.isRowId() ? column : new ScanColumn(places[column.ordinal()], column.dictionary());
    }
}
