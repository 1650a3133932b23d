package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.table.Table;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a {@link ChangeSet} of the rows that workers give it. The change counts against the budget until this is closed. */
public final class ChangeBuilder implements AutoCloseable {
    /** The columns of the batches. */
    public enum Shape {
        /** The table's. Each row is appended. */
        ROWS,
        /** The table's, an id to delete or NULL, and whether to append the row, as in {@link Table#changer}. */
        CHANGES,
        /** Only an id to delete. */
        IDS,
        /** The table's and the row's id, which it keeps. Ids must ascend, from the snapshot's next on. */
        ROWS_WITH_IDS
    }

    static final String HOLDER = "the table being written";

    private final Schema schema;

    /** The columns that are encoded, among which the ids may be. */
    private final Schema encoded;

    private final Shape shape;
    private final QueryContext context;
    private final List<ChangeSink> sinks = new ArrayList<>();

    /** One for each column of strings. */
    private final @Nullable SharedDictionary[] shared;

    private final BitSet plain = new BitSet();
    private boolean built;

    public ChangeBuilder(Schema schema, Shape shape, QueryContext context) {
        this.schema = schema;
        this.encoded = shape == Shape.ROWS_WITH_IDS ? withIdColumn(schema) : schema;
        this.shape = shape;
        this.context = context;
        shared = new SharedDictionary[encoded.size()];
        for (int ordinal = 0; shape != Shape.IDS && ordinal < schema.size(); ordinal++) {
            if (schema.field(ordinal).type().layout() == Layout.BYTES) {
                shared[ordinal] = new SharedDictionary(context.memory().storage(HOLDER));
            }
        }
    }

    /** A table's columns and then one for the ids of its rows. */
    public static Schema withIdColumn(Schema schema) {
        String name = "_row_id";
        while (hasColumn(schema, name)) {
            name = "_" + name;
        }
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.add(new Field(name, AtomicType.LONG, false));
        return new Schema(fields);
    }

    private static boolean hasColumn(Schema schema, String name) {
        for (Field field : schema.fields()) {
            if (field.name().equalsIgnoreCase(name)) {
                return true;
            }
        }
        return false;
    }

    /** Says that the rows come from a table, so that strings which it has not coded are not coded either. */
    synchronized void updating(TableSnapshot table) {
        for (int ordinal = 0; ordinal < schema.size(); ordinal++) {
            SharedDictionary dictionary = shared[ordinal];
            if (dictionary != null && table.column(ordinal).hasPlainChunks()) {
                dictionary.codeNone();
                plain.set(ordinal);
            }
        }
    }

    /** A destination for one worker's rows. The numbers of their morsels tell the order of all sinks' rows. */
    public synchronized BatchSink newSink() {
        MemoryBudget memory = context.memory();
        RowGroupSink rows =
                shape == Shape.IDS ? null : new RowGroupSink(encoded, shared, memory.storage(HOLDER), memory.share());
        ChangeSink sink = new ChangeSink(shape, schema, rows, memory.reservation("the ids of the rows to delete"));
        sinks.add(sink);
        return sink;
    }

    /** The number of rows that the sinks have taken. */
    public synchronized long count() {
        long count = 0;
        for (ChangeSink sink : sinks) {
            count += sink.count;
        }
        return count;
    }

    /** Ends the sinks. It may be called once. */
    public synchronized ChangeSet build() {
        if (built) {
            throw SinterException.internal("a write was committed twice");
        }
        built = true;
        IdSet deleted = sinks.isEmpty() ? new IdSet() : sinks.get(0).deleted;
        List<RowGroupSink> filled = new ArrayList<>();
        List<RowGroupSink.Sealed> sealed = new ArrayList<>();
        for (int i = 0; i < sinks.size(); i++) {
            ChangeSink sink = sinks.get(i);
            if (i > 0) {
                deleted.takeAll(sink.deleted);
            }
            if (sink.rows != null) {
                sink.rows.close();
                filled.add(sink.rows);
                sealed.addAll(sink.rows.sealed);
            }
        }
        if (sealed.isEmpty()) {
            return new ChangeSet(
                    schema, deleted, List.of(), Collections.nCopies(schema.size(), ColumnValues.NONE), false);
        }
        sealed.sort(Comparator.comparingInt(RowGroupSink.Sealed::morsel));
        List<RowGroup> groups = new ArrayList<>();
        for (RowGroupSink.Sealed each : sealed) {
            groups.add(shape == Shape.ROWS_WITH_IDS ? numbered(each.group(), groups) : each.group());
        }
        ColumnValues[] values = new ColumnValues[schema.size()];
        QueryContext work = Revision.forRows(count(), context);
        try (MemoryBudget copies = Revision.scratch(context)) {
            work.workers().forEach(values.length, i -> values[i] = finish(i, filled, groups, copies, work));
        }
        return new ChangeSet(schema, deleted, groups, List.of(values), shape == Shape.ROWS_WITH_IDS);
    }

    /** The rows, with the ids that they came with. Those that are appended later get ids from {@code nextId} on. */
    public TableSnapshot buildSnapshot(long nextId) {
        return new Revision(TableSnapshot.empty(schema, 0), build(), context).result(nextId);
    }

    private RowGroup numbered(RowGroup group, List<RowGroup> earlier) {
        IntegerChunk ids = (IntegerChunk) group.chunks()[schema.size()];
        long previous = earlier.isEmpty() ? -1 : earlier.get(earlier.size() - 1).lastId();
        if (!ids.strictlyAscending || ids.min <= previous) {
            throw SinterException.internal("the ids of rows do not ascend");
        }
        return group.withChunks(Arrays.copyOf(group.chunks(), schema.size())).withIds(ids);
    }

    /** Gives a column's chunks their final form. */
    private ColumnValues finish(
            int ordinal, List<RowGroupSink> filled, List<RowGroup> groups, MemoryBudget copies, QueryContext work) {
        DataType type = schema.field(ordinal).type();
        DistinctSketch sketch = ColumnValues.NONE.sketch();
        long bytes = 0;
        for (RowGroupSink sink : filled) {
            sketch = sketch.plus(sink.encoders[ordinal].sketch);
            bytes += sink.encoders[ordinal] instanceof StringEncoder strings ? strings.textBytes() : 0;
        }
        long count = 0;
        for (RowGroup group : groups) {
            Chunk chunk = group.chunks()[ordinal];
            count += chunk.rows - chunk.nullCount;
            bytes += type.layout() == Layout.NESTED ? chunk.retainedBytes() : 0;
        }
        ColumnValues values = new ColumnValues(Dictionary.EMPTY, sketch, count, bytes);
        SharedDictionary written = shared[ordinal];
        return written == null || plain.get(ordinal)
                ? values
                : values.with(new DictionaryMerge(type, ordinal, groups, groups.size(), written, copies, work)
                        .run(Dictionary.EMPTY, DictionaryMerge.suits(values, false)));
    }

    @Override
    public synchronized void close() {
        for (ChangeSink sink : sinks) {
            sink.releaseMemory();
        }
        for (SharedDictionary dictionary : shared) {
            if (dictionary != null) {
                dictionary.releaseMemory();
            }
        }
        sinks.clear();
        Arrays.fill(shared, null);
    }
}
