package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.Pushdown;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.TableSource;
import dev.sinter.table.UniqueKey;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Enforces keys on a table that is not in memory: it indexes the keys of a change, and streams the table's past them. */
public final class KeyCheck {
    static final String DUPLICATE = "23505";

    private KeyCheck() {}

    /**
     * Fails with SQLSTATE 23505 if two rows would have the same key after a change.
     *
     * @param rowsWithIds the table's columns before the change, and then the id of each row
     * @param replay whether the change was made to an earlier state of the table, so that the failure is 40001
     */
    public static void against(
            TableSource rowsWithIds, List<UniqueKey> keys, ChangeSet changes, boolean replay, QueryContext context) {
        try {
            for (int i = 0; changes.appendedRows() > 0 && i < keys.size(); i++) {
                check(rowsWithIds, keys.get(i), changes, context);
            }
        } catch (SinterException failure) {
            throw replay ? asConflict(failure) : failure;
        }
    }

    /** A key that was free when a transaction took it has been taken by another. Other failures stay as they are. */
    static SinterException asConflict(SinterException failure) {
        return failure.sqlState().equals(DUPLICATE)
                ? new SinterException("40001", "Another transaction has written the same key. " + failure.reason())
                : failure;
    }

    private static void check(TableSource table, UniqueKey key, ChangeSet changes, QueryContext context) {
        int width = key.ordinals().size();
        UniqueKey own =
                new UniqueKey(key.name(), IntStream.range(0, width).boxed().toList(), key.primary());
        ChangeSet appended = changes.project(key.ordinals()).with(new IdSet());
        TableSnapshot added =
                TableSnapshot.empty(appended.schema(), 0, List.of(own)).apply(appended, context);
        List<Integer> ordinals = new ArrayList<>(key.ordinals());
        ordinals.add(table.schema().size() - 1);
        BatchSource source = table.scan(
                new ScanRequest(ScanRequest.of(ordinals).columns(), ranges(table, key, added), List.of(), -1), context);
        KeyReader reader = new KeyReader(added, own, context.settings().timeZone());
        try (BatchIterator rows = source.newIterator()) {
            for (int morsel = 0; morsel < source.morsels(); morsel++) {
                rows.open(morsel);
                for (ColumnarBatch batch = rows.next(); batch != null; batch = rows.next()) {
                    context.cancellation().check();
                    probe(batch, added.indexes().get(0), reader, changes);
                }
            }
        }
    }

    /** Kernels by which the table can skip what lies outside the bounds of the new keys. */
    private static List<ScanFilter> ranges(TableSource table, UniqueKey key, TableSnapshot added) {
        List<ScanFilter> kernels = new ArrayList<>();
        for (int i = 0; i < key.ordinals().size(); i++) {
            ColumnStatistics statistics = added.statistics(i);
            Value min = statistics.min();
            Value max = statistics.max();
            if (min != null
                    && max != null
                    && added.schema().field(i).type().layout().isInteger()) {
                ScanFilter range = new ScanFilter.IntegerRange(key.ordinals().get(i), min.low, max.low);
                if (table.pushdown(range) != Pushdown.UNSUPPORTED) {
                    kernels.add(range);
                }
            }
        }
        return kernels;
    }

    private static void probe(ColumnarBatch batch, KeyIndex index, KeyReader reader, ChangeSet changes) {
        ColumnVector[] key = Arrays.copyOf(batch.columns, batch.columns.length - 1);
        long[] ids = ((LongVector) batch.columns[key.length]).values;
        for (int i = 0; i < batch.size; i++) {
            int row = i;
            if (!KeyReader.hasNull(key, row)
                    && index.anyWith(KeyReader.hash(key, row), id -> reader.isEqual(id, key, row))
                    && !changes.deletes(ids[row])) {
                throw reader.duplicate(key, row);
            }
        }
    }
}
