package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.memory.MemoryPool;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.Pushdown;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanDescription;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.StoredSize;
import dev.sinter.table.StoredStrings;
import dev.sinter.table.TableSource;
import dev.sinter.table.UniqueKey;
import dev.sinter.types.Schema;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table in memory at one moment. Immutable: a change gives another snapshot, which shares what has stayed.
 * Each row has an id. Ids ascend, are never given twice, and are the same in every snapshot that has the row.
 */
public final class TableSnapshot implements TableSource {
    /**
     * The row groups, and what a change would otherwise have to walk them for.
     *
     * @param count the rows that are not deleted
     * @param bytes the heap that the groups take
     * @param nextId the id of the next row to be appended
     * @param churn the rows that have been deleted since the dictionaries, sketches and indexes were begun
     * @param untidy whether memory was too short to rewrite some group that is due for it
     */
    record Rows(List<RowGroup> groups, long count, long bytes, long nextId, long churn, boolean untidy) {}

    private final Schema schema;
    private final Rows rows;
    private final List<StoredColumn> columns;
    private final List<KeyIndex> indexes;
    private final long bytes;
    private final Object identity = new Object();
    private final SnapshotMemory memory;
    private volatile @Nullable TableSource withRowIds;
    private volatile boolean sortedResult;

    TableSnapshot(
            Schema schema,
            Rows rows,
            List<StoredColumn> columns,
            List<KeyIndex> indexes,
            SnapshotMemory.Lineage lineage) {
        this.schema = schema;
        this.rows = rows;
        this.columns = columns;
        this.indexes = indexes;
        long held = rows.bytes;
        for (int i = 0; rows.count > 0 && i < columns.size(); i++) {
            held += columns.get(i).values().retainedBytes();
        }
        for (KeyIndex index : indexes) {
            held += index.bytesBeyond(null);
        }
        bytes = held;
        memory = new SnapshotMemory(this, lineage);
    }

    /** Says, before any query reads these rows, whether they are a sorted query's. */
    public void noteSortedResult(boolean sorted) {
        sortedResult = sorted;
    }

    @Override
    public boolean holdsSortedResult() {
        return sortedResult;
    }

    /** No rows. The first to be appended gets the id {@code nextId}. */
    public static TableSnapshot empty(Schema schema, long nextId) {
        return empty(schema, nextId, List.of());
    }

    static TableSnapshot empty(Schema schema, long nextId, List<UniqueKey> keys) {
        List<KeyIndex> indexes = new ArrayList<>();
        for (UniqueKey key : keys) {
            indexes.add(new KeyIndex(key));
        }
        return new TableSnapshot(
                schema,
                new Rows(List.of(), 0, 0, nextId, 0, false),
                Collections.nCopies(schema.size(), StoredColumn.EMPTY),
                indexes,
                new SnapshotMemory.Lineage(MemoryPool.process()));
    }

    // Changing

    /**
     * These rows after a change. The appended ones get the ids from {@link #nextId} on, in order. It fails with SQLSTATE
     * 23505 if two rows would then have the same key, and with 40001 if a row to delete is not here.
     */
    public TableSnapshot apply(ChangeSet changes, QueryContext context) {
        return changes.isEmpty() ? this : new Revision(this, changes, context).result(0);
    }

    /** As {@link #apply}, for a change that was made to an earlier snapshot. A key that is taken by now is a conflict. */
    public TableSnapshot replay(ChangeSet changes, QueryContext context) {
        try {
            return apply(changes, context);
        } catch (SinterException failure) {
            throw KeyCheck.asConflict(failure);
        }
    }

    /**
     * The net change from a snapshot of which this one descends. Rows that were appended and deleted again are left out,
     * so applying it may give the others lower ids than they have here. Its memory is counted until the query ends.
     */
    public ChangeSet changesSince(TableSnapshot ancestor, QueryContext context) {
        return NetChange.between(ancestor, this, context);
    }

    /** These rows, all deleted. */
    public TableSnapshot cleared() {
        return empty(schema, rows.nextId, keys());
    }

    /** These rows, on which from now on these keys are enforced. It fails with SQLSTATE 23505 if they break one. */
    public TableSnapshot withKeys(List<UniqueKey> keys, QueryContext context) {
        List<KeyIndex> built = new ArrayList<>();
        for (UniqueKey key : keys) {
            int known = keys().indexOf(key);
            built.add(known >= 0 ? indexes.get(known) : new KeyIndex(key).plus(this, 0, context));
        }
        return with(built);
    }

    public List<UniqueKey> keys() {
        List<UniqueKey> keys = new ArrayList<>();
        for (KeyIndex index : indexes) {
            keys.add(index.key());
        }
        return keys;
    }

    public long nextId() {
        return rows.nextId;
    }

    /** Whether a row with this id is here. */
    public boolean contains(long id) {
        int at = RowGroup.search(rows.groups, id);
        return at < rows.groups.size() && rows.groups.get(at).rowOf(id) >= 0;
    }

    /** The same rows, with their ids as a last column. */
    public TableSource withRowIds() {
        TableSource view = withRowIds;
        if (view == null) {
            view = new IdentifiedRows(this);
            withRowIds = view;
        }
        return view;
    }

    // Memory

    /** The bytes of the heap that the rows take. */
    public long bytes() {
        return bytes;
    }

    public StoredSize size() {
        return new StoredSize(rows.count, bytes);
    }

    /** Stands for this snapshot in comparisons, without keeping its rows in memory. */
    public Object identity() {
        return identity;
    }

    /** Has the rows count as stored in the memory pool, until each such call has had its {@link #release}. */
    public void hold() {
        memory.hold();
    }

    public void release() {
        memory.release();
    }

    /** The bytes that it does not share with a relative. */
    @SuppressWarnings("ReferenceEquality")
    long bytesBeyond(TableSnapshot other) {
        long own = 0;
        List<RowGroup> theirs = other.rows.groups;
        int at = 0;
        for (int i = 0; i < rows.groups.size(); i++) {
            RowGroup group = rows.groups.get(i);
            while (at < theirs.size()
                    && theirs.get(at) != group
                    && theirs.get(at).firstId() < group.firstId()) {
                at++;
            }
            RowGroup match = at < theirs.size() ? theirs.get(at) : null;
            if (match == group) {
                at++;
            } else {
                own += group.bytesBeyond(match);
            }
        }
        for (int i = 0; i < columns.size(); i++) {
            ColumnValues mine = column(i).values();
            ColumnValues others = other.column(i).values();
            own += mine.dictionary().sharesArraysWith(others.dictionary())
                    ? 0
                    : mine.dictionary().retainedBytes();
            own += mine.sketch() == others.sketch() ? 0 : mine.sketch().retainedBytes();
        }
        for (int i = 0; i < indexes.size(); i++) {
            own += indexes.get(i).bytesBeyond(i < other.indexes.size() ? other.indexes.get(i) : null);
        }
        return own;
    }

    // Reading

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long rowCount() {
        return rows.count;
    }

    @Override
    public ColumnStatistics statistics(int ordinal) {
        return columns.get(ordinal).statistics();
    }

    @Override
    public String describe() {
        return "memory";
    }

    @Override
    public @Nullable Dictionary dictionary(int ordinal) {
        StoredColumn column = columns.get(ordinal);
        return column.hasPlainChunks() || column.dictionary().size() == 0 ? null : column.dictionary();
    }

    @Override
    public @Nullable StoredStrings storedStrings(int ordinal) {
        return ChunkedStrings.of(this, ordinal);
    }

    @Override
    public Pushdown pushdown(ScanFilter kernel) {
        return Pushdown.EXACT;
    }

    @Override
    public boolean takesRuntimeFilters(ScanColumn column) {
        return true;
    }

    @Override
    public boolean hasCheapBatches() {
        return true;
    }

    @Override
    public String explain(ScanDescription scan) {
        return "InMemoryScan " + scan.table() + " " + scan.output()
                + (scan.conditions().isEmpty() ? "" : ", PushedFilters: " + scan.conditions());
    }

    @Override
    public boolean canClusterBy(int ordinal) {
        ColumnStatistics statistics = statistics(ordinal);
        return schema.field(ordinal).type().layout().isInteger()
                && statistics.ascending()
                && statistics.distinctCount() >= 4L * rows.groups.size();
    }

    /** A vector has NULL marks only while its chunk has NULLs. The column after the last is that of the ids. */
    @Override
    public BatchSource scan(ScanRequest request, QueryContext context) {
        for (ScanColumn column : request.columns()) {
            if (column.codes() && dictionary(column.ordinal()) == null) {
                throw SinterException.internal("codes were asked of a column that has no dictionary");
            }
        }
        hold();
        context.memory().onClose(this::release);
        return new SnapshotScan(this, request, context.cancellation());
    }

    Rows rows() {
        return rows;
    }

    List<RowGroup> groups() {
        return rows.groups;
    }

    StoredColumn column(int ordinal) {
        return columns.get(ordinal);
    }

    ColumnValues values(int ordinal) {
        return columns.get(ordinal).values();
    }

    List<KeyIndex> indexes() {
        return indexes;
    }

    SnapshotMemory.Lineage lineage() {
        return memory.lineage();
    }

    TableSnapshot with(List<KeyIndex> others) {
        return new TableSnapshot(schema, rows, columns, others, lineage());
    }

    /** No rows, with the same keys and the same columns to search. */
    TableSnapshot emptied(long nextId) {
        TableSnapshot none = empty(schema, nextId, keys());
        List<StoredColumn> marked = new ArrayList<>();
        for (StoredColumn column : columns) {
            marked.add(StoredColumn.EMPTY.searchedIf(column.searched()));
        }
        return new TableSnapshot(schema, none.rows, marked, none.indexes, none.lineage());
    }

    TableSnapshot in(SnapshotMemory.Lineage other) {
        return new TableSnapshot(schema, rows, columns, indexes, other);
    }

    TableSnapshot with(Rows others) {
        return new TableSnapshot(schema, others, columns, indexes, lineage());
    }
}
