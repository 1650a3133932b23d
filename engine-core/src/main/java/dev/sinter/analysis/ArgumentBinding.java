package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LateralJoin;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Renaming;
import dev.sinter.rule.NodeKinds;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts arguments in the place of a function's parameters, so that a costly or random one is evaluated only once. */
final class ArgumentBinding {
    /** Operators on columns up to this many nodes are repeated, which leaves them in sight of the optimizer. */
    private static final int CHEAP_NODES = 12;

    private ArgumentBinding() {}

    /** A scalar function's value as one expression. The body and the arguments hold no {@link RoutineCall}. */
    static Expression value(Expression body, List<Attribute> parameters, List<Expression> arguments) {
        Map<Attribute, Integer> uses = new HashMap<>();
        countUses(body, 1, uses);
        Map<Attribute, Expression> repeated = new HashMap<>();
        List<Integer> bound = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            Attribute parameter = parameters.get(i);
            Expression argument = arguments.get(i);
            boolean inSubquery = body.has(NodeKinds.SUBQUERY)
                    && body.exists(node -> node instanceof SubqueryExpression
                            && node.references().contains(parameter));
            if (inSubquery) {
                requireRepeatable(argument, parameter);
            }
            if (inSubquery || uses.getOrDefault(parameter, 0) <= 1 || isCheap(argument)) {
                repeated.put(parameter, argument);
            } else {
                bound.add(i);
            }
        }
        Expression value = substitute(withNewSubqueries(body), repeated);
        for (int i : bound) {
            value = Binder.of(
                    Binder.Form.LET, List.of(arguments.get(i)), new Binder.Body(List.of(parameters.get(i)), value));
        }
        return value;
    }

    /** A subquery cannot read a {@link Binder}'s variable, so it gets the argument itself. */
    private static void requireRepeatable(Expression argument, Attribute parameter) {
        if (!argument.deterministic() || Placement.findAggregate(argument) != null || Placement.hasWindow(argument)) {
            throw SinterException.unsupported("a random value, aggregate or window function in a lambda or a join's"
                            + " condition as the argument " + Names.quote(parameter.name())
                            + ", which a subquery reads")
                    .at(argument.origin());
        }
    }

    /** The body of a loop runs many times, so what it reads counts twice. */
    private static void countUses(Expression node, int weight, Map<Attribute, Integer> uses) {
        if (node instanceof Attribute column) {
            uses.merge(column, weight, Integer::sum);
        }
        int last = node.children().size() - 1;
        for (int i = 0; i <= last; i++) {
            boolean loops = i == last && node instanceof Binder binder && binder.form() != Binder.Form.LET;
            countUses(node.child(i), loops ? 2 : weight, uses);
        }
    }

    /** A table function's rows. Its arguments may read the columns of enclosing queries. */
    static LogicalPlan rows(RoutineBody body, List<Expression> arguments) {
        Map<Attribute, Expression> values = new HashMap<>();
        List<NamedExpression> computed = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Attribute parameter = body.parameters().get(i);
            Expression value = arguments.get(i);
            if (!value.foldable()
                    && !isCheap(value)
                    && body.plan().outerReferences().contains(parameter)) {
                Alias column = new Alias(value, parameter.name());
                computed.add(column);
                value = column.toAttribute();
            }
            values.put(parameter, value);
        }
        LogicalPlan rows = substitute(Renaming.withNewIds(body.plan()), values);
        return computed.isEmpty()
                ? rows
                : new Project(
                        rows.output(),
                        new LateralJoin(JoinType.INNER, new Project(computed, LocalRelation.oneRow()), rows));
    }

    private static boolean isCheap(Expression argument) {
        return argument.size() <= CHEAP_NODES
                && argument.deterministic()
                && !argument.has(NodeKinds.SUBQUERY | NodeKinds.ROUTINE_CALL)
                && !argument.exists(node -> node instanceof Binder
                        || (node instanceof Call call && call.function().field() < 0));
    }

    /** A body whose subqueries have attributes of their own, so that one call can be the argument of another. */
    static Expression withNewSubqueries(Expression body) {
        return body.transformUp(
                NodeKinds.SUBQUERY,
                node -> node instanceof SubqueryExpression subquery
                        ? subquery.withPlan(Renaming.withNewIds(subquery.plan()))
                        : node);
    }

    /** As {@link Expression#substitute}, and in subqueries too. */
    static Expression substitute(Expression expression, Map<Attribute, Expression> values) {
        return expression.transformUp(node -> node instanceof SubqueryExpression subquery
                ? subquery.withPlan(substitute(subquery.plan(), values))
                : node instanceof Attribute ? values.getOrDefault(node, node) : node);
    }

    private static LogicalPlan substitute(LogicalPlan plan, Map<Attribute, Expression> values) {
        return plan.transformUp(operator -> operator.mapExpressions(expression -> substitute(expression, values)));
    }
}
