package dev.sinter.optimizer.predicate;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.NamedExpression;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.Join;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Sort;
import dev.sinter.plan.UnaryNode;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.rule.NodeKinds;
import dev.sinter.rule.Rule;
import dev.sinter.tree.TreeNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Moves each conjunct as near to the scans as it may go, in one pass from the top.
 *
 * <pre>
 * Filter k = 1 AND total > 9             Filter total > 9
 *   Aggregate [k], [sum(v) AS total] =>    Aggregate [k], [sum(v) AS total]
 *     Scan                                   Filter k = 1
 *                                              Scan
 * </pre>
 *
 * Conjuncts travel in the order in which the query evaluates them. One that can fail never overtakes another, since
 * that one may be its guard, and one that is not deterministic stays where it is.
 */
public final class PushDownPredicates implements Rule<LogicalPlan> {
    /** How many operations a conjunct may grow to by taking in the definitions of the columns that it reads. */
    private static final int MAX_INLINED_SIZE = 48;

    @Override
    public int needs() {
        return NodeKinds.FILTER | NodeKinds.JOIN;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return push(plan, List.of(), new KnownPredicates());
    }

    /** A plan for the rows of {@code plan} that pass the conjuncts. */
    private static LogicalPlan push(LogicalPlan plan, List<Expression> conjuncts, KnownPredicates known) {
        if (conjuncts.isEmpty() && !plan.has(NodeKinds.FILTER | NodeKinds.JOIN)) {
            return plan;
        }
        if (plan instanceof Filter filter) {
            if (SeededFilters.draws(filter)) {
                return push(SeededFilters.isolate(filter), conjuncts, known);
            }
            // A stack of filters is taken at once, so that its conjuncts are not copied at each of them.
            Deque<Expression> stacked = new ArrayDeque<>(conjuncts);
            Filter lowest = filter;
            while (lowest.child() instanceof Filter below && !SeededFilters.draws(below)) {
                List<Expression> own = And.conjunctsOf(lowest.condition());
                for (int i = own.size() - 1; i >= 0; i--) {
                    stacked.push(own.get(i));
                }
                lowest = below;
            }
            LogicalPlan pushed =
                    push(lowest.child(), merge(And.conjunctsOf(lowest.condition()), List.copyOf(stacked)), known);
            boolean unchanged = pushed instanceof Filter again
                    && TreeNode.identical(again.child(), filter.child())
                    && again.condition().equals(filter.condition());
            return unchanged ? filter : pushed;
        }
        if (plan instanceof Join join) {
            return pushIntoJoin(join, conjuncts, known);
        }
        List<Expression> staying = new ArrayList<>();
        List<LogicalPlan> inputs = new ArrayList<>(plan.children().size());
        if (plan instanceof Union union) {
            List<Expression> moving = split(union, conjuncts, Map.of(), staying);
            for (LogicalPlan input : union.children()) {
                inputs.add(push(input, rename(moving, union.output(), input.output()), known));
            }
        } else if (plan instanceof UnaryNode unary) {
            inputs.add(push(unary.child(), passThrough(unary, conjuncts, staying), known));
        } else {
            return Filter.of(conjuncts, plan);
        }
        return Filter.of(staying, plan.withChildren(inputs));
    }

    private static LogicalPlan pushIntoJoin(Join original, List<Expression> conjuncts, KnownPredicates known) {
        LogicalPlan decided = SimplifyJoinType.decideExistence(original, conjuncts);
        if (decided != null) {
            return push(decided, conjuncts, known);
        }
        Join join = SimplifyJoinType.dropUnusedPadding(original, conjuncts);
        JoinPredicates placed = new JoinPredicates(join, conjuncts, known);
        LogicalPlan left = push(join.left(), placed.left(), known);
        LogicalPlan right = push(join.right(), placed.right(), known);
        Expression condition = And.of(placed.condition());
        return Filter.of(
                placed.above(),
                condition.equals(join.condition())
                        ? join.withChildren(List.of(left, right))
                        : join.with(left, right, condition));
    }

    /** The conjuncts for an operator's input. The others are added to {@code staying}. */
    private static List<Expression> passThrough(UnaryNode plan, List<Expression> conjuncts, List<Expression> staying) {
        if (conjuncts.isEmpty() || !letsPredicatesPass(plan)) {
            staying.addAll(conjuncts);
            return List.of();
        }
        Map<Attribute, Expression> definitions = plan instanceof Project project
                ? project.definitions()
                : plan instanceof Aggregate aggregate
                        ? new Project(aggregate.keys(), plan.child()).definitions()
                        : Map.of();
        List<Expression> moving = split(plan, conjuncts, definitions, staying);
        if (staying.isEmpty()) {
            return moving;
        }
        List<Expression> notNull = ImpliedPredicates.notNull(staying, plan, List.of());
        return merge(moving, split(plan, notNull, definitions, new ArrayList<>()));
    }

    private static boolean letsPredicatesPass(UnaryNode plan) {
        boolean passes = plan instanceof Aggregate aggregate
                ? !aggregate.keys().isEmpty() && aggregate.groupingSets() == null
                : plan instanceof Project
                        || plan instanceof Sort
                        || plan instanceof Window
                        || plan instanceof Generate
                        || plan instanceof Hinted;
        return passes && Safety.isDeterministic(plan);
    }

    private static List<Expression> split(
            LogicalPlan plan,
            List<Expression> conjuncts,
            Map<Attribute, Expression> definitions,
            List<Expression> staying) {
        List<Expression> moving = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            Expression below = mayPass(plan, conjunct) ? inline(conjunct, definitions) : null;
            LogicalPlan tested = plan instanceof Union ? plan : plan.child(0);
            if (below == null || (!staying.isEmpty() && Safety.canFail(below, tested))) {
                staying.add(conjunct);
            } else {
                moving.addAll(And.conjunctsOf(below));
            }
        }
        return moving;
    }

    private static boolean mayPass(LogicalPlan plan, Expression conjunct) {
        if (plan instanceof Union) {
            return Safety.isRepeatable(conjunct);
        }
        if (plan instanceof Aggregate aggregate) {
            return keepsGroupsWhole(conjunct, NamedExpression.attributesOf(aggregate.keys()));
        }
        if (plan instanceof Generate generate) {
            // Below, the conjunct would also meet the rows whose collection is empty.
            return conjunct.deterministic()
                    && generate.child().outputSet().containsAll(conjunct.references())
                    && (generate.outer() || !Safety.canFail(conjunct, generate.child()));
        }
        return plan instanceof Window window
                ? keepsGroupsWhole(conjunct, window.partitionKeys())
                : conjunct.deterministic();
    }

    /** Whether a conjunct has one answer for all rows that are equal in the keys. */
    private static boolean keepsGroupsWhole(Expression conjunct, List<? extends Expression> keys) {
        for (Attribute column : conjunct.references()) {
            if (!keys.contains(column)
                    || !(Safety.equalMeansSame(column.type()) || ImpliedPredicates.testedColumn(conjunct) != null)) {
                return false;
            }
        }
        return conjunct.deterministic();
    }

    /** The conjunct in terms of an operator's input, or null if computing its columns twice would not pay. */
    private static @Nullable Expression inline(Expression conjunct, Map<Attribute, Expression> definitions) {
        boolean computes = false;
        boolean replaces = false;
        for (Attribute column : conjunct.references()) {
            Expression definition = definitions.get(column);
            replaces |= definition != null;
            if (definition != null && !Safety.isTrivial(definition)) {
                if (conjunct instanceof IsNotNull || !Safety.isRepeatable(definition)) {
                    return null;
                }
                computes = true;
            }
        }
        Expression inlined = replaces ? conjunct.substitute(definitions) : conjunct;
        return computes && size(inlined) > MAX_INLINED_SIZE ? null : inlined;
    }

    private static int size(Expression expression) {
        int size = expression.children().isEmpty() ? 0 : 1;
        for (Expression child : expression.children()) {
            size += size(child);
        }
        return size;
    }

    private static List<Expression> rename(List<Expression> conjuncts, List<Attribute> from, List<Attribute> to) {
        Map<Attribute, Attribute> names = new HashMap<>();
        for (int i = 0; i < from.size(); i++) {
            names.put(from.get(i), to.get(i));
        }
        return TreeNode.map(conjuncts, conjunct -> conjunct.substitute(names));
    }

    /** The first conjuncts, and then those of the second that say something new. */
    static List<Expression> merge(List<Expression> first, List<Expression> second) {
        List<Expression> all = new ArrayList<>(first);
        Set<Expression> seen = second.isEmpty() ? Set.of() : new HashSet<>(first);
        for (Expression conjunct : second) {
            if (seen.add(conjunct) || !conjunct.deterministic()) {
                all.add(conjunct);
            }
        }
        return all;
    }
}
