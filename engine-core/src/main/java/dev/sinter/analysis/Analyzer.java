package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Settings;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.plan.LogicalPlan;

/** Turns an unresolved plan into one that the optimizer takes. */
public final class Analyzer {
    public Analyzer(Catalog catalog, FunctionRegistry functions, Settings settings) {}

    public LogicalPlan analyze(LogicalPlan plan) {
        throw SinterException.unsupported("analysis");
    }

    /** The value of an expression that reads no column. {@code role} names it in errors, as in "The time zone". */
    public Literal constant(Expression expression, String role) {
        throw SinterException.unsupported("analysis");
    }

    /** Refuses a view that would read itself, directly or through others, once it is in the catalog. */
    public void checkNotRecursive(CatalogEntry view) {
        throw SinterException.unsupported("analysis");
    }
}
