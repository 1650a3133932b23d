package dev.sinter.table;

import dev.sinter.source.SourceFilter;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;

/**
 * The parts from which a source makes a scan's line in a plan.
 *
 * @param table the name by which the query reads the table
 * @param output the columns that come out, as the operators above name them
 * @param produced the ordinals of those columns
 * @param used the ordinals of all columns that the query uses, if only in a filter, in rising order
 * @param conditions the pushed conditions as expressions
 * @param filters those of them that can be said as plain data
 */
public record ScanDescription(
        String table,
        String output,
        List<Integer> produced,
        List<Integer> used,
        List<String> conditions,
        List<SourceFilter> filters) {
    /** The filters and some of a table's columns, in Spark's words. */
    public String filtersAndSchema(Schema schema, List<Integer> ordinals) {
        List<Field> fields = new ArrayList<>();
        for (int ordinal : ordinals) {
            fields.add(schema.field(ordinal));
        }
        return "PushedFilters: " + FilterText.of(filters) + ", ReadSchema: " + new StructType(fields).sql();
    }
}
