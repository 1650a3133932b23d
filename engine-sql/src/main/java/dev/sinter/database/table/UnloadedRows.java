package dev.sinter.database.table;

import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.TableSource;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A state of a table that is not wholly in memory, until the planner says which columns a scan reads. What is known of the
 * columns that are in memory already holds whichever way the rows are read in the end.
 */
final class UnloadedRows implements TableSource {
    private final TableStore store;
    private final TableState state;
    private final boolean withIds;

    private final @Nullable TableSource resident;
    private final Map<Integer, @Nullable ColumnStatistics> estimates = new HashMap<>();

    UnloadedRows(TableStore store, TableState state, boolean withIds, @Nullable ResidentImage image) {
        this.store = store;
        this.state = state;
        this.withIds = withIds;

        resident = image == null ? null : image.source(withIds);
    }

    @Override
    public Schema schema() {
        return withIds ? state.shape().schemaWithIds() : state.shape().schema;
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
    public @Nullable ColumnStatistics statistics(int ordinal) {
        return resident == null ? null : resident.statistics(ordinal);
    }

    @Override
    public synchronized @Nullable ColumnStatistics estimate(int ordinal) {
        ColumnStatistics known = resident == null ? null : resident.estimate(ordinal);
        if (known == null && !estimates.containsKey(ordinal)) {
            estimates.put(
                    ordinal, store.withContext(context -> streamed(context).estimate(ordinal)));
        }
        return known != null ? known : estimates.get(ordinal);
    }

    private StreamedRows streamed(QueryContext context) {
        return new StreamedRows(store, state, withIds, context);
    }

    @Override
    public boolean hasCheapBatches() {
        return resident != null;
    }

    @Override
    public void keepFor(QueryContext query) {
        store.readers.during(state, query);
    }

    @Override
    public TableSource prepared(List<Integer> ordinals, QueryContext context) {
        List<Integer> columns = new ArrayList<>(ordinals);
        columns.removeIf(ordinal -> ordinal >= state.shape().schema.size());
        ResidentImage image = store.residence.imageFor(state, columns, context);
        return image == null ? streamed(context) : image.source(withIds);
    }

    /** For those who read the rows once, and without a plan. */
    @Override
    public BatchSource scan(ScanRequest request, QueryContext context) {
        return streamed(context).scan(request, context);
    }
}
