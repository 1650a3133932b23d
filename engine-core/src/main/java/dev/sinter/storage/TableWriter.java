package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** One statement's rows on their way into a table. Nothing is visible before {@link #commit()}. */
public final class TableWriter {
    private final MemoryTable table;
    private final QueryContext context;
    private final List<RowGroupSink> sinks = new ArrayList<>();
    private boolean committed;

    TableWriter(MemoryTable table, QueryContext context) {
        this.table = table;
        this.context = context;
    }

    /** A destination for one worker's rows, whose vectors have the layouts of the table's columns. */
    public synchronized BatchSink newSink() {
        RowGroupSink sink = new RowGroupSink(
                table.schema(),
                context.memory().storage("the table being written"),
                context.memory().share());
        sinks.add(sink);
        return sink;
    }

    /** Publishes the rows of all sinks, in morsel order, after whatever the table holds by now, and counts them. */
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
            if (!added.isEmpty()) {
                table.update(before -> extendWithinBudget(before, added), context.cancellation());
            }
            return rows;
        } finally {
            abandon();
        }
    }

    /** Frees the rows that were not committed. */
    public synchronized void abandon() {
        sinks.forEach(RowGroupSink::releaseMemory);
        sinks.clear();
    }

    /** Dictionaries and small groups are copied on their way into a snapshot. */
    private TableSnapshot extendWithinBudget(TableSnapshot before, List<RowGroupSink.Sealed> added) {
        long copied = 0;
        for (RowGroupSink.Sealed sealed : added) {
            copied += Compaction.isSmall(sealed.group()) ? sealed.group().retainedBytes() : 0;
        }
        for (int ordinal = 0; ordinal < table.schema().size(); ordinal++) {
            long entries = 0;
            for (RowGroupSink sink : sinks) {
                entries += sink.encoders[ordinal] instanceof StringEncoder strings
                        ? strings.dictionary.retainedBytes()
                        : 0;
            }
            copied += entries + before.column(ordinal).dictionary().retainedBytes();
        }
        try (MemoryBudget copies =
                new MemoryBudget(context.memory().pool(), Long.MAX_VALUE, 1, context.cancellation())) {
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
        for (int ordinal = 0; ordinal < width; ordinal++) {
            StoredColumn old = before.column(ordinal);
            sketches[ordinal] = new DistinctSketch();
            sketches[ordinal].addAll(old.sketch());
            textBytes[ordinal] = old.textBytes();
            List<StringEncoder> stringEncoders = new ArrayList<>();
            for (RowGroupSink sink : sinks) {
                sketches[ordinal].addAll(sink.encoders[ordinal].sketch);
                if (sink.encoders[ordinal] instanceof StringEncoder strings) {
                    stringEncoders.add(strings);
                    textBytes[ordinal] += strings.textBytes();
                }
            }
            dictionaries[ordinal] = stringEncoders.isEmpty()
                    ? Dictionary.EMPTY
                    : new DictionaryMerge(schema.field(ordinal).type(), ordinal, groups, added, context)
                            .run(old, stringEncoders, sketches[ordinal].estimate(), textBytes[ordinal]);
        }
        List<RowGroup> compacted = Compaction.compact(groups, before.groups().size(), schema, dictionaries, context);
        StoredColumn[] columns = new StoredColumn[width];
        context.workers().forEach(width, i -> {
            StatisticsBuilder survey = new StatisticsBuilder(schema.field(i).type(), i, compacted);
            columns[i] = survey.describe(dictionaries[i], sketches[i], textBytes[i], before.rowCount(), context);
        });
        context.cancellation().check();
        return new TableSnapshot(
                schema, compacted, List.of(columns), before, context.memory().pool());
    }
}
