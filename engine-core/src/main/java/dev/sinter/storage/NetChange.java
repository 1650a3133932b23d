package dev.sinter.storage;

import dev.sinter.query.QueryContext;
import dev.sinter.table.ScanColumn;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;

/** Finds the change that leads from a snapshot to one of its descendants. Groups that they share are passed over. */
final class NetChange {
    private NetChange() {}

    static ChangeSet between(TableSnapshot before, TableSnapshot after, QueryContext context) {
        ChangeBuilder appended = new ChangeBuilder(after.schema(), ChangeBuilder.Shape.ROWS, context);
        copy(after, before.nextId(), after.schema().size(), appended, context);
        return appended.build().with(deleted(before, after));
    }

    /** Gives a builder so many columns of the rows from an id on. The column after the table's last is the id. */
    static void copy(TableSnapshot table, long firstId, int width, ChangeBuilder builder, QueryContext context) {
        List<RowGroup> groups = table.groups();
        int first = RowGroup.search(groups, firstId);
        if (first == groups.size()) {
            return;
        }
        List<ScanColumn> columns = new ArrayList<>();
        for (int ordinal = 0; ordinal < width; ordinal++) {
            columns.add(ScanColumn.plain(ordinal));
        }
        ScanIterator rows = new ScanIterator(
                table.schema(), table::values, groups, columns, new RowSelector(List.of()), context.cancellation());
        BatchSink sink = builder.newSink();
        for (int at = first; at < groups.size(); at++) {
            rows.open(at, groups.get(at).rowsBefore(firstId), groups.get(at).rows());
            for (ColumnarBatch batch = rows.next(); batch != null; batch = rows.next()) {
                sink.accept(0, batch);
            }
        }
        sink.finish();
    }

    @SuppressWarnings("ReferenceEquality")
    private static IdSet deleted(TableSnapshot before, TableSnapshot after) {
        IdSet deleted = new IdSet();
        List<RowGroup> later = after.groups();
        int at = 0;
        for (RowGroup group : before.groups()) {
            while (at < later.size() && later.get(at).firstId() < group.firstId()) {
                at++;
            }
            RowGroup match = at < later.size() ? later.get(at) : null;
            if (match == group) {
                continue;
            }
            if (match != null && hasSameIds(group, match)) {
                addMasked(group, match, deleted);
                continue;
            }
            for (int row = 0; row < group.rows(); row++) {
                if (group.isLive(row) && !after.contains(group.id(row))) {
                    deleted.add(group.id(row));
                }
            }
        }
        return deleted;
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean hasSameIds(RowGroup group, RowGroup other) {
        return group.firstId() == other.firstId() && group.rows() == other.rows() && group.ids() == other.ids();
    }

    private static void addMasked(RowGroup before, RowGroup after, IdSet deleted) {
        long[] earlier = before.newMask();
        long[] later = after.newMask();
        for (int word = 0; word < earlier.length; word++) {
            for (long gone = earlier[word] & ~later[word]; gone != 0; gone &= gone - 1) {
                deleted.add(before.id(64 * word + Long.numberOfTrailingZeros(gone)));
            }
        }
    }
}
