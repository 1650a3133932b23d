package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.Routine;
import dev.sinter.context.DeepStack;
import dev.sinter.context.TreeLimits;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.rule.NodeKinds;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The analyzed body of a function that is written in SQL. It reads its parameters as a subquery reads the columns of an
 * enclosing query, so its own columns hide them. A statement analyzes a body once, however often it calls the function.
 */
final class RoutineBody {
    private static final int MAX_NESTING = 100;
    private static final int SHALLOW_NESTING = 3;

    /** The first part of a parameter's qualifier, which no table's can be. */
    private static final String PARAMETER = "()";

    private final Routine routine;
    private final List<Attribute> parameters = new ArrayList<>();

    /** A scalar function's is a projection of its value. */
    private final LogicalPlan plan;

    /** The nodes that calls of this function have added to the statement. */
    private long inlined;

    private RoutineBody(Routine routine, AnalysisContext caller) {
        this.routine = routine;
        for (Routine.Slot parameter : routine.signature().parameters()) {
            List<String> qualifier = List.of(PARAMETER, routine.id().name());
            parameters.add(new Attribute(Attribute.newId(), parameter.name(), parameter.type(), qualifier));
        }
        AnalysisContext own = contextOf(routine, caller);
        // They are no input, so an aggregate that reads one still belongs to the body's own query.
        Scope around = new Scope(
                own, new Columns(List.of()), List.of(new Columns(parameters)), Map.of(), null, new HashMap<>(), null);
        plan = routine.signature().table() ? rows(own.inside(around)) : value(own.inside(around));
    }

    /** The body for one call. One that draws random values is not shared, so that each call has its own sequence. */
    static RoutineBody of(Routine routine, AnalysisContext caller) {
        checkNesting(routine, caller);
        Map<EntryName, RoutineBody> known = caller.inputs().routineBodies();
        RoutineBody earlier = known.get(routine.id());
        RoutineBody body = earlier != null && earlier.deterministic() ? earlier : new RoutineBody(routine, caller);
        body.inlined = (earlier == null ? 0 : earlier.inlined) + body.plan.size();
        known.put(routine.id(), body);
        long total = 0;
        for (RoutineBody each : known.values()) {
            total += each.inlined;
        }
        if (total > TreeLimits.MAX_EXPRESSION_NODES) {
            throw new SinterException(
                    "54001",
                    "The functions that this statement calls have more than " + TreeLimits.MAX_EXPRESSION_NODES
                            + " nodes. A function's body counts each time that it is called");
        }
        return body;
    }

    /** Refuses a function that calls itself, or one too far down. */
    static void checkNesting(Routine routine, AnalysisContext caller) {
        List<CatalogEntry> open = caller.views();
        for (int i = 0; i < open.size(); i++) {
            if (open.get(i).id().equals(Routine.amongViews(routine.id()))) {
                StringJoiner path = new StringJoiner(" -> ");
                open.subList(i, open.size()).forEach(step -> path.add(step.name()));
                throw new SinterException(
                                "42887",
                                "The function " + routine.id() + " calls itself: " + path + " -> "
                                        + open.get(i).name())
                        .named("CYCLIC_FUNCTION_REFERENCE");
            }
        }
        if (open.size() >= MAX_NESTING) {
            throw new SinterException("54K00", "Functions and views are nested more than " + MAX_NESTING + " deep");
        }
        if (!DeepStack.isCurrent() && (isLarge(routine) || open.size() >= SHALLOW_NESTING)) {
            throw new TableResolver.DeepView();
        }
    }

    /** Where a body and its defaults are analyzed: as in a view, nothing of the caller can be seen. */
    static AnalysisContext contextOf(Routine routine, AnalysisContext caller) {
        return caller.inside(routine.asView(), routine.body());
    }

    private static boolean isLarge(Routine routine) {
        return routine.body().query().isLarge()
                || routine.signature().parameters().stream()
                        .anyMatch(each -> each.defaultValue() != null
                                && each.defaultValue().value().isLarge());
    }

    /** Whether a name has found a parameter although, as in Spark, it means a function such as {@code current_date}. */
    static boolean isHidden(Expression found, UnresolvedAttribute name, Scope scope) {
        return found instanceof Attribute column
                && column.qualifier().indexOf(PARAMETER) == 0
                && name.parts().size() == 1
                && (name.name().equalsIgnoreCase("grouping__id")
                        || scope.environment().functions().needsNoParentheses(Names.key(name.name())));
    }

    private LogicalPlan value(AnalysisContext environment) {
        Expression written = routine.body().query().expressions().get(0);
        Expression value = ExpressionResolver.resolve(written, Scope.of(environment));
        if (Placement.findAggregate(value) != null || Placement.hasWindow(value)) {
            throw new SinterException(
                            "42601", "An aggregate or window function in a function's body needs a query around it")
                    .at(written.origin());
        }
        Placement.requireNoAggregate(value, "a function's body");
        value = withoutSelect(value)
                .transformUp(
                        NodeKinds.SUBQUERY, node -> withoutSelect(node).deterministic() ? withoutSelect(node) : node);
        for (Routine.Slot result : routine.signature().results()) {
            value = cast(value, result.type(), environment);
        }
        if (!value.has(NodeKinds.SUBQUERY)) {
            value = InlineRoutines.inPlace(value);
        }
        return new Project(List.of(new Alias(value, routine.id().name())), LocalRelation.oneRow());
    }

    /** {@code (SELECT x)} is x, and needs no join. */
    private static Expression withoutSelect(Expression node) {
        return node instanceof ScalarSubquery subquery
                        && subquery.plan() instanceof Project project
                        && project.child().equals(LocalRelation.oneRow())
                ? project.columns().get(0).unaliased()
                : node;
    }

    private LogicalPlan rows(AnalysisContext environment) {
        Relation query = PlanResolver.resolveWhole(routine.body().query(), environment);
        List<Routine.Slot> declared = routine.signature().results();
        if (declared.isEmpty()) {
            return query.toNamedPlan();
        }
        boolean byName = routine.signature().inferred();
        if (!byName && declared.size() != query.visible().size()) {
            throw new SinterException(
                    "42601",
                    "The function " + routine.id() + " returns " + declared.size() + " columns, but its query has "
                            + query.visible().size());
        }
        List<Alias> columns = new ArrayList<>();
        for (Routine.Slot column : declared) {
            Attribute given = byName
                    ? query.columns().find(List.of(column.name()))
                    : query.visible().get(columns.size());
            if (given == null) {
                throw new SinterException(
                        "51024",
                        "The query of the function " + routine.id() + " no longer gives its column "
                                + Names.quote(column.name()));
            }
            try {
                columns.add(new Alias(cast(given, column.type(), environment), column.name()));
            } catch (SinterException e) {
                String place = " for the column " + Names.quote(column.name()) + " of " + routine.id();
                throw new SinterException(e.sqlState(), e.reason() + place, e).namedAs(e);
            }
        }
        return new Project(columns, query.plan());
    }

    /** A resolved value as a declared type. It is also rid of the length of a char(n) column. */
    static Expression cast(Expression value, DataType type, AnalysisContext environment) {
        Expression plain = value instanceof Attribute column && column.limit() != null
                ? new Attribute(column.id(), column.name(), column.type(), column.qualifier())
                : value;
        return Coercions.apply(new UnresolvedCast(plain, type), List.of(plain), environment.dialect())
                .at(value.origin());
    }

    Routine routine() {
        return routine;
    }

    List<Attribute> parameters() {
        return parameters;
    }

    /** The rows of a table function. */
    LogicalPlan plan() {
        return plan;
    }

    /** The value of a scalar function. */
    Expression value() {
        return ((Project) plan).columns().get(0).unaliased();
    }

    boolean deterministic() {
        return plan.deterministic();
    }
}
