package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedTableFunction;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.Routine;
import dev.sinter.catalog.View;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.transaction.Transaction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the name in a statement about a function means. As in Spark, a lasting function's is kept in lower case. */
final class FunctionNames {
    private FunctionNames() {}

    static EntryName ofNew(NewEntry target, Catalog catalog) {
        EntryName id = target.temporary()
                ? temporary(target.name())
                : catalog.newName(target.name().parts());
        if (id.name().isBlank() || id.name().contains(".")) {
            throw new SinterException("42602", "A function's name cannot be empty or have a dot in it");
        }
        return id.isTemporary() ? id : id.sibling(Names.key(id.name()));
    }

    static EntryName temporary(TableName name) {
        List<String> parts = name.parts();
        if (parts.size() > 1 && !Catalog.namesSession(parts)) {
            throw name.error("42602", "A temporary function is in no schema, so it cannot be named " + name);
        }
        return EntryName.temporary(parts.get(parts.size() - 1));
    }

    /** The lasting function of a name, or null if there is none. A name that means another kind is an error. */
    static @Nullable Routine lasting(TableName name, String statement, Environment session) {
        Catalog catalog = session.catalog();
        EntryName place = catalog.locate(name.parts());
        Routine found = place == null ? null : catalog.routines().find(place);
        if (found != null && !found.id().isTemporary()) {
            return found;
        }
        String simple = name.parts().size() == 1 ? name.parts().get(0) : "";
        if (found != null
                || catalog.routines().find(EntryName.temporary(simple)) != null
                || session.analyzer().functions().custom(simple) != null) {
            throw name.error(
                    "42809",
                    name + " is a temporary function, which only DROP TEMPORARY FUNCTION takes, not " + statement);
        }
        requireNotBuiltIn(simple, name, statement);
        return null;
    }

    static void requireNotBuiltIn(String simple, TableName name, String statement) {
        if (FunctionRegistry.builtIn().contains(simple)) {
            throw name.error("42809", name + " is a built-in function, which " + statement + " does not take");
        }
    }

    /** Changes what a name means, in turn with other writes, and uncaches the views that call the function. */
    static void change(EntryName id, Catalog catalog, Cancellation cancellation, Runnable change) {
        Transaction.run(cancellation, transaction -> {
            transaction.willChange(catalog.resource(Routine.amongViews(id)));
            transaction.onCommit(() -> {
                change.run();
                CachedRows.forgetReadersOf(Routine.amongViews(id), catalog);
            });
            return id;
        });
    }

    /** All that the calls in a definition may mean, whether or not there are such functions. */
    static List<EntryName> calledIn(View definition, Catalog catalog) {
        Set<String> written = new HashSet<>();
        addCalls(definition.query(), written);
        List<EntryName> names = new ArrayList<>();
        for (String name : written) {
            Optional.ofNullable(catalog.locate(List.of(name.split("\\.", -1)), definition.currentSchema()))
                    .ifPresent(names::add);
            names.add(EntryName.temporary(name));
        }
        return names;
    }

    private static void addCalls(LogicalPlan query, Set<String> names) {
        query.forEach(operator -> {
            List<Expression> expressions = new ArrayList<>(operator.expressions());
            if (operator instanceof UnresolvedTableFunction function) {
                names.add(function.name());
            } else if (operator instanceof Select select && select.clauses().groupBy() != null) {
                expressions.addAll(select.clauses().groupBy().keys());
            }
            for (Expression expression : expressions) {
                expression.collect(UnresolvedFunction.class).forEach(call -> names.add(call.name()));
                expression.collect(SubqueryExpression.class).forEach(subquery -> addCalls(subquery.plan(), names));
            }
        });
    }

    static SinterException notFound(TableName name, Catalog catalog) {
        return catalog.routines().notFound(name.parts(), List.of()).at(name.origin());
    }
}
