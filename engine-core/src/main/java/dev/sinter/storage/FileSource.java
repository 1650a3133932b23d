package dev.sinter.storage;

import dev.sinter.query.QueryContext;
import dev.sinter.source.BatchSource;
import dev.sinter.source.FilterText;
import dev.sinter.source.SourceFilter;
import dev.sinter.source.TableSource;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Files, whose scans are handed the same filters as those of a table in memory, and may leave any of them to the engine. */
public interface FileSource extends TableSource {
    /** Whether {@link #scan} drops every row that fails a filter, so that the engine need not test it again. */
    boolean handles(ScanFilter filter);

    /**
     * As {@link #read}, but rows that fail a filter may be left out, and those that fail a handled one must be. A filter
     * may test a column that is not read.
     *
     * @param coded the columns to give as int codes in their {@link #dictionary}; filters still test their strings
     */
    BatchSource scan(
            List<Integer> ordinals, Map<Integer, Dictionary> coded, List<ScanFilter> filters, QueryContext context);

    /**
     * All the strings of a column, if they are few and can be listed cheaply; otherwise null. They come from the data
     * and not from statistics, so proofs may rest on them.
     */
    default @Nullable Dictionary dictionary(int ordinal, QueryContext context) {
        return null;
    }

    /** What a plan shows after the columns, given those of its conditions that have become filters. */
    default String explain(List<Integer> ordinals, List<SourceFilter> pushed) {
        List<Field> fields = new ArrayList<>();
        for (int ordinal : ordinals) {
            fields.add(schema().field(ordinal));
        }
        return "PushedFilters: " + FilterText.of(pushed) + ", ReadSchema: " + new StructType(fields);
    }

    @Override
    default BatchSource read(List<Integer> ordinals, QueryContext context) {
        return scan(ordinals, Map.of(), List.of(), context);
    }
}
