package dev.sinter.analysis;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.View;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Dialect;
import dev.sinter.context.Settings;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.plan.LogicalPlan;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a query can see besides its own FROM clause.
 *
 * @param inputs the analyzed plans met so far in the statement
 * @param views the views being expanded, outermost first
 * @param cte the innermost CTE in scope
 * @param outer the expression's scope that this query stands in, if it is a subquery
 */
record AnalysisContext(
        Catalog catalog,
        FunctionRegistry functions,
        NamedFiles files,
        AnalyzedInputs inputs,
        ClockGuess clockGuess,
        Dialect dialect,
        boolean doubleQuotedIdentifiers,
        Cancellation cancellation,
        List<CatalogEntry> views,
        @Nullable CommonTable cte,
        @Nullable Scope outer) {
    static AnalysisContext of(
            Catalog catalog,
            FunctionRegistry functions,
            FileOpener files,
            Settings settings,
            ClockGuess clockGuess,
            Cancellation cancellation) {
        return new AnalysisContext(
                catalog,
                functions,
                new NamedFiles(files, settings),
                new AnalyzedInputs(),
                clockGuess,
                settings.dialect(),
                settings.doubleQuotedIdentifiers(),
                cancellation,
                List.of(),
                null,
                null);
    }

    /** The schema in which names are looked up. In a view it is the one that was current when that was made. */
    String currentSchema() {
        View view = views.isEmpty() ? null : views.get(views.size() - 1).view();
        return view == null ? catalog.currentSchema() : view.currentSchema();
    }

    /** Whether a temporary name was still free when the definition that is being read was made. */
    boolean cameLater(EntryName temporary) {
        View view = views.isEmpty() ? null : views.get(views.size() - 1).view();
        return view != null && view.absent().contains(temporary);
    }

    ZoneId zone() {
        return dialect.zone();
    }

    AnalysisContext with(CommonTable innermost) {
        return new AnalysisContext(
                catalog,
                functions,
                files,
                inputs,
                clockGuess,
                dialect,
                doubleQuotedIdentifiers,
                cancellation,
                views,
                innermost,
                outer);
    }

    AnalysisContext inside(Scope scope) {
        return new AnalysisContext(
                catalog,
                functions,
                files,
                inputs,
                clockGuess,
                dialect,
                doubleQuotedIdentifiers,
                cancellation,
                views,
                cte,
                scope);
    }

    /** A view's definition sees nothing of the query that reads it. */
    AnalysisContext inside(CatalogEntry view, View definition) {
        FunctionRegistry visible = functions.insideView(definition.functions(), view.temporary());
        List<CatalogEntry> nested = LogicalPlan.concat(views, List.of(view));
        return new AnalysisContext(
                catalog,
                visible,
                files,
                inputs.insideView(),
                clockGuess,
                definition.dialect(),
                false,
                cancellation,
                nested,
                null,
                null);
    }
}
