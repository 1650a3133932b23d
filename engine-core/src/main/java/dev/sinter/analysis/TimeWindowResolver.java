package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.GroupBy;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedWindow;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.function.Arguments;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.NodeKinds;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the time window of one SELECT or WHERE a hidden column of its input, named after the function, and puts that
 * column in place of each call. A row without a time is dropped, and one in several windows is repeated.
 *
 * <pre>
 * SELECT window.start, count(*) FROM t GROUP BY window(ts, '1 hour')
 *   =>  SELECT window.start, count(*) FROM (SELECT *, struct(start, end) AS window FROM t ...) GROUP BY window
 * </pre>
 */
final class TimeWindowResolver {
    /** A call by what it means, so that two spellings of it are equal. */
    private record Key(String function, List<Expression> arguments) {}

    private final AnalysisContext environment;
    private final Relation input;
    private final Map<Key, Attribute> columns = new HashMap<>();
    private LogicalPlan plan;

    /** The column of the outermost call. */
    private @Nullable Attribute window;

    TimeWindowResolver(Relation input, AnalysisContext environment) {
        this.input = input;
        this.environment = environment;
        this.plan = input.plan();
    }

    /** The input with the window as a hidden column. */
    Relation rows() {
        return window == null
                ? input
                : new Relation(
                        plan,
                        new Columns(
                                input.visible(),
                                LogicalPlan.concat(input.columns().hidden(), List.of(window))));
    }

    /** The input with the window as its first column, which is what Spark makes of a condition on it. */
    Relation showingWindow() {
        return window == null
                ? input
                : new Relation(
                        plan,
                        new Columns(
                                LogicalPlan.concat(List.of(window), input.visible()),
                                input.columns().hidden()));
    }

    /** The parts of a SELECT without their calls. The result's child means nothing. */
    Select replaceIn(List<Expression> written, Select.Clauses clauses) {
        List<Expression> items = TreeNode.map(written, this::replaceIn);
        GroupBy groupBy = clauses.groupBy();
        if (groupBy != null) {
            groupBy = new GroupBy(
                    TreeNode.map(groupBy.keys(), this::replaceIn),
                    groupBy.sets() == null
                            ? null
                            : TreeNode.map(groupBy.sets(), set -> TreeNode.map(set, this::replaceIn)));
        }
        boolean selected = window != null;
        Expression qualify = clauses.qualify() == null ? null : replaceIn(clauses.qualify());
        if (window != null && !selected) {
            items = LogicalPlan.concat(List.of(window), items);
        }
        return new Select(items, clauses, plan)
                .groupBy(groupBy)
                .qualify(qualify)
                .having(clauses.having() == null ? null : reuseIn(clauses.having()));
    }

    Expression replaceIn(Expression written) {
        return replace(written, true);
    }

    /** For a clause that can only repeat a call of the select list or GROUP BY. */
    Expression reuseIn(Expression written) {
        return replace(written, false);
    }

    private Expression replace(Expression written, boolean mayAdd) {
        return written.transformUp(NodeKinds.TIME_WINDOW, node -> {
            if (node instanceof UnresolvedWindow over) {
                return over.mapKeys(key -> replace(key, mayAdd));
            }
            if (!(node instanceof UnresolvedFunction call)
                    || !call.isTimeWindow()
                    || call.lookUpIn(environment.functions()).custom(call.name()) != null) {
                return node;
            }
            try {
                return columnOf(call, mayAdd);
            } catch (SinterException e) {
                throw e.at(call.origin());
            }
        });
    }

    private Expression columnOf(UnresolvedFunction call, boolean mayAdd) {
        if (call.distinct() || call.filter() != null) {
            return call;
        }
        List<Attribute> hidden = new ArrayList<>(input.columns().hidden());
        hidden.addAll(columns.values());
        Scope scope = Scope.of(environment, new Columns(input.visible(), hidden));
        List<Expression> arguments = new ArrayList<>(ExpressionResolver.resolveAll(call.arguments(), scope));
        for (Expression argument : arguments) {
            Placement.requireScalar(argument, "a time window");
        }
        Arguments resolved = new Arguments(call.name(), arguments, scope.functionContext());
        boolean session = call.name().equals("session_window");
        List<Expression> meaning = session ? arguments : TimeWindowPlans.withDurations(resolved);
        Key key = new Key(call.name(), TreeNode.map(meaning, CanonicalForm::of));
        Attribute known = columns.get(key);
        if (known != null || !mayAdd) {
            return known != null ? known : call;
        }
        if (window != null
                && (arguments.isEmpty() || !arguments.get(0).references().contains(window))) {
            throw new SinterException(
                    "42K0E",
                    "A SELECT may have only one time window, since each repeats or drops rows. Put the other in a subquery");
        }
        TimeWindowPlans plans = new TimeWindowPlans(plan, environment);
        TimeWindowPlans.Periods periods = session ? plans.sessions(resolved) : plans.windows(resolved);
        plan = periods.plan();
        window = periods.window();
        columns.put(key, window);
        return window;
    }
}
