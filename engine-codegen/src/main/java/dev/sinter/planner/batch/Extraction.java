package dev.sinter.planner.batch;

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
import dev.sinter.expression.lambda.Binder;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.rule.NodeKinds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Takes the batch calls out of expressions over one input, and makes columns of them. Each call gets a guard, which is true
 * in the rows where the expression would have reached it.
 *
 * <pre>
 * CASE WHEN a &gt; 0 THEN f(a) END  =&gt;  CASE WHEN c THEN v END
 *                                       Project [.., f(a) if c AS v]
 *                                         Project [.., a &gt; 0 AS c]
 * </pre>
 */
final class Extraction {
    private final LogicalPlan input;

    /** The columns of each projection, from the lowest. Those that do not read each other share one. */
    private final List<List<NamedExpression>> levels = new ArrayList<>();

    private final Map<Attribute, Integer> levelOf = new HashMap<>();
    private final Map<Expression, Attribute> known = new HashMap<>();

    Extraction(LogicalPlan input) {
        this.input = input;
    }

    boolean covers(Expression expression) {
        return expression.references().stream()
                .allMatch(column -> input.outputSet().contains(column) || levelOf.containsKey(column));
    }

    /** The input with the columns that have been made. */
    LogicalPlan build() {
        LogicalPlan plan = input;
        for (List<NamedExpression> level : levels) {
            plan = new Project(LogicalPlan.concat(plan.output(), level), plan);
        }
        return plan;
    }

    /** An expression that has the same value in the rows where the guard is true. */
    Expression value(Expression node, Expression guard) {
        if (!node.has(NodeKinds.BATCH_CALL)) {
            return node;
        }
        if (node instanceof CaseWhen branches) {
            return caseWhen(branches, guard);
        }
        if (node instanceof Coalesce) {
            return inTurn(node, guard, false, IsNull::new);
        }
        if (node instanceof And || node instanceof Or) {
            return inTurn(node, guard, false, operand -> isNot(operand, node instanceof Or));
        }
        if (node instanceof Binder binder) {
            return binder(binder, guard);
        }
        if (node instanceof AggregateCall call) {
            Expression filter = column(truthOf(condition(call.filter(), guard)), guard);
            Expression kept = both(guard, filter);
            return call.with(Expression.map(call.arguments(), each -> value(each, kept)), call.distinct(), filter);
        }
        Expression over = node.mapChildren(child -> value(child, guard));
        BatchFunction function = BatchFunction.calledBy(node);
        if (function == null || function.replacesRows()) {
            return over;
        }
        Attribute everywhere = known.get(new ExtractedCall(function, false, Literal.TRUE, over.children()));
        return everywhere != null
                ? everywhere
                : add(new ExtractedCall(function, false, guard, over.children()), function.name());
    }

    /** As {@link #value}, for a condition whose NULL counts as false. */
    Expression condition(Expression node, Expression guard) {
        if (node.has(NodeKinds.BATCH_CALL) && (node instanceof And || node instanceof Or)) {
            return inTurn(node, guard, true, operand -> node instanceof And ? operand : isNot(operand, true));
        }
        return value(node, guard);
    }

    /** A call that may be computed for all rows though only some reach it. Where that gave no value, it is made again. */
    Expression ahead(BatchFunction function, Expression call) {
        return new Coalesce(
                List.of(add(new ExtractedCall(function, true, Literal.TRUE, call.children()), function.name()), call));
    }

    /** A guard that is true where one is, and a condition without calls too. */
    Expression both(Expression guard, Expression condition) {
        return condition.equals(Literal.TRUE) ? guard : column(condition, guard);
    }

    /** For an expression that evaluates each child only if those before it have passed a test. */
    private Expression inTurn(Expression node, Expression guard, boolean conditions, UnaryOperator<Expression> goesOn) {
        List<Expression> children = new ArrayList<>(node.children());
        int last = lastWithCall(children);
        Expression reached = guard;
        for (int i = 0; i <= last; i++) {
            Expression child = conditions ? condition(children.get(i), reached) : value(children.get(i), reached);
            if (i < last) {
                child = column(conditions ? truthOf(child) : child, reached);
                reached = both(reached, goesOn.apply(child));
            }
            children.set(i, child);
        }
        return node.withChildren(children);
    }

    private Expression caseWhen(CaseWhen node, Expression guard) {
        List<Expression> children = new ArrayList<>(node.children());
        int last = lastWithCall(children);
        Expression reached = guard;
        for (int i = 0; i <= last; i += 2) {
            if (i == children.size() - 1) {
                children.set(i, value(children.get(i), reached));
            } else if (i == last) {
                children.set(i, condition(children.get(i), reached));
            } else {
                Expression holds = column(truthOf(condition(children.get(i), reached)), reached);
                children.set(i, holds);
                children.set(i + 1, value(children.get(i + 1), both(reached, holds)));
                reached = both(reached, isNot(holds, true));
            }
        }
        return node.withChildren(children);
    }

    /** The calls in the body of a loop stay there. */
    private Expression binder(Binder node, Expression guard) {
        List<Expression> inputs = Expression.map(node.inputs(), each -> value(each, guard));
        if (node.form() != Binder.Form.LET || !node.body().has(NodeKinds.BATCH_CALL)) {
            return node.withChildren(LogicalPlan.concat(inputs, List.of(node.body())));
        }
        Binder.Body body = node.open();
        return value(body.value().substitute(Map.of(body.variables().get(0), column(inputs.get(0), guard))), guard);
    }

    private static int lastWithCall(List<Expression> children) {
        int last = children.size() - 1;
        while (!children.get(last).has(NodeKinds.BATCH_CALL)) {
            last--;
        }
        return last;
    }

    /** As a value, AND would go on past a NULL operand, which may be the guard of the next. */
    static Expression truthOf(Expression condition) {
        return condition instanceof And || condition instanceof Or
                ? CaseWhen.of(condition, Literal.TRUE, Literal.FALSE)
                : condition;
    }

    private static Expression isNot(Expression condition, boolean value) {
        return new Not(Comparison.nullSafeEqual(condition, Literal.of(value)));
    }

    /** A column that has a value where a guard is true, and is NULL elsewhere. */
    private Expression column(Expression value, Expression guard) {
        if (guard.equals(Literal.TRUE)) {
            return Safety.isTrivial(value) ? value : add(value, "guard");
        }
        return add(CaseWhen.of(guard, value, Literal.nullOf(value.type())), "guard");
    }

    private Attribute add(Expression value, String name) {
        Attribute column = known.get(value);
        if (column != null) {
            return column;
        }
        int level = 0;
        for (Attribute read : value.references()) {
            level = Math.max(level, levelOf.getOrDefault(read, -1) + 1);
        }
        if (level == levels.size()) {
            levels.add(new ArrayList<>());
        }
        Alias alias = new Alias(value, name);
        levels.get(level).add(alias);
        levelOf.put(alias.toAttribute(), level);
        if (value.deterministic()) {
            known.put(value, alias.toAttribute());
        }
        return alias.toAttribute();
    }
}
