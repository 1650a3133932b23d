package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.NamedArgument;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedTableFunction;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.Routine;
import dev.sinter.catalog.Routines;
import dev.sinter.context.DeepStack;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.function.OmittedFunctions;
import dev.sinter.rule.NodeKinds;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Calls of functions that are written in SQL. A name means a built-in function or the application's if there is one, then
 * a temporary function, and then one of the current schema.
 */
final class RoutineResolver {
    private RoutineResolver() {}

    /** A call of a name that is no built-in function's. It is null for one of Spark's that is left out. */
    static @Nullable Expression scalar(UnresolvedFunction call, Scope scope) {
        AnalysisContext environment = scope.environment();
        Routine routine = find(call.name(), environment);
        if (routine == null) {
            if (OmittedFunctions.featureOf(call.name()) != null) {
                return null;
            }
            Set<String> others = environment.functions().names();
            others.addAll(environment.functions().customNames());
            throw environment.catalog().routines().notFound(partsOf(call.name()), others);
        }
        if (routine.signature().table()) {
            throw new SinterException("42887", routine.id() + " is a table function, so it must stand in FROM");
        }
        if (call.distinct() || call.filter() != null || call.ignoreNulls()) {
            throw new SinterException(
                    "42000", routine.id() + " is a scalar function, and takes no DISTINCT, FILTER or IGNORE NULLS");
        }
        List<Expression> arguments = arguments(routine, call.arguments(), scope);
        Expression result = new RoutineCall(RoutineBody.of(routine, environment), arguments);
        if (!DeepStack.isCurrent() && result.isLarge()) {
            throw new TableResolver.DeepView();
        }
        // At once, so that a call on constants can stand where a constant must.
        return !result.has(NodeKinds.SUBQUERY) && arguments.stream().allMatch(Expression::foldable)
                ? InlineRoutines.inPlace(result)
                : result;
    }

    /** The rows of a call in FROM, or null if no function written in SQL has its name. */
    static @Nullable Relation table(UnresolvedTableFunction call, AnalysisContext environment) {
        Routine routine = find(call.name(), environment);
        if (routine == null) {
            return null;
        }
        if (!routine.signature().table()) {
            throw new SinterException("42887", routine.id() + " is a scalar function, so it cannot stand in FROM");
        }
        List<Expression> arguments = arguments(routine, call.expressions(), Scope.of(environment));
        for (Expression argument : arguments) {
            Placement.requireScalar(argument, "the arguments of a table function");
        }
        return Relation.of(ArgumentBinding.rows(RoutineBody.of(routine, environment), arguments))
                .qualified(List.of(routine.id().name()));
    }

    /** The call as a result's column is named after it: with the function's full name, and no argument's. */
    static Expression asNamed(UnresolvedFunction call, AnalysisContext environment) {
        Routine routine = find(call.name(), environment);
        if (routine == null) {
            return call;
        }
        List<Expression> arguments = call.arguments();
        if (NamedArgument.isAmong(arguments)) {
            List<@Nullable Expression> arranged = arrange(routine, arguments);
            arguments = new ArrayList<>();
            for (Routine.Slot parameter : routine.signature().parameters()) {
                Expression given = arranged.get(arguments.size());
                arguments.add(given != null ? given : writtenDefault(parameter));
            }
        }
        return new UnresolvedAttribute(
                List.of(routine.fullName() + "(" + Expression.join(arguments, ", ", Expression::sql) + ")"));
    }

    private static @Nullable Routine find(String written, AnalysisContext environment) {
        Routine found = lookUp(written, environment);
        return found != null && environment.catalog().relyOn(Routine.amongViews(found.id()), environment.cancellation())
                ? lookUp(written, environment)
                : found;
    }

    private static @Nullable Routine lookUp(String written, AnalysisContext environment) {
        List<String> name = partsOf(written);
        Routines routines = environment.catalog().routines();
        Routine found = routines.find(name, environment.currentSchema());
        if (found != null && name.size() == 1 && environment.cameLater(Routine.amongViews(found.id()))) {
            found = Objects.requireNonNullElse(
                    routines.find(EntryName.lasting(environment.currentSchema(), written)), found);
        }
        List<CatalogEntry> views = environment.views();
        if (found == null
                || !found.id().isTemporary()
                || views.isEmpty()
                || views.get(views.size() - 1).temporary()) {
            return found;
        }
        Routine hidden =
                name.size() > 1 ? null : routines.find(EntryName.lasting(environment.currentSchema(), written));
        if (hidden == null) {
            throw new SinterException(
                    "42K0F",
                    "A view or function that is not temporary cannot call the temporary function " + found.id());
        }
        return hidden;
    }

    /** No schema and no such function has a dot in its name. */
    private static List<String> partsOf(String name) {
        return List.of(name.split("\\.", -1));
    }

    /** One for each parameter, and of its type. */
    private static List<Expression> arguments(Routine routine, List<Expression> written, Scope scope) {
        List<Expression> expanded = new ArrayList<>();
        for (Expression argument : written) {
            if (argument instanceof Star star) {
                for (NamedExpression column : StarResolver.expand(star, scope)) {
                    expanded.add(column.unaliased());
                }
            } else {
                expanded.add(argument);
            }
        }
        List<@Nullable Expression> arranged = arrange(routine, expanded);
        List<Expression> arguments = new ArrayList<>();
        for (Routine.Slot parameter : routine.signature().parameters()) {
            Expression given = arranged.get(arguments.size());
            arguments.add(
                    given == null
                            ? defaultOf(parameter, routine, scope.environment())
                            : asType(given, parameter, scope));
        }
        return arguments;
    }

    private static List<@Nullable Expression> arrange(Routine routine, List<Expression> arguments) {
        List<String> names = new ArrayList<>();
        int required = 0;
        for (Routine.Slot parameter : routine.signature().parameters()) {
            names.add(parameter.name());
            required += parameter.defaultValue() == null ? 1 : 0;
        }
        return NamedArgument.arrange(routine.id().toString(), names, required, arguments);
    }

    /** A default is read as the body is, but without the parameters. */
    static Expression defaultOf(Routine.Slot parameter, Routine routine, AnalysisContext caller) {
        RoutineBody.checkNesting(routine, caller);
        return asType(writtenDefault(parameter), parameter, Scope.of(RoutineBody.contextOf(routine, caller)));
    }

    private static Expression writtenDefault(Routine.Slot parameter) {
        return Objects.requireNonNull(parameter.defaultValue()).value();
    }

    private static Expression asType(Expression written, Routine.Slot parameter, Scope scope) {
        Expression value =
                ExpressionResolver.resolve(new UnresolvedCast(written, parameter.type()).at(written.origin()), scope);
        return value instanceof NamedExpression
                ? RoutineBody.cast(value, parameter.type(), scope.environment())
                : value;
    }
}
