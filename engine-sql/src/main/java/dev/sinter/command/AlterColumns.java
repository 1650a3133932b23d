package dev.sinter.command;

import dev.sinter.analysis.unresolved.FieldsByName;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.table.ColumnAlteration;
import dev.sinter.table.Table;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The alterations of columns. A table that cannot read its stored rows in the new form gets them written afresh. */
public record AlterColumns(List<ColumnEdit> edits) implements Alteration {
    @Override
    public CatalogEntry apply(Altering statement) {
        ColumnEditor editor = new ColumnEditor(statement.name(), statement.entry());
        edits.forEach(editor::apply);
        TableDefinition definition = editor.definition();
        ColumnAlteration alteration = editor.alteration();
        DefaultValues defaults = new DefaultValues(definition.notes(), statement.session(), statement.cancellation());
        alteration.schema().fields().forEach(column -> defaults.check(column, statement.name()));
        if (alteration.effects().isEmpty()) {
            return statement.entry().with(definition);
        }
        Table old = statement.table("a change of columns");
        ColumnAlteration.Result result = old.withColumns(alteration, statement.newContext());
        if (result == null) {
            throw statement.name().unsupported("changing the columns of " + statement.name());
        }
        if (result.filler() != null) {
            LogicalPlan rows = converted(old, alteration.schema(), editor, defaults, statement);
            statement.write(rows, result.table(), result.filler());
        }
        return statement.entry().withTable(result.table()).with(definition);
    }

    /** The old rows as the new table stores them. */
    private static LogicalPlan converted(
            Table old, Schema schema, ColumnEditor editor, DefaultValues defaults, Altering statement) {
        LogicalPlan rows = TableRelation.of(statement.entry().name(), old);
        List<Expression> values = new ArrayList<>();
        for (Field column : schema.fields()) {
            List<String> path = List.of(column.name());
            String source = editor.sourceOf(path);
            Expression value;
            if (source == null) {
                value = Objects.requireNonNullElse(defaults.of(column), Literal.nullOf(column.type()));
            } else {
                Attribute stored = rows.output().get(old.schema().indexOf(source));
                value = FieldsByName.convert(
                        stored, stored.type(), column.type(), path, (field, from, to) -> editor.sourceOf(field));
            }
            values.add(new Alias(value, column.name()));
        }
        Environment session = statement.session();
        LogicalPlan analyzed = session.analyzer(statement.cancellation()).analyze(new Select(values, rows));
        return new Insert(statement.name(), List.of(), analyzed, false)
                .conform(analyzed, schema, session.settings().dialect());
    }
}
