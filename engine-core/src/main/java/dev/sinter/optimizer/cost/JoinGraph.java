package dev.sinter.optimizer.cost;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.NamedExpression;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A group of joins as relations and what connects them. A set of relations is a long with a bit for each. */
final class JoinGraph {
    /**
     * A condition that is not an equality of two relations' columns.
     *
     * @param test the condition
     * @param needs the relations that must have been joined: those it reads and, if it can fail, those that guard it
     * @param canFail whether it has to follow the other conditions
     * @param leftNeeds for an equality, the relations needed to evaluate its left operand as a hash key; else 0
     * @param rightNeeds likewise for its right operand
     */
    record Condition(Expression test, long needs, boolean canFail, long leftNeeds, long rightNeeds) {
        boolean isKeyBetween(long first, long second) {
            return leftNeeds != 0
                    && rightNeeds != 0
                    && ((contains(first, leftNeeds) && contains(second, rightNeeds))
                            || (contains(second, leftNeeds) && contains(first, rightNeeds)));
        }
    }

    /** Columns that are all equal: at most one for each relation, indexed by relation. */
    static final class Equivalence {
        final @Nullable Attribute[] columns;
        long relations;

        Equivalence(int size) {
            columns = new Attribute[size];
        }

        Attribute column(int relation) {
            return Objects.requireNonNull(columns[relation]);
        }
    }

    /** A join as written, between two sets of relations, with so many equalities of plain columns. */
    record Written(long left, long right, int equalities) {}

    final LogicalPlan[] relations;
    /** For the right side of an outer, semi, anti or existence join, that join. Such a relation is attached. */
    final @Nullable Join[] attachments;
    /** For an attached relation, those that it can be joined to only when they are all there. */
    final long[] requires;

    final long[] neighbours;
    final List<Equivalence> equivalences = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();
    /** Children before parents. */
    final List<Written> written = new ArrayList<>();

    private final Map<Attribute, Integer> owners = new HashMap<>();
    private final List<Set<Attribute>> equalColumns = new ArrayList<>();
    /** The sets of relations that the conditions seen so far connect. */
    private final List<Long> links = new ArrayList<>();

    private final int[] numbers;
    private int visited;
    private long attached;

    /** Takes the relations from left to right. */
    JoinGraph(LogicalPlan group, List<LogicalPlan> found) {
        int size = found.size();
        relations = new LogicalPlan[size];
        attachments = new Join[size];
        requires = new long[size];
        neighbours = new long[size];
        numbers = new int[size];
        for (int i = 0; i < size; i++) {
            // Numbering by age makes ties fall the same way whatever the present order is.
            for (int j = 0; j < size; j++) {
                int order = Long.compare(age(found.get(j)), age(found.get(i)));
                numbers[i] += order < 0 || (order == 0 && j < i) ? 1 : 0;
            }
            relations[numbers[i]] = found.get(i);
            for (Attribute column : found.get(i).output()) {
                owners.put(column, numbers[i]);
            }
        }
        visit(group);
        for (Set<Attribute> equal : equalColumns) {
            addEquivalence(equal);
        }
    }

    private static long age(LogicalPlan relation) {
        return relation.output().isEmpty()
                ? Long.MAX_VALUE
                : relation.output().get(0).id();
    }

    static boolean contains(long set, long subset) {
        return (subset & ~set) == 0;
    }

    /** Whether a node is a join of a group, or a filter or projection that belongs to the group below it. */
    static boolean isGroup(LogicalPlan plan) {
        if (plan instanceof Project project) {
            for (NamedExpression column : project.columns()) {
                if (!(column instanceof Attribute)) {
                    return false;
                }
            }
            return isGroup(project.child());
        }
        if (plan instanceof Filter filter) {
            return filter.condition().deterministic() && isGroup(filter.child());
        }
        if (!(plan instanceof Join join) || !join.condition().deterministic()) {
            return false;
        }
        return switch (join.type()) {
            case INNER -> true;
            case RIGHT_OUTER, FULL_OUTER, LEFT_SINGLE -> false;
            case LEFT_OUTER, LEFT_SEMI, LEFT_ANTI, EXISTENCE ->
                !Collections.disjoint(join.references(), join.left().outputSet()) && !canFail(join.condition(), join);
        };
    }

    static boolean canFail(Expression test, LogicalPlan node) {
        if (!test.canFail()) {
            return false;
        }
        Facts facts = node.child(0).facts();
        return Safety.canFail(
                test, node instanceof Join join ? facts.and(join.right().facts()) : facts);
    }

    /** Maps the inputs of a group, from left to right. */
    static LogicalPlan mapRelations(LogicalPlan plan, UnaryOperator<LogicalPlan> function) {
        if (!isGroup(plan)) {
            return function.apply(plan);
        }
        if (plan instanceof Join join && join.type() != JoinType.INNER) {
            return join.withChildren(List.of(mapRelations(join.left(), function), function.apply(join.right())));
        }
        return plan.mapChildren(child -> mapRelations(child, function));
    }

    static List<LogicalPlan> relationsOf(LogicalPlan group) {
        List<LogicalPlan> found = new ArrayList<>();
        mapRelations(group, relation -> {
            found.add(relation);
            return relation;
        });
        return found;
    }

    /** Whether a group has more relations than a set has bits. */
    static boolean isTooLarge(LogicalPlan group) {
        return group.operators() >= Long.SIZE && count(group, Long.SIZE) == Long.SIZE;
    }

    /** The number of a group's relations, up to a limit. */
    private static int count(LogicalPlan plan, int limit) {
        if (limit <= 1 || !isGroup(plan)) {
            return 1;
        }
        if (!(plan instanceof Join join)) {
            return count(plan.child(0), limit);
        }
        int right = join.type() == JoinType.INNER ? count(join.right(), limit - 1) : 1;
        return right + count(join.left(), limit - right);
    }

    private long visit(LogicalPlan plan) {
        if (!isGroup(plan)) {
            return 1L << numbers[visited++];
        }
        long left = visit(plan.child(0));
        if (plan instanceof Filter filter) {
            addConditions(filter.condition(), left, filter);
        }
        if (!(plan instanceof Join join)) {
            return left;
        }
        if (join.type() == JoinType.INNER) {
            long right = visit(join.right());
            written.add(new Written(left, right, addConditions(join.condition(), left | right, join)));
            return left | right;
        }
        int number = numbers[visited++];
        long right = 1L << number;
        requires[number] = relationsOf(join.condition()) & ~right;
        attachments[number] = join;
        attached |= right;
        if (join.exists() != null) {
            owners.put(join.exists(), number);
        }
        links.add(requires[number] | right);
        connect(requires[number] | right);
        written.add(new Written(left, right, 0));
        return left | right;
    }

    /** Returns how many of the conjuncts went into equivalences. */
    private int addConditions(Expression condition, long scope, LogicalPlan node) {
        int equalities = 0;
        int linksBelow = links.size();
        for (Expression test : And.conjunctsOf(condition)) {
            long needs = relationsOf(test);
            if (isColumnEquality(test) && Long.bitCount(needs) == 2 && (needs & attached) == 0) {
                equate((Attribute) test.child(0), (Attribute) test.child(1));
                links.add(needs);
                equalities++;
                continue;
            }
            boolean canFail = canFail(test, node);
            if (needs == 0 || canFail) {
                // An equality may be a relation's only link, so it does not wait for those that are merely crossed with
                // it.
                needs = needs != 0 && JoinKeys.isEquality(test) ? closure(needs, links.size()) : scope;
            }
            long[] operands = new long[2];
            for (int i = 0; i < 2 && JoinKeys.isEquality(test); i++) {
                operands[i] = relationsOf(test.child(i));
                if (canFail && canFail(test.child(i), node)) {
                    operands[i] = closure(operands[i], node instanceof Join ? linksBelow : links.size());
                }
            }
            conditions.add(new Condition(test, needs, canFail, operands[0], operands[1]));
            links.add(needs);
            connect(canFail ? relationsOf(test) : needs);
        }
        return equalities;
    }

    private static boolean isColumnEquality(Expression test) {
        return test instanceof Comparison comparison
                && comparison.operator() == Comparison.Operator.EQUAL
                && comparison.left() instanceof Attribute
                && comparison.right() instanceof Attribute;
    }

    private long relationsOf(Expression expression) {
        long set = 0;
        for (Attribute column : expression.references()) {
            Integer owner = owners.get(column);
            set |= owner == null ? 0 : 1L << owner | requires[owner];
        }
        return set;
    }

    /** The relations that the first so many conditions connect to a set: all that can remove rows from it. */
    private long closure(long start, int count) {
        long set = start;
        for (long before = 0; before != set; ) {
            before = set;
            for (int i = 0; i < count; i++) {
                set |= (links.get(i) & set) != 0 ? links.get(i) : 0;
            }
        }
        return set;
    }

    private void equate(Attribute first, Attribute second) {
        Set<Attribute> merged = new HashSet<>(List.of(first, second));
        for (Iterator<Set<Attribute>> each = equalColumns.iterator(); each.hasNext(); ) {
            Set<Attribute> equal = each.next();
            if (equal.contains(first) || equal.contains(second)) {
                merged.addAll(equal);
                each.remove();
            }
        }
        equalColumns.add(merged);
    }

    private void addEquivalence(Set<Attribute> equal) {
        Equivalence equivalence = new Equivalence(relations.length);
        for (int i = 0; i < relations.length; i++) {
            for (Attribute column : relations[i].output()) {
                Attribute first = equivalence.columns[i];
                if (!equal.contains(column) || column.equals(first)) {
                    continue;
                }
                if (first == null) {
                    equivalence.columns[i] = column;
                    equivalence.relations |= 1L << i;
                } else {
                    conditions.add(0, new Condition(Comparison.equal(first, column), 1L << i, false, 0, 0));
                }
            }
        }
        equivalences.add(equivalence);
        connect(equivalence.relations);
    }

    private void connect(long set) {
        for (long rest = set; rest != 0; rest &= rest - 1) {
            neighbours[Long.numberOfTrailingZeros(rest)] |= set;
        }
    }

    long neighboursOf(long set) {
        long found = 0;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            found |= neighbours[Long.numberOfTrailingZeros(rest)];
        }
        return found;
    }

    /** Whether a set is one attached relation. */
    boolean isAttached(long set) {
        return (set & (set - 1)) == 0 && (set & attached) != 0;
    }

    /** Whether two sets can be joined. An attached relation has to be on the right. */
    boolean canJoin(long left, long right) {
        return !isAttached(left) && (!isAttached(right) || contains(left, requires[Long.numberOfTrailingZeros(right)]));
    }

    /** Whether joining two sets makes a condition due. One on a single relation is due at that relation. */
    static boolean isDue(Condition condition, long left, long right) {
        long needs = condition.needs();
        return contains(left | right, needs) && !contains(left, needs) && !contains(right, needs);
    }

    /** Whether each join as written has one equality for each equivalence that spans it, as an assembled one would. */
    boolean isAsAssembled() {
        for (Written join : written) {
            int spanning = 0;
            for (Equivalence equivalence : equivalences) {
                boolean spans =
                        (equivalence.relations & join.left()) != 0 && (equivalence.relations & join.right()) != 0;
                spanning += spans ? 1 : 0;
            }
            if (spanning != join.equalities()) {
                return false;
            }
        }
        return true;
    }
}
