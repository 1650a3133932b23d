package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.Analyzer;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.Routine;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.View;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.tree.TreeNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** CREATE VIEW ... AS. With no {@code columns}, the query's keep their names. */
public record CreateView(NewEntry target, List<String> columns, LogicalPlan query, TableDefinition definition)
        implements Command {
    /** A view of which nothing else is declared. */
    public CreateView(NewEntry target, List<String> columns, LogicalPlan query) {
        this(target, columns, query, TableDefinition.NONE);
    }

    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        if (target.isFree(session.catalog(), true)) {
            target.publish(session.catalog(), define(session, cancellation), cancellation);
        }
        return Results.none();
    }

    /** The checked entry, which is not in the catalog yet. */
    CatalogEntry define(Environment session, Cancellation cancellation) {
        Analyzer analyzer = session.analyzer(cancellation);
        LogicalPlan analyzed = analyzer.analyze(query);
        List<Attribute> output = analyzed.output();
        try {
            View view =
                    madeNow(View.of(query, output, columns, session.settings().dialect()), session, analyzer);
            target.checkColumns(view.schema());
            CatalogEntry entry = CatalogEntry.ofView(target.id(session.catalog()), view);
            analyzer.checkNotRecursive(entry);
            if (TreeNode.identical(definition, TableDefinition.NONE)) {
                return entry;
            }
            ColumnNotes inherited =
                    columns.isEmpty() ? InheritedComments.of(analyzed, session.catalog()) : ColumnNotes.NONE;
            return entry.with(definition.with(inherited.and(definition.notes())).createdNow());
        } catch (SinterException e) {
            throw e.at(target.name().origin());
        }
    }

    /** A definition that will always be read as the session reads SQL now. */
    static View madeNow(View definition, Environment session, Analyzer analyzer) {
        Catalog catalog = session.catalog();
        Set<EntryName> absent = new HashSet<>();
        for (EntryName name : CachedRows.namesIn(definition, catalog)) {
            if (name.lifetime() == EntryName.Lifetime.TEMPORARY && catalog.find(name) == null) {
                absent.add(name);
            }
        }
        for (EntryName name : FunctionNames.calledIn(definition, catalog)) {
            if (name.lifetime() == EntryName.Lifetime.TEMPORARY
                    && catalog.routines().find(name) == null) {
                absent.add(Routine.amongViews(name));
            }
        }
        return definition
                .seeing(analyzer.functions().customNames())
                .madeIn(catalog.currentSchema())
                .madeWithout(Set.copyOf(absent));
    }
}
