package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.analysis.unresolved.DoubleQuoted;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedMember;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Generator;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.WindowFunction;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.function.Lambda;
import dev.sinter.function.collection.NestedKeys;
import dev.sinter.rule.NodeKinds;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Calls by name, with DISTINCT, FILTER and IGNORE NULLS. */
final class FunctionResolver {
    /** The aggregates for which IGNORE NULLS is another way to write a last argument of true. */
    private static final Set<String> TAKE_IGNORE_NULLS = Set.of(
            "first", "first_value", "last", "last_value", "any_value", "collect_list", "array_agg", "collect_set");

    /** The window functions that count rows, and with IGNORE NULLS count only those that have a value. */
    private static final Set<String> COUNT_ROWS = Set.of("lag", "lead", "nth_value");

    private FunctionResolver() {}

    /** A call without OVER. */
    static Expression resolve(UnresolvedFunction call, Scope scope) {
        if (call.name().equals("grouping") || call.name().equals("grouping_id")) {
            requireNoModifier(call);
            return GroupingCall.of(call.name(), arguments(call, scope.insideAggregate()));
        }
        if (call.lookUpIn(scope.environment().functions()).isAggregate(call.name())) {
            return replaceCalls(apply(call, scope.insideAggregate()), each -> aggregate(each.at(call.origin()), scope));
        }
        Expression result = apply(call, scope);
        if (result instanceof WindowFunction) {
            throw new SinterException("42601", "The window function " + call.name() + " needs OVER")
                    .named("WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE");
        }
        if (result instanceof Generator) {
            throw new SinterException(
                            "42K0E",
                            call.name() + " gives rows, so it must be a whole item of a select list, or stand in FROM")
                    .named("UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS");
        }
        return result;
    }

    /** The function on its arguments, wherever the call stands. */
    static Expression apply(UnresolvedFunction written, Scope scope) {
        UnresolvedFunction call = written.has(NodeKinds.NAMED_ARGUMENT)
                ? KeywordCalls.bind(written, scope.environment().functions())
                : written;
        if (!call.lookUpIn(scope.environment().functions()).contains(call.name())) {
            Expression routine = RoutineResolver.scalar(call, scope);
            if (routine != null) {
                return routine;
            }
            // One of Spark's that is left out. Its arguments may make no sense without it.
            return call.lookUpIn(scope.environment().functions())
                    .resolve(call.name(), List.of(), scope.functionContext());
        }
        List<Expression> arguments = arguments(call, scope);
        boolean skipsRows = call.ignoreNulls() && COUNT_ROWS.contains(call.name());
        if (call.ignoreNulls() && !skipsRows) {
            if (!TAKE_IGNORE_NULLS.contains(call.name())) {
                throw SinterException.unsupported("IGNORE NULLS with " + call.name());
            }
            if (arguments.size() == 2
                    && arguments.get(1) instanceof Literal flag
                    && flag.type() == AtomicType.BOOLEAN) {
                arguments.remove(1);
            }
            arguments.add(Literal.TRUE);
        }
        FunctionRegistry functions = call.lookUpIn(scope.environment().functions());
        Expression result = functions.resolve(call.name(), arguments, scope.functionContext());
        if (!functions.isAggregate(call.name())) {
            requireNoModifier(call);
            if (result instanceof WindowFunction function) {
                return skipsRows ? new WindowFunction(function.kind(), function.children(), true) : result;
            }
            return functions.custom(call.name()) == null ? writtenAs(result, call.name(), arguments, scope) : result;
        }
        if (!call.distinct() && call.filter() == null) {
            return result;
        }
        Expression filter = call.filter() == null ? Literal.TRUE : filter(call.filter(), scope);
        return replaceCalls(result, each -> {
            AggregateCall aggregate = (AggregateCall) each;
            if (call.distinct()) {
                aggregate.function().checkDistinct(aggregate.arguments());
            }
            List<Expression> values = call.distinct()
                    ? TreeNode.map(aggregate.arguments(), NestedKeys::normalized)
                    : aggregate.arguments();
            return aggregate.with(values, call.distinct(), And.of(List.of(filter, aggregate.filter())));
        });
    }

    private static Expression writtenAs(Expression result, String name, List<Expression> arguments, Scope scope) {
        for (int i = 0; i < arguments.size(); i++) {
            arguments.set(i, Lambda.asWritten(arguments.get(i)));
        }
        return result.writtenAs(name, arguments, scope.dialect());
    }

    /** Maps the outermost aggregates and window functions; some functions are expressions over several. */
    static Expression replaceCalls(Expression applied, UnaryOperator<Expression> function) {
        return applied instanceof AggregateCall || applied instanceof WindowFunction
                ? function.apply(applied)
                : applied.mapChildren(child -> replaceCalls(child, function));
    }

    private static List<Expression> arguments(UnresolvedFunction call, Scope scope) {
        if (call.countsRows()) {
            return new ArrayList<>();
        }
        if (call.lookUpIn(scope.environment().functions()).takesLambda(call.name())) {
            return LambdaResolver.arguments(call, scope);
        }
        if (call.name().equals("struct")) {
            return fields(call.arguments(), scope);
        }
        boolean count = call.name().equals("count");
        if (count
                && !call.distinct()
                && call.arguments().size() == 1
                && call.child(0) instanceof Star star
                && !star.qualifier().isEmpty()) {
            throw new SinterException(
                    "42000", "count(" + star.sql() + ") is ambiguous: write count(*), or list the columns");
        }
        List<Expression> arguments = ParameterResolver.argumentsOf(call, scope);
        if (count && arguments.isEmpty()) {
            throw new SinterException("42605", "count needs an argument; count(*) counts rows");
        }
        if (call.name().equals("arrays_zip")
                && arguments.size() == call.arguments().size()) {
            // A DataFrame can name an argument, and so the field that is made of it.
            for (int i = 0; i < arguments.size(); i++) {
                if (call.child(i) instanceof Alias named) {
                    arguments.set(i, new Alias(arguments.get(i), named.name()));
                }
            }
        }
        return arguments;
    }

    /** A struct's fields take the names that its arguments are written with. */
    private static List<Expression> fields(List<Expression> written, Scope scope) {
        List<Expression> fields = new ArrayList<>();
        for (Expression field : written) {
            if (field instanceof Star star) {
                fields.addAll(StarResolver.expand(star, scope));
                continue;
            }
            String name = "col" + (fields.size() + 1);
            if (field instanceof NamedExpression named) {
                name = named.name();
            } else if (field instanceof UnresolvedAttribute column) {
                name = column.name();
            } else if (field instanceof UnresolvedMember member) {
                name = member.name();
            } else if (field instanceof UnresolvedFunction item
                    && item.name().equals("get_item")
                    && item.children().size() == 2
                    && (item.child(1) instanceof DoubleQuoted
                            || (item.child(1) instanceof Literal key && key.type() == AtomicType.STRING))) {
                name = item.child(1).sql();
            }
            fields.add(new Alias(ExpressionResolver.resolve(field, scope), name));
        }
        return fields;
    }

    private static Expression filter(Expression written, Scope scope) {
        Expression filter = ExpressionResolver.resolve(written, scope);
        if (Placement.hasWindow(filter) || !filter.deterministic()) {
            throw new SinterException("42903", "FILTER must be deterministic, and cannot hold a window function")
                    .at(written.origin());
        }
        Placement.requireNoAggregate(filter, "FILTER");
        return Conditions.of(filter, "FILTER", "42903");
    }

    private static void requireNoModifier(UnresolvedFunction call) {
        if (call.distinct() || call.filter() != null) {
            String modifier = call.distinct() ? "DISTINCT" : "FILTER";
            throw new SinterException(
                            "42000", modifier + " needs an aggregate function, which " + call.name() + " is not")
                    .named("INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX");
        }
    }

    private static Expression aggregate(Expression call, Scope scope) {
        for (Expression argument : call.children()) {
            Placement.requireNoWindow(argument, "an aggregate function");
            Expression nested = Placement.findAggregate(argument);
            if (nested != null) {
                throw new SinterException(
                                "42607",
                                "An aggregate function cannot hold another; compute " + nested.sql() + " in a subquery")
                        .at(nested.origin());
            }
            Placement.requireNoAggregate(argument, "an aggregate function");
            if (!argument.deterministic() && !RoutineCall.drawsOnlyArguments(argument)) {
                throw new SinterException(
                        "42845", "The argument " + argument.sql() + " of an aggregate function is not deterministic");
            }
        }
        return scope.environment().outer() == null ? call : inOwningQuery((AggregateCall) call, scope);
    }

    /** An aggregate over the columns of an enclosing query is computed there, and is a constant in the subquery. */
    private static Expression inOwningQuery(AggregateCall call, Scope scope) {
        Set<Attribute> references = call.references();
        for (Scope owner = scope.environment().outer();
                owner != null;
                owner = owner.environment().outer()) {
            List<Attribute> columns = owner.input().all();
            if (!Collections.disjoint(columns, references)) {
                if (!columns.containsAll(references)) {
                    throw SinterException.unsupported("an aggregate function over the columns of two queries");
                }
                if (owner.aggregation() == null) {
                    throw SinterException.unsupported(
                                    "an aggregate of an enclosing query's columns outside its HAVING clause")
                            .named("UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.CORRELATED_REFERENCE");
                }
                return owner.aggregation().columnOf(call);
            }
        }
        return call;
    }
}
