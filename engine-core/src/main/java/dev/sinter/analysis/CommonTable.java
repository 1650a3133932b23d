package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.analysis.unresolved.With;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import dev.sinter.plan.Shared;
import dev.sinter.text.Names;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A CTE, and through {@code enclosing} those that were in scope at its definition. */
final class CommonTable {
    private final String name;
    private final @Nullable Relation definition;
    private final @Nullable RecursionResolver recursion;
    private final @Nullable CommonTable enclosing;
    private boolean used;

    /** Inside a recursive CTE's own query there is a recursion, and elsewhere a definition. */
    private CommonTable(
            String name,
            @Nullable Relation definition,
            @Nullable RecursionResolver recursion,
            @Nullable CommonTable enclosing) {
        this.name = name;
        this.definition = definition;
        this.recursion = recursion;
        this.enclosing = enclosing;
    }

    /** Resolves the definitions of a WITH clause, and gives the environment of its body. */
    static AnalysisContext define(With with, AnalysisContext outside) {
        AnalysisContext environment = outside;
        Set<String> names = new HashSet<>();
        for (SubqueryAlias definition : with.definitions()) {
            String name = definition.name();
            if (!names.add(Names.key(name))) {
                throw new SinterException("42602", "WITH defines " + Names.quote(name) + " twice")
                        .named("DUPLICATED_CTE_NAMES")
                        .at(definition.origin());
            }
            Relation rows;
            if (with.recursive()) {
                RecursionResolver recursion = new RecursionResolver(definition);
                rows = recursion.resolve(environment.with(new CommonTable(name, null, recursion, environment.cte())));
            } else {
                rows = PlanResolver.resolve(definition, environment);
            }
            if (!rows.plan().deterministic() && mentions(with, name) - mentions(definition, name) > 1) {
                rows = new Relation(new Shared(Attribute.newId(), rows.plan()), rows.columns());
            }
            environment = environment.with(new CommonTable(name, rows, null, environment.cte()));
        }
        return environment;
    }

    /** The CTEs in scope, innermost first. */
    static List<String> namesIn(AnalysisContext environment) {
        List<String> names = new ArrayList<>();
        for (CommonTable table = environment.cte(); table != null; table = table.enclosing) {
            names.add(table.name);
        }
        return names;
    }

    /** The rows of the innermost CTE of a name, or null if there is none. */
    static @Nullable Relation read(String name, AnalysisContext environment) {
        for (CommonTable table = environment.cte(); table != null; table = table.enclosing) {
            if (table.name.equalsIgnoreCase(name)) {
                return table.read();
            }
        }
        return null;
    }

    private Relation read() {
        if (definition == null) {
            return Objects.requireNonNull(recursion).previousRound();
        }
        if (!used) {
            used = true;
            // Hidden columns end at a CTE.
            return Relation.of(definition.plan(), definition.visible());
        }
        if (!(definition.plan() instanceof Shared) && !definition.plan().deterministic()) {
            // Every reader must see the same rows, which copies of the query would not give.
            throw SinterException.unsupported("reading this random CTE more than once");
        }
        LogicalPlan copy = Renaming.withNewIds(definition.plan());
        Map<Attribute, Attribute> copies = new HashMap<>();
        for (int i = 0; i < copy.output().size(); i++) {
            copies.put(definition.plan().output().get(i), copy.output().get(i));
        }
        return Relation.of(
                copy,
                TreeNode.map(
                        definition.visible(),
                        column -> new Attribute(
                                Objects.requireNonNull(copies.get(column)).id(),
                                column.name(),
                                column.type(),
                                column.qualifier())));
    }

    /** How often a plan as written, with its subqueries, reads a table of this name. */
    private static int mentions(LogicalPlan plan, String name) {
        int count =
                plan instanceof UnresolvedRelation table && table.name().get(0).equalsIgnoreCase(name) ? 1 : 0;
        for (Expression expression : plan.expressions()) {
            for (SubqueryExpression subquery : expression.collect(SubqueryExpression.class)) {
                count += mentions(subquery.plan(), name);
            }
        }
        for (LogicalPlan child : plan.children()) {
            count += mentions(child, name);
        }
        return count;
    }
}
