package dev.sinter.optimizer.cost;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LeafNode;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Scan;
import dev.sinter.types.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The size of each set of relations, and the cost of joining two, in probes of a small hash table. The smaller side is
 * built and the larger streams past it. A build side with an integer key also filters the other side's scan.
 */
final class JoinCosts {
    private static final double BUILD = 3;
    private static final double OUTPUT = 0.5;
    /** What a string adds to a built row if it travels as its bytes: a copy, and cache misses when it is read. */
    private static final double STRING = 2;
    /** The cost of testing a row against a run-time filter. */
    private static final double FILTER = 0.1;
    /** The rows of a hash table that still fits in the processor's cache. */
    private static final double CACHED_ROWS = 50_000;

    private final JoinGraph graph;
    private final Estimator estimator;
    /** Each relation's rows; for an attached one, the factor by which its join changes the number of rows. */
    private final double[] factors;
    /** For each equivalence and relation, how many values the column is drawn from. */
    private final double[][] populations;
    /** For two relations, how much likelier their rows are to agree on all keys than independent keys would be. */
    private final double[][] correlations;

    private final double[] selectivities;

    /** For each relation, the strings that a table of its rows has to hold. */
    private final int[] strings;

    JoinCosts(JoinGraph graph, Estimator estimator) {
        this.graph = graph;
        this.estimator = estimator;
        int size = graph.relations.length;
        factors = new double[size];
        strings = new int[size];
        for (int i = 0; i < size; i++) {
            strings[i] = copiedStrings(graph.relations[i]);
            Join join = graph.attachments[i];
            factors[i] = join == null
                    ? estimator.rows(graph.relations[i])
                    : estimator.rows(join) / estimator.rows(join.left());
        }
        populations = new double[graph.equivalences.size()][];
        for (int i = 0; i < populations.length; i++) {
            populations[i] = populationsOf(graph.equivalences.get(i));
        }
        correlations = new double[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < i; j++) {
                correlations[i][j] = correlation(i, j);
            }
        }
        Selectivity selectivity = new Selectivity(this::column);
        selectivities = new double[graph.conditions.size()];
        for (int i = 0; i < selectivities.length; i++) {
            selectivities[i] = selectivity.of(List.of(graph.conditions.get(i).test()));
        }
    }

    /** Those of a table in memory travel as codes or row ids, and those that a filter reads seldom go further. */
    private static int copiedStrings(LogicalPlan relation) {
        LogicalPlan input = relation instanceof Filter filter ? filter.child() : relation;
        if (!(input instanceof Scan scan) || scan.source().hasCheapBatches()) {
            return 0;
        }
        Set<Attribute> tested = relation.references();
        int count = 0;
        for (Attribute column : scan.output()) {
            count += column.type().layout() == Layout.BYTES && !tested.contains(column) ? 1 : 0;
        }
        return count;
    }

    /** The cost of putting a row of a set into a hash table. */
    private double building(long set) {
        double cost = BUILD;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            cost += STRING * strings[Long.numberOfTrailingZeros(rest)];
        }
        return cost;
    }

    private ColumnEstimate column(Attribute attribute) {
        for (int i = 0; i < graph.relations.length; i++) {
            if (graph.relations[i].outputSet().contains(attribute)) {
                Join join = graph.attachments[i];
                return estimator
                        .columns(join == null ? graph.relations[i] : join)
                        .column(attribute);
            }
        }
        return ColumnEstimate.unknown(new ColumnEstimate.Source(2));
    }

    private double[] populationsOf(JoinGraph.Equivalence equivalence) {
        double[] values = new double[factors.length];
        double least = Double.MAX_VALUE;
        double narrowest = Double.MAX_VALUE;
        for (long rest = equivalence.relations; rest != 0; rest &= rest - 1) {
            ColumnEstimate column = column(equivalence.column(Long.numberOfTrailingZeros(rest)));
            narrowest = column.hasRange() ? Math.min(narrowest, column.max() - column.min()) : narrowest;
        }
        boolean measured = true;
        for (int i = 0; i < values.length; i++) {
            if (equivalence.columns[i] != null) {
                ColumnEstimate column = column(equivalence.column(i));
                values[i] = column.populationAgainst(narrowest);
                least = Math.min(least, values[i]);
                measured &= column.measured();
            }
        }
        if (!measured) {
            Arrays.fill(values, least);
        }
        return values;
    }

    private double correlation(int first, int second) {
        List<ColumnEstimate> left = new ArrayList<>();
        List<ColumnEstimate> right = new ArrayList<>();
        double independent = 1;
        for (int i = 0; i < populations.length; i++) {
            JoinGraph.Equivalence equivalence = graph.equivalences.get(i);
            if (JoinGraph.contains(equivalence.relations, 1L << first | 1L << second)) {
                left.add(column(equivalence.column(first)));
                right.add(column(equivalence.column(second)));
                independent *= Math.max(populations[i][first], populations[i][second]);
            }
        }
        return left.size() < 2 ? 1 : independent / JoinKeys.values(left, right);
    }

    /** The size of a set, whichever way it is joined. An equivalence counts once for each relation after its first. */
    double rows(long set) {
        double rows = 1;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            int relation = Long.numberOfTrailingZeros(rest);
            double correlation = 1;
            for (long earlier = set & ~rest; earlier != 0; earlier &= earlier - 1) {
                correlation = Math.max(correlation, correlations[relation][Long.numberOfTrailingZeros(earlier)]);
            }
            rows *= factors[relation] * correlation / keyValues(set & ~rest, 1L << relation, false);
        }
        for (int i = 0; i < selectivities.length; i++) {
            rows *= JoinGraph.contains(set, graph.conditions.get(i).needs()) ? selectivities[i] : 1;
        }
        return Math.max(1, Math.min(rows, 1e100));
    }

    /** One in how many pairs from two sets agree on all their equivalences, or on those that are integers. */
    private double keyValues(long left, long right, boolean integersOnly) {
        double values = 1;
        for (int i = 0; i < populations.length; i++) {
            JoinGraph.Equivalence equivalence = graph.equivalences.get(i);
            long first = equivalence.relations & left;
            long second = equivalence.relations & right;
            if (first != 0
                    && second != 0
                    && (!integersOnly || isInteger(equivalence.column(Long.numberOfTrailingZeros(first))))) {
                values *= Math.max(least(populations[i], first), least(populations[i], second));
            }
        }
        return values;
    }

    private static boolean isInteger(Expression key) {
        return key.type().layout().isInteger();
    }

    private static double least(double[] values, long set) {
        double least = Double.MAX_VALUE;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            least = Math.min(least, values[Long.numberOfTrailingZeros(rest)]);
        }
        return least;
    }

    JoinTree relation(int number) {
        LogicalPlan plan = graph.relations[number];
        double rows = graph.isAttached(1L << number) ? estimator.rows(plan) : rows(1L << number);
        return new JoinTree(1L << number, null, null, rows, 0, work(plan));
    }

    /** What it costs to give a relation's rows, apart from the filters of its scans, which cost the same in any order. */
    private double work(LogicalPlan plan) {
        if (plan instanceof Aggregate || plan instanceof Join) {
            double total = 0;
            for (LogicalPlan child : plan.children()) {
                total += work(child) + estimator.rows(child);
            }
            return total;
        }
        boolean passes = (plan instanceof Project || plan instanceof Filter) && !(plan.child(0) instanceof LeafNode);
        return passes ? work(plan.child(0)) : OUTPUT * estimator.rows(plan);
    }

    /** Joins two trees, which give so many rows together. */
    JoinTree join(JoinTree left, JoinTree right, double rows) {
        boolean buildsRight = right.rows() <= left.rows();
        JoinTree build = buildsRight ? right : left;
        JoinTree probe = buildsRight ? left : right;
        boolean keyed;
        double passing = 1;
        Join attachment = graph.isAttached(right.relations())
                ? graph.attachments[Long.numberOfTrailingZeros(right.relations())]
                : null;
        if (attachment != null) {
            Estimator.Matches matches = estimator.matches(attachment);
            keyed = matches.keyed();
            if (!buildsRight) {
                passing = build.rows() * matches.keyFraction();
            } else if (attachment.type() == JoinType.LEFT_SEMI) {
                passing = matches.leftMatched();
            }
        } else {
            keyed = isKeyed(left.relations(), right.relations());
            if (keyed && keyValues(left.relations(), right.relations(), true) > 1) {
                passing = rows / probe.rows();
            }
        }
        double slowdown = 1 + Math.log1p(build.rows() / CACHED_ROWS) / 2;
        double probing = probe.rows() * (keyed ? slowdown : build.rows());
        double share = keyed ? Math.min(1, passing) : 1;
        return new JoinTree(
                left.relations() | right.relations(),
                left,
                right,
                rows,
                probe.fixed()
                        + build.cost()
                        + building(build.relations()) * slowdown * build.rows()
                        + FILTER * probe.rows(),
                (probe.streaming() + probing) * share + OUTPUT * rows);
    }

    private boolean isKeyed(long left, long right) {
        for (int i = 0; i < populations.length; i++) {
            long relations = graph.equivalences.get(i).relations;
            if ((relations & left) != 0 && (relations & right) != 0) {
                return true;
            }
        }
        for (JoinGraph.Condition condition : graph.conditions) {
            if (JoinGraph.isDue(condition, left, right) && condition.isKeyBetween(left, right)) {
                return true;
            }
        }
        return false;
    }

    /** The tree that the query has now. */
    JoinTree written() {
        Map<Long, JoinTree> trees = new HashMap<>();
        for (int i = 0; i < factors.length; i++) {
            trees.put(1L << i, relation(i));
        }
        long set = 0;
        for (JoinGraph.Written join : graph.written) {
            set = join.left() | join.right();
            JoinTree left = Objects.requireNonNull(trees.get(join.left()));
            trees.put(set, join(left, Objects.requireNonNull(trees.get(join.right())), rows(set)));
        }
        return Objects.requireNonNull(trees.get(set));
    }
}
