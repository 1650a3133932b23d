package dev.sinter.storage;

import dev.sinter.memory.HeapSizes;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.table.UniqueKey;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DebugFlags;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that may have a key, at eight bytes a row. Immutable. Each change adds a {@link HashRun} of its rows, and
 * runs of like size are merged, so there are few. It knows rows by id, so compaction does not concern it, and neither does
 * a deletion: an id that the snapshot lacks is passed over, and dropped at the next merge.
 */
final class KeyIndex {
    /** No run is larger, which bounds the time and the memory that one merge takes. */
    private static final int MAX_RUN =
            (int) Math.min(64L * DebugFlags.MORSEL_ROWS, Runtime.getRuntime().maxMemory() / 256);

    private final UniqueKey key;

    /** In the order of their ids. */
    private final List<HashRun> runs;

    KeyIndex(UniqueKey key) {
        this(key, List.of());
    }

    private KeyIndex(UniqueKey key, List<HashRun> runs) {
        this.key = key;
        this.runs = runs;
    }

    UniqueKey key() {
        return key;
    }

    /** This index with a table's rows from an id on, which starts a group. It fails with 23505 if one repeats a key. */
    KeyIndex plus(TableSnapshot table, long firstId, QueryContext context) {
        List<RowGroup> groups = table.groups();
        List<HashRun> all = new ArrayList<>(runs);
        KeyReader reader = new KeyReader(table, key, context.settings().timeZone());
        KeyReader other = new KeyReader(table, key, context.settings().timeZone());
        try (MemoryBudget budget = Revision.scratch(context)) {
            MemoryBudget.Reservation kept = budget.storage("the index of a key");
            MemoryBudget.Reservation copies = budget.reservation("the index of a key");
            for (int from = RowGroup.search(groups, firstId), to; from < groups.size(); from = to) {
                int rows = 0;
                long base = groups.get(from).firstId();
                to = from;
                while (to < groups.size()
                        && (to == from
                                || (rows + groups.get(to).liveRows() <= MAX_RUN
                                        && HashRun.spans(base, groups.get(to).lastId())))) {
                    rows += groups.get(to++).liveRows();
                }
                kept.grow(8L * rows);
                copies.resize(8L * rows);
                for (HashRun run : hash(groups.subList(from, to), rows, reader, context)) {
                    check(run, all, reader, other, context);
                    all.add(run);
                }
            }
            copies.release();
            merge(all, table, copies);
        }
        return new KeyIndex(key, all);
    }

    /** One run, unless compaction has left the ids of a group further apart than a run's can be. */
    private static List<HashRun> hash(List<RowGroup> groups, int rows, KeyReader reader, QueryContext context) {
        List<HashRun> made = new ArrayList<>();
        HashRun.Builder run = new HashRun.Builder(groups.get(0).firstId(), rows);
        for (RowGroup group : groups) {
            context.cancellation().check();
            int[] selection = group.selection();
            for (int from = 0; from < group.liveRows(); from += ColumnarBatch.ROWS) {
                int count = Math.min(ColumnarBatch.ROWS, group.liveRows() - from);
                ColumnVector[] columns = reader.read(group, selection, from, count);
                for (int row = 0; row < count; row++) {
                    long id = group.id(selection[from + row]);
                    if (!HashRun.spans(run.firstId, id)) {
                        made.add(run.build());
                        run = new HashRun.Builder(id, rows);
                    }
                    if (!KeyReader.hasNull(columns, row)) {
                        run.add(KeyReader.hash(columns, row), id);
                    }
                }
            }
        }
        made.add(run.build());
        return made;
    }

    private static void check(
            HashRun run, List<HashRun> older, KeyReader reader, KeyReader other, QueryContext context) {
        for (int at = 0; at < run.size(); at++) {
            for (int next = at + 1; next < run.size() && run.hash(next) == run.hash(at); next++) {
                refuseIfEqual(run.id(at), run.id(next), reader, other);
            }
        }
        for (HashRun earlier : older) {
            context.cancellation().check();
            for (int at = 0; at < run.size(); at++) {
                int hash = run.hash(at);
                for (int i = earlier.search(hash); i < earlier.size() && earlier.hash(i) == hash; i++) {
                    refuseIfEqual(run.id(at), earlier.id(i), reader, other);
                }
            }
        }
    }

    private static void refuseIfEqual(long id, long otherId, KeyReader reader, KeyReader other) {
        ColumnVector[] theirs = other.read(otherId);
        if (theirs != null && reader.isEqual(id, theirs, 0)) {
            throw reader.duplicate(theirs, 0);
        }
    }

    /** A merge for which there is no room is left to a later change. */
    private static void merge(List<HashRun> runs, TableSnapshot table, MemoryBudget.Reservation copies) {
        for (int last = runs.size() - 1; last > 0; last--) {
            HashRun older = runs.get(last - 1);
            HashRun newer = runs.get(last);
            int size = older.size() + newer.size();
            if (older.size() > 2 * newer.size() + 16
                    || size > MAX_RUN
                    || !HashRun.spans(older.firstId(), newer.lastId())
                    || (size > ColumnarBatch.ROWS && !copies.tryResize(16L * size))) {
                return;
            }
            runs.remove(last);
            runs.set(last - 1, older.merged(newer, table.rows().churn() == 0 ? id -> true : table::contains));
        }
    }

    /** Whether a test holds for some id that has had a hash. */
    boolean anyWith(int hash, LongPredicate test) {
        for (int at = 0; at < runs.size(); at++) {
            HashRun run = runs.get(at);
            for (int i = run.search(hash); i < run.size() && run.hash(i) == hash; i++) {
                if (test.test(run.id(i))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The bytes that it does not share with a relative. */
    @SuppressWarnings("ReferenceEquality")
    long bytesBeyond(@Nullable KeyIndex other) {
        long bytes = 0;
        for (int at = 0; at < runs.size(); at++) {
            if (other == null || at >= other.runs.size() || other.runs.get(at) != runs.get(at)) {
                bytes += HeapSizes.ofArray(8L * runs.get(at).size());
            }
        }
        return bytes;
    }
}
