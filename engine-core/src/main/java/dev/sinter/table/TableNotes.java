package dev.sinter.table;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a table stores about itself besides its columns, so that every program which opens it knows the same.
 *
 * @param columnComments by the path of a column or field, in lower case
 * @param defaults expressions as SQL, by the name of their column in lower case
 */
public record TableNotes(
        @Nullable String comment,
        Map<String, String> properties,
        Map<List<String>, String> columnComments,
        Map<String, String> defaults) {
    public TableNotes withProperties(Map<String, String> others) {
        return new TableNotes(comment, others, columnComments, defaults);
    }
}
