package dev.sinter.analysis;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.UnaryNode;
import dev.sinter.rule.NodeKinds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Replaces each {@link RoutineCall} by its function's body. Where subqueries or random values are involved, the
 * arguments first become columns of the operator's input. With {@code f(x)} as {@code SELECT max(b) FROM S WHERE a = x}:
 *
 * <pre>
 * Project [f(upper(c))]        Project [(SELECT max(b) FROM S WHERE a = x)]
 * +- T                    =>   +- Project [c, upper(c) AS x]
 *                                 +- T
 * </pre>
 */
final class InlineRoutines {
    private final UnaryNode operator;
    private LogicalPlan input;

    private InlineRoutines(UnaryNode operator) {
        this.operator = operator;
        this.input = operator.child();
    }

    static LogicalPlan apply(LogicalPlan plan) {
        return plan.transformUp(NodeKinds.ROUTINE_CALL, InlineRoutines::inOperator);
    }

    private static LogicalPlan inOperator(LogicalPlan operator) {
        if (!(operator instanceof UnaryNode unary)) {
            return operator.mapExpressions(InlineRoutines::inPlace);
        }
        InlineRoutines inlining = new InlineRoutines(unary);
        LogicalPlan inlined = operator.mapExpressions(
                        expression -> inlining.inline(expression, List.of(), operator instanceof Filter))
                .withChildren(List.of(inlining.input));
        return inlined.output().equals(operator.output()) ? inlined : new Project(operator.output(), inlined);
    }

    /** For a place where there is no input to add columns to, such as a lambda or a join's condition. */
    static Expression inPlace(Expression expression) {
        return expression.transformUp(NodeKinds.ROUTINE_CALL, node -> {
            if (node instanceof RoutineCall call) {
                return ArgumentBinding.value(
                        inPlace(call.body().value()), call.body().parameters(), call.children());
            }
            return node instanceof SubqueryExpression subquery ? subquery.withPlan(apply(subquery.plan())) : node;
        });
    }

    /**
     * Inlines the calls in one of the operator's expressions.
     *
     * @param guard conjuncts that are true on the rows for which the expression is evaluated
     * @param nullIsFalse whether the consumer only asks if the result is true
     */
    private Expression inline(Expression node, List<Expression> guard, boolean nullIsFalse) {
        if (!node.has(NodeKinds.ROUTINE_CALL)) {
            return node;
        }
        List<Expression> children = new ArrayList<>();
        List<Expression> reached = node instanceof AggregateCall call ? and(guard, inPlace(call.filter())) : guard;
        int last = node.children().size() - 1;
        for (int i = 0; i <= last; i++) {
            boolean isBranch = node instanceof CaseWhen && i % 2 == 1;
            boolean isCondition = node instanceof CaseWhen && !isBranch && i < last;
            Expression child = inline(
                    node.child(i),
                    isBranch
                            ? and(reached, children.get(i - 1))
                            : node instanceof AggregateCall && i == last ? guard : reached,
                    isCondition || (nullIsFalse && (node instanceof And || node instanceof Or)));
            children.add(child);
            if (isBranch || node instanceof Or) {
                reached = and(reached, CaseWhen.of(children.get(isBranch ? i - 1 : i), Literal.FALSE, Literal.TRUE));
            } else if (node instanceof And) {
                reached = and(reached, nullIsFalse ? child : new Not(Comparison.nullSafeEqual(child, Literal.FALSE)));
            } else if (node instanceof Coalesce) {
                reached = and(reached, new IsNull(child));
            }
        }
        if (node instanceof RoutineCall call) {
            return call(call.body(), children, guard, nullIsFalse).at(node.origin());
        }
        Expression inlined = node.withChildren(children);
        return inlined instanceof SubqueryExpression subquery ? subquery.withPlan(apply(subquery.plan())) : inlined;
    }

    private static List<Expression> and(List<Expression> guard, Expression test) {
        return test.deterministic() && !Binder.readsOuterVariable(test)
                ? LogicalPlan.concat(guard, List.of(test))
                : guard;
    }

    private Expression call(RoutineBody body, List<Expression> arguments, List<Expression> guard, boolean nullIsFalse) {
        Expression value = body.value();
        boolean plain = !value.has(NodeKinds.SUBQUERY);
        for (Expression argument : arguments) {
            plain &= argument.deterministic() && !argument.has(NodeKinds.SUBQUERY);
        }
        if (plain || !arguments.stream().allMatch(this::readsInput)) {
            return ArgumentBinding.value(inPlace(value), body.parameters(), arguments);
        }
        Map<Attribute, Expression> values = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            Attribute parameter = body.parameters().get(i);
            if (value.references().contains(parameter)) {
                values.put(parameter, column(arguments.get(i), parameter.name(), guard));
            }
        }
        return inline(ArgumentBinding.substitute(ArgumentBinding.withNewSubqueries(value), values), guard, nullIsFalse);
    }

    /** The condition of a generator also reads the columns that it generates. */
    private boolean readsInput(Expression value) {
        for (Attribute column : value.references()) {
            if (operator.outputSet().contains(column) && !input.outputSet().contains(column)) {
                return false;
            }
        }
        return true;
    }

    /** The column is computed for every row, so one that can fail is NULL where the call would not be reached. */
    private Expression column(Expression argument, String name, List<Expression> guard) {
        if (argument instanceof Attribute || argument.foldable()) {
            return argument;
        }
        List<Expression> tests = guard.stream().filter(this::readsInput).toList();
        boolean guarded = !tests.isEmpty() && (argument.canFail() || argument.has(NodeKinds.SUBQUERY));
        Alias column = new Alias(
                guarded ? CaseWhen.of(And.of(tests), argument, Literal.nullOf(argument.type())) : argument, name);
        input = new Project(LogicalPlan.<NamedExpression>concat(input.output(), List.of(column)), input);
        return column.toAttribute();
    }
}
