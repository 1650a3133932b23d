package dev.sinter.storage;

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
import dev.sinter.vector.Value;
import dev.sinter.vector.dictionary.Dictionary;
import org.jspecify.annotations.Nullable;

/** A snapshot with the ids of its rows as a last column. They have no chunks, so no kernel can test them. */
final class IdentifiedRows implements TableSource {
    private final TableSnapshot rows;
    private final Schema schema;
    private final int id;

    IdentifiedRows(TableSnapshot rows) {
        this.rows = rows;
        schema = ChangeBuilder.withIdColumn(rows.schema());
        id = rows.schema().size();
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
    public ColumnStatistics statistics(int ordinal) {
        if (ordinal < id) {
            return rows.statistics(ordinal);
        }
        return new ColumnStatistics(
                0, rowCount(), new Value().setWide(0, 0), new Value().setWide(0, rows.nextId()), true, true, 8);
    }

    @Override
    public @Nullable Dictionary dictionary(int ordinal) {
        return ordinal < id ? rows.dictionary(ordinal) : null;
    }

    @Override
    public @Nullable StoredStrings storedStrings(int ordinal) {
        return ordinal < id ? rows.storedStrings(ordinal) : null;
    }

    @Override
    public Pushdown pushdown(ScanFilter kernel) {
        boolean testsId = kernel.ordinal() == id
                || (kernel instanceof ScanFilter.ColumnComparison comparison && comparison.otherOrdinal() == id);
        return testsId ? Pushdown.UNSUPPORTED : rows.pushdown(kernel);
    }

    @Override
    public boolean takesRuntimeFilters(ScanColumn column) {
        return column.ordinal() < id;
    }

    @Override
    public boolean canClusterBy(int ordinal) {
        return ordinal < id && rows.canClusterBy(ordinal);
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
        return rows.scan(request, context);
    }
}
