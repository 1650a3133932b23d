package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.context.QueryContext;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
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
        RowGroupSink sink = new RowGroupSink(table.schema(), context.memory().reservation("the table being written"));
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
                table.update(before -> extend(before, added));
            }
            return rows;
        } finally {
            sinks.forEach(RowGroupSink::releaseMemory);
            sinks.clear();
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
            ColumnSurvey survey = new ColumnSurvey(schema.field(i).type(), i, compacted);
            columns[i] = survey.describe(dictionaries[i], sketches[i], textBytes[i], before.rowCount(), context);
        });
        context.cancellation().check();
        return new TableSnapshot(schema, compacted, List.of(columns));
    }
}
