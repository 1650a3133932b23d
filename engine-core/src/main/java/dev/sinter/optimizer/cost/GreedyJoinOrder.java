package dev.sinter.optimizer.cost;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Orders the joins of a group that is too large for a {@link JoinGraph}. Each relation starts as a part of its own,
 * and the equality that gives the fewest rows joins two parts, again and again. So no cross product is formed while a
 * condition could avoid it, and the time grows with the square of the size. An outer, semi or anti join waits until a
 * condition needs its right side.
 */
final class GreedyJoinOrder {
    /** Relations that have been joined. */
    private record Part(BitSet relations, LogicalPlan plan, double rows) {}

    /**
     * A conjunct.
     *
     * @param needs the relations that must have been joined: those that it reads and, if it can fail, those that guard it
     * @param selectivity for an equality of two relations, the fraction of their pairs that pass; else NaN
     */
    private record Condition(Expression test, BitSet needs, double selectivity) {}

    private final Estimator estimator;
    private final UnaryOperator<LogicalPlan> reorder;
    private final Map<Attribute, Integer> owners = new HashMap<>();

    /** For each relation, the part that holds it. */
    private final List<Part> parts = new ArrayList<>();

    private final List<Condition> safe = new ArrayList<>();

    /** The conditions that can fail. They come last, in their written order, since any earlier one may guard them. */
    private final List<Condition> guarded = new ArrayList<>();

    /** The outer, semi, anti and existence joins that are still to be made, by the relation on their right. */
    private final Map<Integer, Join> pending = new HashMap<>();

    /** With the function that orders the joins inside a relation. */
    GreedyJoinOrder(Estimator estimator, UnaryOperator<LogicalPlan> reorder) {
        this.estimator = estimator;
        this.reorder = reorder;
    }

    LogicalPlan order(LogicalPlan group) {
        visit(group);
        while (!safe.isEmpty()) {
            Condition next = cheapest();
            gather(next.needs(), next.selectivity());
        }
        BitSet all = new BitSet();
        all.set(0, parts.size());
        attach(all);
        for (Condition condition : guarded) {
            apply(condition);
        }
        return gather(all, Double.NaN).plan();
    }

    private void visit(LogicalPlan plan) {
        int first = parts.size();
        if (!JoinGraph.isGroup(plan)) {
            add(plan);
        } else if (plan instanceof Join join && join.type() != JoinType.INNER) {
            visit(join.left());
            add(join.right());
            pending.put(parts.size() - 1, join);
            if (join.exists() != null) {
                owners.put(join.exists(), parts.size() - 1);
            }
        } else if (plan instanceof Project) {
            visit(plan.child(0));
        } else {
            plan.children().forEach(this::visit);
            for (Expression test : And.conjunctsOf(plan.expressions().get(0))) {
                add(test, first, JoinGraph.canFail(test, plan));
            }
        }
    }

    private void add(LogicalPlan written) {
        LogicalPlan relation = reorder.apply(written);
        BitSet own = new BitSet();
        own.set(parts.size());
        for (Attribute column : relation.output()) {
            owners.put(column, parts.size());
        }
        parts.add(new Part(own, relation, estimator.rows(relation)));
    }

    /** Adds a condition that stood above the relations from {@code first} on. */
    private void add(Expression test, int first, boolean canFail) {
        BitSet needs = relationsOf(test);
        if (needs.isEmpty() || (canFail && !JoinKeys.isEquality(test))) {
            needs.set(first, parts.size());
        }
        double selectivity = Double.NaN;
        if (!canFail
                && needs.cardinality() == 2
                && needs.stream().noneMatch(pending::containsKey)
                && JoinKeys.isEquality(test)) {
            LogicalPlan left = parts.get(needs.nextSetBit(0)).plan();
            LogicalPlan right = parts.get(needs.length() - 1).plan();
            selectivity = estimator
                    .matches(new Join(JoinType.INNER, left, right, test))
                    .keyFraction();
        }
        (canFail ? guarded : safe).add(new Condition(test, needs, selectivity));
    }

    private BitSet relationsOf(Expression expression) {
        BitSet set = new BitSet();
        for (Attribute column : expression.references()) {
            Integer owner = owners.get(column);
            if (owner != null) {
                set.set(owner);
            }
        }
        return set;
    }

    /** The equality with the smallest result, or else the first condition. */
    private Condition cheapest() {
        Condition best = safe.get(0);
        double least = Double.POSITIVE_INFINITY;
        for (Condition condition : safe) {
            BitSet needs = condition.needs();
            double rows = parts.get(needs.nextSetBit(0)).rows()
                    * parts.get(needs.length() - 1).rows()
                    * condition.selectivity();
            if (rows < least) {
                least = rows;
                best = condition;
            }
        }
        return best;
    }

    /** Joins the parts that hold some relations, smallest first, on all the safe conditions that become due. */
    private Part gather(BitSet relations, double selectivity) {
        attach(relations);
        List<Part> pieces = partsOf(relations);
        pieces.sort(Comparator.comparingDouble(Part::rows));
        Part whole = pieces.get(0);
        for (Part piece : pieces.subList(1, pieces.size())) {
            BitSet both = union(whole, piece);
            whole = join(piece, whole, takeDue(both), selectivity);
        }
        return publish(new Part(whole.relations(), Filter.of(takeDue(whole.relations()), whole.plan()), whole.rows()));
    }

    /** Makes the pending joins that have some relations on their right. */
    private void attach(BitSet relations) {
        for (int right = relations.nextSetBit(0); right >= 0; right = relations.nextSetBit(right + 1)) {
            Join join = pending.remove(right);
            if (join != null) {
                BitSet required = relationsOf(join.condition());
                required.clear(right);
                Part left = gather(required, Double.NaN);
                LogicalPlan joined = join.with(left.plan(), parts.get(right).plan(), join.condition());
                publish(new Part(union(left, parts.get(right)), joined, left.rows()));
            }
        }
    }

    /** A hash key is computed for every row of its side, which is safe once all that comes before it has been applied. */
    private void apply(Condition condition) {
        List<Part> pieces = partsOf(condition.needs());
        if (pieces.size() == 2 && JoinKeys.isEquality(condition.test())) {
            publish(join(pieces.get(0), pieces.get(1), List.of(condition.test()), Double.NaN));
        } else {
            Part whole = gather(condition.needs(), Double.NaN);
            publish(new Part(whole.relations(), new Filter(condition.test(), whole.plan()), whole.rows()));
        }
    }

    private List<Part> partsOf(BitSet relations) {
        List<Part> found = new ArrayList<>();
        BitSet rest = (BitSet) relations.clone();
        while (!rest.isEmpty()) {
            Part part = parts.get(rest.nextSetBit(0));
            found.add(part);
            rest.andNot(part.relations());
        }
        return found;
    }

    private List<Expression> takeDue(BitSet joined) {
        List<Expression> due = new ArrayList<>();
        BitSet absent = new BitSet();
        absent.set(0, parts.size());
        absent.andNot(joined);
        safe.removeIf(condition -> !condition.needs().intersects(absent) && due.add(condition.test()));
        return due;
    }

    private static Part join(Part left, Part right, List<Expression> on, double selectivity) {
        double rows = left.rows() * right.rows() * (Double.isNaN(selectivity) ? 1 : selectivity);
        return new Part(
                union(left, right),
                new Join(JoinType.INNER, left.plan(), right.plan(), And.of(on)),
                Math.max(1, Math.min(rows, 1e100)));
    }

    private static BitSet union(Part left, Part right) {
        BitSet both = (BitSet) left.relations().clone();
        both.or(right.relations());
        return both;
    }

    private Part publish(Part part) {
        part.relations().stream().forEach(relation -> parts.set(relation, part));
        return part;
    }
}
