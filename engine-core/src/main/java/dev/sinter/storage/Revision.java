package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.table.UniqueKey;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.Schema;
import dev.sinter.vector.DebugFlags;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Makes the snapshot that follows from another and a change, at a cost in proportion to the change.
 *
 * <pre>
 * mask the deleted rows ── append groups, in the table's dictionaries ── statistics ── keys ── compaction
 * </pre>
 */
final class Revision {
    private static final int FEWEST_PARALLEL_ROWS = DebugFlags.MORSEL_ROWS / 16;

    private final ChangeSet changes;
    private final Schema schema;
    private final QueryContext context;
    private final List<RowGroup> groups;

    /** The NULLs of each column that are not deleted. */
    private final long[] nulls;

    private TableSnapshot before;
    private long rows;
    private long bytes;
    private long churn;
    private int firstAdded;

    /** No group before this one has become due for compaction. */
    private int firstDue = Integer.MAX_VALUE;

    Revision(TableSnapshot before, ChangeSet changes, QueryContext context) {
        this.before = before;
        this.changes = changes;
        this.context = context;
        schema = before.schema();
        groups = new ArrayList<>(before.groups());
        rows = before.rowCount();
        bytes = before.rows().bytes();
        churn = before.rows().churn() + changes.deletedRows();
        nulls = new long[schema.size()];
        for (int ordinal = 0; ordinal < nulls.length; ordinal++) {
            nulls[ordinal] = before.statistics(ordinal).nullCount();
        }
    }

    /** Waking workers takes longer than a few rows do. */
    static QueryContext forRows(long rows, QueryContext context) {
        return rows < FEWEST_PARALLEL_ROWS ? context.serially() : context;
    }

    /** For copies on their way into a snapshot, which the process must have room for, whatever the query's own limit. */
    static MemoryBudget scratch(QueryContext context) {
        return new MemoryBudget(context.memory().pool(), Long.MAX_VALUE, 1, context.cancellation());
    }

    /** Later rows get no id below {@code leastNextId}. */
    TableSnapshot result(long leastNextId) {
        delete();
        long nextId = before.nextId();
        if (rows == 0) {
            before = before.emptied(Math.max(nextId, leastNextId));
            churn = 0;
        }
        firstAdded = groups.size();
        for (RowGroup group : changes.groups()) {
            RowGroup numbered = changes.hasIds() ? group : group.withIdsFrom(nextId);
            if (numbered.firstId() < nextId) {
                throw SinterException.internal("a row has an id that was given before");
            }
            groups.add(numbered.withChunks(group.chunks().clone()));
            nextId = numbered.lastId() + 1;
        }
        return groups.isEmpty() ? before : finish(Math.max(nextId, leastNextId));
    }

    private void delete() {
        IdSet.Cursor ids = changes.deleted().new Cursor();
        boolean emptied = false;
        for (long id = ids.next(); id >= 0; ) {
            context.cancellation().check();
            int at = RowGroup.search(groups, id);
            if (at == groups.size()) {
                throw gone();
            }
            RowGroup group = groups.get(at);
            long[] live = group.newMask();
            int left = group.liveRows();
            for (long last = group.lastId(); id >= 0 && id <= last; id = ids.next()) {
                int row = group.rowOf(id);
                if (row < 0) {
                    throw gone();
                }
                live[row >>> 6] &= ~(1L << row);
                left--;
            }
            RowGroup masked = group.withLive(live, left);
            countNulls(group, live);
            groups.set(at, masked);
            rows -= group.liveRows() - left;
            bytes += (left == 0 ? 0 : masked.retainedBytes()) - group.retainedBytes();
            emptied |= left == 0;
            if (left > 0 && Compaction.isDue(masked, context.memory().pool())) {
                firstDue = Math.min(firstDue, at);
            }
        }
        if (emptied) {
            long dueId =
                    firstDue == Integer.MAX_VALUE ? -1 : groups.get(firstDue).firstId();
            groups.removeIf(group -> group.liveRows() == 0);
            firstDue = dueId < 0 ? firstDue : RowGroup.search(groups, dueId);
        }
    }

    private static SinterException gone() {
        return new SinterException(
                "40001", "Another transaction has changed or deleted a row that this one changes. Run it again");
    }

    /** Takes away the NULLs in the rows of a group that a new mask lacks. */
    private void countNulls(RowGroup group, long[] after) {
        long[] earlier = group.live();
        for (int ordinal = 0; ordinal < nulls.length; ordinal++) {
            long[] validity = group.chunks()[ordinal].validity;
            for (int word = 0; validity != null && word < after.length; word++) {
                long had = earlier != null ? earlier[word] : -1L >>> Math.max(0, 64 * (word + 1) - group.rows());
                nulls[ordinal] -= Long.bitCount(had & ~after[word] & ~validity[word]);
            }
        }
    }

    private TableSnapshot finish(long nextId) {
        long touched = changes.appendedRows() + changes.deletedRows();
        ColumnValues[] values = new ColumnValues[schema.size()];
        boolean[] recoded = new boolean[schema.size()];
        for (int ordinal = 0; ordinal < values.length; ordinal++) {
            values[ordinal] = before.values(ordinal).plus(changes.values(ordinal));
            recoded[ordinal] = changes.appendedRows() > 0
                    && before.column(ordinal).hasPlainChunks()
                    && DictionaryMerge.suits(values[ordinal], true);
        }
        boolean recodes = false;
        for (boolean each : recoded) {
            recodes |= each;
        }
        QueryContext work = recodes ? context : forRows(touched, context);
        if (changes.appendedRows() > 0) {
            append(values, recoded, recodes, work);
        }
        // Looking at every chunk narrows what deletions have left too wide, and a change of this size pays for it.
        boolean surveys = recodes || 8 * touched >= groups.size();
        StoredColumn[] columns = new StoredColumn[schema.size()];
        work.workers()
                .forEach(
                        columns.length,
                        i -> columns[i] = describe(i, values[i], surveys, work).searchedIf(isSearched(i)));
        TableSnapshot after = new TableSnapshot(
                schema,
                new TableSnapshot.Rows(groups, rows, bytes, nextId, churn, false),
                Arrays.asList(columns),
                before.indexes(),
                before.rowCount() > 0
                        ? before.lineage()
                        : new SnapshotMemory.Lineage(context.memory().pool()));
        if (changes.appendedRows() > 0 && !before.indexes().isEmpty()) {
            List<KeyIndex> indexes = new ArrayList<>();
            for (KeyIndex index : before.indexes()) {
                indexes.add(index.plus(after, groups.get(firstAdded).firstId(), work));
            }
            after = after.with(indexes);
        }
        after = Compaction.tidy(after, before.rows().untidy() ? 0 : firstDue, firstAdded, context);
        context.cancellation().check();
        return after;
    }

    /** Brings the added groups' strings into the table's dictionaries, and counts what they add. */
    private void append(ColumnValues[] values, boolean[] recoded, boolean recodes, QueryContext work) {
        List<RowGroup> added = groups.subList(firstAdded, groups.size());
        for (int at = 0; recodes && at < firstAdded; at++) {
            groups.set(at, groups.get(at).withChunks(groups.get(at).chunks().clone()));
        }
        try (MemoryBudget copies = scratch(context)) {
            work.workers().forEach(values.length, ordinal -> {
                DataType type = schema.field(ordinal).type();
                ColumnValues all = values[ordinal];
                if (before.rowCount() == 0) {
                    values[ordinal] = changes.values(ordinal);
                } else if (type.layout() == Layout.BYTES) {
                    boolean plain = before.column(ordinal).hasPlainChunks();
                    // One small coded chunk would keep a plain column's strings from being fetched late.
                    boolean mayRepeat = !plain || changes.appendedRows() >= DebugFlags.MORSEL_ROWS;
                    SharedDictionary written = SharedDictionary.of(
                            changes.values(ordinal), mayRepeat, copies.reservation(ChangeBuilder.HOLDER));
                    List<RowGroup> merged = recoded[ordinal] ? groups : added;
                    boolean codes = DictionaryMerge.suits(all, plain);
                    values[ordinal] =
                            all.with(new DictionaryMerge(type, ordinal, merged, added.size(), written, copies, work)
                                    .run(all.dictionary(), codes));
                }
            });
        }
        makeSearchable(added);
        bytes = recodes ? 0 : bytes;
        for (RowGroup group : recodes ? groups : added) {
            bytes += group.retainedBytes();
        }
        rows += changes.appendedRows();
        for (RowGroup group : added) {
            Chunk[] chunks = group.chunks();
            for (int ordinal = 0; ordinal < nulls.length; ordinal++) {
                nulls[ordinal] += chunks[ordinal].nullCount;
            }
        }
    }

    /** A large insert in no order is left alone, since its column may have ascended only in the rows before. */
    private void makeSearchable(List<RowGroup> added) {
        for (int ordinal = 0; ordinal < nulls.length; ordinal++) {
            if (isSearched(ordinal) && (changes.deletedRows() > 0 || changes.hasIds() || isKey(ordinal))) {
                for (RowGroup group : added) {
                    group.chunks()[ordinal] = ((IntegerChunk) group.chunks()[ordinal]).searchable();
                }
            }
        }
    }

    private boolean isSearched(int ordinal) {
        return before.column(ordinal).searched()
                || (isKey(ordinal) && schema.field(ordinal).type().layout().isInteger());
    }

    private StoredColumn describe(int ordinal, ColumnValues values, boolean surveys, QueryContext work) {
        DataType type = schema.field(ordinal).type();
        List<RowGroup> added = groups.subList(firstAdded, groups.size());
        ChunkSummary chunks = surveys
                ? ChunkSummary.NONE.plus(groups, ordinal)
                : before.column(ordinal).chunks().plus(added, ordinal);
        boolean coded = type.layout() == Layout.BYTES && !chunks.plain();
        // Every entry of a change's own dictionary occurs.
        boolean counted = coded && before.rowCount() == 0;
        boolean unique = nulls[ordinal] == 0
                && (chunks.strictlyAscending()
                        || isKey(ordinal)
                        || (counted
                                ? values.dictionary().size() == rows
                                : Uniqueness.survives(before, ordinal, changes.deleted(), added, work)));
        StoredColumn column = StoredColumn.of(type, values, chunks, rows, nulls[ordinal], unique);
        if (!unique
                && !counted
                && !added.isEmpty()
                && Uniqueness.isWorthProving(column.statistics(), rows, before.rowCount(), work)
                && Uniqueness.holds(groups, ordinal, rows, type, values, work)) {
            return StoredColumn.of(type, values, chunks, rows, 0, true);
        }
        return column;
    }

    /** If the change breaks the key, no snapshot comes of it. */
    private boolean isKey(int ordinal) {
        for (KeyIndex index : before.indexes()) {
            UniqueKey key = index.key();
            if (key.ordinals().size() == 1 && key.ordinals().get(0) == ordinal) {
                return true;
            }
        }
        return false;
    }
}
