package dev.sinter.command;

import dev.sinter.catalog.ColumnNotes;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DESCRIBE of a query or of files: each column's name, type and comment. */
public record Describe(LogicalPlan query) implements Command {
    static final List<String> COLUMNS = List.of("col_name", "data_type", "comment");

    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        LogicalPlan analyzed = session.analyzer(cancellation).analyze(query);
        ColumnNotes notes = InheritedComments.of(analyzed, session.catalog());
        List<List<@Nullable String>> rows = new ArrayList<>();
        CreateTable.schemaOf(analyzed).fields().forEach(column -> rows.add(row(column, notes)));
        return Results.withNulls(COLUMNS, rows);
    }

    static List<@Nullable String> row(Field column, ColumnNotes notes) {
        return Arrays.asList(column.name(), DefinitionText.type(column), notes.comment(List.of(column.name())));
    }
}
