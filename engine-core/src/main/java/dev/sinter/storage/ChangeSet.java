package dev.sinter.storage;

import dev.sinter.context.Cancellation;
import dev.sinter.storage.chunk.Chunk;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanColumn;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The ids of rows to delete, and rows to append. An update is one of each. Unless they came with ids, the appended rows get them from the
 * snapshot to which the change is {@link TableSnapshot#apply applied}, so it can be applied to several. Immutable.
 */
public final class ChangeSet {
    private final Schema schema;
    private final IdSet deleted;
    private final List<RowGroup> groups;
    private final List<ColumnValues> values;
    private final long appendedRows;

    /** Whether the appended rows came with ids, which they keep. */
    private final boolean hasIds;

    ChangeSet(Schema schema, IdSet deleted, List<RowGroup> groups, List<ColumnValues> values, boolean hasIds) {
        this.hasIds = hasIds;
        this.schema = schema;
        this.deleted = deleted;
        this.groups = groups;
        this.values = values;
        long rows = 0;
        for (RowGroup group : groups) {
            rows += group.rows();
        }
        appendedRows = rows;
    }

    /** A change that appends nothing. */
    public static ChangeSet deleting(Schema schema, long[] ids) {
        return new ChangeSet(
                schema, IdSet.of(ids), List.of(), Collections.nCopies(schema.size(), ColumnValues.NONE), false);
    }

    public Schema schema() {
        return schema;
    }

    public long deletedRows() {
        return deleted.size();
    }

    /** A new array, in ascending order. */
    public long[] deletedIds() {
        return deleted.toArray();
    }

    public boolean deletes(long id) {
        return deleted.contains(id);
    }

    public long appendedRows() {
        return appendedRows;
    }

    public boolean isEmpty() {
        return appendedRows == 0 && deleted.size() == 0;
    }

    /** The appended rows, in order. */
    public BatchSource rows() {
        List<ScanColumn> columns = new ArrayList<>();
        for (int ordinal = 0; ordinal < schema.size(); ordinal++) {
            columns.add(ScanColumn.plain(ordinal));
        }
        return new BatchSource() {
            @Override
            public int morsels() {
                return groups.size();
            }

            @Override
            public BatchIterator newIterator() {
                return new ScanIterator(
                        schema, values::get, groups, columns, new RowSelector(List.of()), new Cancellation());
            }
        };
    }

    /** The same change to a table that has only some of the columns. */
    public ChangeSet project(List<Integer> ordinals) {
        List<Field> fields = new ArrayList<>();
        List<ColumnValues> kept = new ArrayList<>();
        for (int ordinal : ordinals) {
            fields.add(schema.field(ordinal));
            kept.add(values.get(ordinal));
        }
        List<RowGroup> narrow = new ArrayList<>();
        for (RowGroup group : groups) {
            Chunk[] chunks = new Chunk[ordinals.size()];
            for (int i = 0; i < chunks.length; i++) {
                chunks[i] = group.chunks()[ordinals.get(i)];
            }
            narrow.add(group.withChunks(chunks));
        }
        return new ChangeSet(new Schema(fields), deleted, narrow, kept, hasIds);
    }

    /** The same rows to append, with other rows to delete. */
    public ChangeSet withDeleted(long[] ids) {
        return with(IdSet.of(ids));
    }

    ChangeSet with(IdSet others) {
        return new ChangeSet(schema, others, groups, values, hasIds);
    }

    boolean hasIds() {
        return hasIds;
    }

    IdSet deleted() {
        return deleted;
    }

    List<RowGroup> groups() {
        return groups;
    }

    ColumnValues values(int ordinal) {
        return values.get(ordinal);
    }
}
