package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.table.IfExists;
import dev.sinter.table.TableWriter;
import dev.sinter.types.Layout;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One statement's rows on their way into a table in memory. Writes to one table may run side by side. */
final class MemoryWriter implements TableWriter {
    /** What becomes of the rows that the table has. */
    enum Mode {
        APPEND,
        OVERWRITE,
        /** An overwrite that counts the rows which it leaves out. */
        DELETE
    }

    private final MemoryTable table;
    private final Mode mode;
    private final List<RowGroupSink> sinks = new ArrayList<>();
    /** One for each column of strings. */
    private final @Nullable SharedDictionary[] shared;

    private @Nullable QueryContext begun;
    private boolean committed;

    MemoryWriter(MemoryTable table, Mode mode) {
        this.table = table;
        this.mode = mode;
        this.shared = new SharedDictionary[table.schema().size()];
    }

    @Override
    public String describe() {
        return "memory, " + (mode == Mode.APPEND ? IfExists.APPEND : IfExists.REPLACE).describe();
    }

    @Override
    public synchronized boolean begin(QueryContext context) {
        begun = context;
        return true;
    }

    private QueryContext context() {
        return Objects.requireNonNull(begun, "not begun");
    }

    @Override
    public boolean keepsRowsHere() {
        return true;
    }

    @Override
    public synchronized BatchSink newSink() {
        for (int ordinal = 0; sinks.isEmpty() && ordinal < shared.length; ordinal++) {
            if (table.schema().field(ordinal).type().layout() == Layout.BYTES) {
                shared[ordinal] = new SharedDictionary(context().memory().storage("the table being written"));
            }
        }
        RowGroupSink sink = new RowGroupSink(
                table.schema(),
                shared,
                context().memory().storage("the table being written"),
                context().memory().share());
        sinks.add(sink);
        return sink;
    }

    /** Publishes the rows of all sinks, in morsel order, after whatever the table holds by now or in its place. */
    @Override
    public synchronized long commit() {
        if (committed) {
            throw SinterException.internal("a write was committed twice");
        }
        committed = true;
        try {
            List<RowGroupSink.Sealed> added = new ArrayList<>();
            for (RowGroupSink sink : sinks) {
                sink.close();
                added.addAll(sink.sealed);
            }
            added.sort(Comparator.comparingInt(RowGroupSink.Sealed::morsel));
            long rows = 0;
            for (RowGroupSink.Sealed sealed : added) {
                rows += sealed.group().rows();
            }
            if (mode != Mode.APPEND) {
                TableSnapshot none = MemoryTable.empty(table.schema());
                long before = table.overwrite(
                        added.isEmpty() ? none : extendWithinBudget(none, added),
                        context().cancellation());
                return mode == Mode.DELETE ? before - rows : rows;
            }
            if (!added.isEmpty()) {
                table.update(
                        before -> extendWithinBudget(before, added), context().cancellation());
            }
            return rows;
        } finally {
            abort();
        }
    }

    @Override
    public synchronized void abort() {
        sinks.forEach(RowGroupSink::releaseMemory);
        sinks.clear();
        for (int ordinal = 0; ordinal < shared.length; ordinal++) {
            SharedDictionary dictionary = shared[ordinal];
            if (dictionary != null) {
                dictionary.releaseMemory();
                shared[ordinal] = null;
            }
        }
    }

    /** Dictionaries and small groups are copied on their way into a snapshot. */
    private TableSnapshot extendWithinBudget(TableSnapshot before, List<RowGroupSink.Sealed> added) {
        long copied = 0;
        for (RowGroupSink.Sealed sealed : added) {
            copied += Compaction.isSmall(sealed.group()) ? sealed.group().retainedBytes() : 0;
        }
        for (int ordinal = 0; ordinal < table.schema().size(); ordinal++) {
            SharedDictionary dictionary = shared[ordinal];
            long entries = dictionary == null ? 0 : dictionary.entries.retainedBytes();

            copied += entries + before.column(ordinal).dictionary().retainedBytes();
        }
        try (MemoryBudget copies = new MemoryBudget(
                context().memory().pool(), Long.MAX_VALUE, 1, context().cancellation())) {
            copies.reservation("the table being written").grow(copied);
            return extend(before, added);
        }
    }

    private TableSnapshot extend(TableSnapshot before, List<RowGroupSink.Sealed> added) {
        Schema schema = table.schema();
        List<RowGroup> groups = new ArrayList<>();
        for (RowGroup group : before.groups()) {
            groups.add(group.copy());
        }
        for (RowGroupSink.Sealed sealed : added) {
            groups.add(sealed.group());
        }
        int width = schema.size();
        DistinctSketch[] sketches = new DistinctSketch[width];
        Dictionary[] dictionaries = new Dictionary[width];
        long[] textBytes = new long[width];
        context().workers().forEach(width, ordinal -> {
            StoredColumn old = before.column(ordinal);
            sketches[ordinal] = new DistinctSketch();
            sketches[ordinal].addAll(old.sketch());
            textBytes[ordinal] = old.textBytes();
            for (RowGroupSink sink : sinks) {
                sketches[ordinal].addAll(sink.encoders[ordinal].sketch);
                if (sink.encoders[ordinal] instanceof StringEncoder strings) {
                    textBytes[ordinal] += strings.textBytes();
                }
            }
            SharedDictionary written = shared[ordinal];
            dictionaries[ordinal] = written == null
                    ? Dictionary.EMPTY
                    : new DictionaryMerge(
                                    schema.field(ordinal).type(), ordinal, groups, added.size(), written, context())
                            .run(old, sketches[ordinal].estimate(), textBytes[ordinal]);
        });

        List<RowGroup> compacted = Compaction.compact(groups, before.groups().size(), schema, dictionaries, context());
        StoredColumn[] columns = new StoredColumn[width];
        context().workers().forEach(width, i -> {
            StatisticsBuilder survey = new StatisticsBuilder(schema.field(i).type(), i, compacted);
            columns[i] = survey.describe(dictionaries[i], sketches[i], textBytes[i], before.rowCount(), context());
        });
        context().cancellation().check();
        return new TableSnapshot(
                schema, compacted, List.of(columns), before, context().memory().pool());
    }
}
