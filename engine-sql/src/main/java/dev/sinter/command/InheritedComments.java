package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableRelation;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the comments of the tables' columns that a query passes on as they are. */
public final class InheritedComments {
    private InheritedComments() {}

    /** The comments under the given names, one for each column of the query. */
    public static ColumnNotes of(LogicalPlan analyzed, List<String> names, Catalog catalog) {
        Map<Attribute, ColumnNotes> stored = new HashMap<>();
        Map<Attribute, Attribute> aliased = new HashMap<>();
        for (LogicalPlan node : CachedRows.nodesOf(analyzed, new ArrayList<>())) {
            if (node instanceof TableRelation relation && relation.followsName()) {
                addStored(relation, catalog, stored);
            } else if (node instanceof Project project) {
                for (NamedExpression column : project.columns()) {
                    if (column instanceof Alias alias && alias.unaliased() instanceof Attribute source) {
                        aliased.put(alias.toAttribute(), source);
                    }
                }
            }
        }
        ColumnNotes notes = ColumnNotes.NONE;
        for (int i = 0; !stored.isEmpty() && i < names.size(); i++) {
            Attribute column = analyzed.output().get(i);
            for (int steps = aliased.size(); steps > 0 && !stored.containsKey(column); steps--) {
                column = aliased.getOrDefault(column, column);
            }
            ColumnNotes own = stored.get(column);
            notes = own == null ? notes : notes.and(own.commentsAs(List.of(), List.of(names.get(i))));
        }
        return notes;
    }

    private static void addStored(TableRelation relation, Catalog catalog, Map<Attribute, ColumnNotes> stored) {
        ColumnNotes notes = notesOf(relation, catalog);
        if (!notes.comments().isEmpty()) {
            for (Attribute column : relation.output()) {
                stored.put(column, notes.commentsAs(List.of(column.name()), List.of()));
            }
        }
    }

    /** A table's columns, with their comments as metadata. */
    public static StructType columnsOf(TableRelation relation, Catalog catalog) {
        return notesOf(relation, catalog).describing(relation.table().schema());
    }

    private static ColumnNotes notesOf(TableRelation relation, Catalog catalog) {
        List<Attribute> columns = relation.output();
        List<String> name = columns.isEmpty() || !relation.followsName()
                ? List.of()
                : columns.get(0).qualifier();
        CatalogEntry entry = name.isEmpty() ? null : catalog.find(name);
        return entry != null && relation.table().equals(entry.table())
                ? entry.definition().notes()
                : ColumnNotes.NONE;
    }

    /** The comments under the names of the query's own columns. */
    public static ColumnNotes of(LogicalPlan analyzed, Catalog catalog) {
        return of(analyzed, analyzed.output().stream().map(Attribute::name).toList(), catalog);
    }
}
