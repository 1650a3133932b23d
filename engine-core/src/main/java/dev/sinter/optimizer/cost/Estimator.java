package dev.sinter.optimizer.cost;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LeafNode;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.PreviousRound;
import dev.sinter.plan.Project;
import dev.sinter.plan.Range;
import dev.sinter.plan.Scan;
import dev.sinter.plan.TableRelation;
import dev.sinter.plan.UnaryNode;
import dev.sinter.plan.Union;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Estimates how many rows a plan gives and how many different values they hold. An instance remembers its answers by
 * node, and looks only at the columns that it is asked about.
 */
public final class Estimator {
    /** A guess: no statistics are kept on the sizes of arrays and maps. */
    private static final double ELEMENTS_PER_COLLECTION = 4;

    /** The least fraction that an anti join keeps: it would not have been written if nothing could pass. */
    private static final double LEAST_UNMATCHED = 0.1;

    /** A guess, since the step of a recursion is planned once for all its rounds. */
    private static final double ROWS_PER_ROUND = 1000;

    private static final double MOST_ROWS = 1e30;

    /**
     * How the two sides of a join meet.
     *
     * @param keyed whether there is an equality to hash on
     * @param keyFraction the fraction of all pairs that agree on the keys
     * @param pairs the pairs that pass the whole condition
     * @param leftMatched the fraction of left rows that are in one
     * @param rightMatched likewise on the right
     */
    record Matches(boolean keyed, double keyFraction, double pairs, double leftMatched, double rightMatched) {}

    private final IdentityHashMap<LogicalPlan, Node> nodes = new IdentityHashMap<>();

    /** The expected number of rows, which is at least one. */
    public double rows(LogicalPlan plan) {
        return node(plan).rows;
    }

    /** The expected size of a row. The lengths of strings and collections are guessed. */
    public static int bytesPerRow(List<Attribute> columns) {
        int bytes = 0;
        for (Attribute column : columns) {
            bytes += switch (column.type().layout()) {
                case BOOLEAN -> 1;
                case INT, FLOAT -> 4;
                case LONG, DOUBLE -> 8;
                case WIDE -> 16;
                case BYTES -> 28;
                case NESTED -> 48;
            };
        }
        return bytes;
    }

    /** A plan as text, with each operator's expected size and rows. */
    public String explain(LogicalPlan plan) {
        return plan.annotated(node -> {
            double rows = rows((LogicalPlan) node);
            return String.format(
                    Locale.ROOT,
                    ", Statistics(sizeInBytes=%.0f, rowCount=%.0f)",
                    rows * bytesPerRow(node.output()),
                    rows);
        });
    }

    /** The expected number of different values of an expression over a plan's output. */
    public double distinct(LogicalPlan plan, Expression expression) {
        return Math.max(1, Math.min(rows(plan), node(plan).of(expression).distinct()));
    }

    /** Whether statistics, and not a guess, say that an expression has so many values, and is seldom NULL. */
    public boolean isSpreadOver(LogicalPlan plan, Expression expression, int values) {
        ColumnEstimate column = node(plan).of(expression);
        return column.measured() && column.nulls() < 0.125 && distinct(plan, expression) >= values;
    }

    /** The expected number of different combinations of expressions over a plan's output. */
    public double groups(LogicalPlan plan, List<? extends Expression> keys) {
        Node node = node(plan);
        // For each source: the product of its keys' counts, and the count of a key that determines the others.
        Map<ColumnEstimate.Source, double[]> sources = new LinkedHashMap<>();
        double greatest = 1;
        for (Expression key : keys) {
            ColumnEstimate column = node.of(key);
            double values = column.distinct() + (column.nulls() > 0 ? 1 : 0);
            double[] counts = sources.computeIfAbsent(column.source(), source -> new double[] {1, source.rows + 1});
            counts[0] *= values;
            if (column.measured() && column.population() > 0.9 * column.source().rows) {
                counts[1] = Math.min(counts[1], values);
            }
            greatest = Math.max(greatest, values);
        }
        double combinations = 1;
        for (double[] counts : sources.values()) {
            combinations = Math.min(MOST_ROWS, combinations * Math.min(counts[0], counts[1]));
        }
        double occupied = -combinations * Math.expm1(-node.rows / combinations);
        return Math.min(node.rows, Math.max(greatest, occupied));
    }

    ColumnEstimates columns(LogicalPlan plan) {
        return node(plan);
    }

    Matches matches(Join join) {
        return Objects.requireNonNull(node(join).matches);
    }

    private Node node(LogicalPlan plan) {
        Node node = nodes.get(plan);
        if (node == null) {
            node = new Node(plan);
            nodes.put(plan, node);
        }
        return node;
    }

    private ColumnEstimates inputsOf(Join join) {
        return attribute -> node(join.left().outputSet().contains(attribute) ? join.left() : join.right())
                .column(attribute);
    }

    private Matches match(Join join) {
        JoinKeys keys = new JoinKeys(join);
        Node left = node(join.left());
        Node right = node(join.right());
        List<ColumnEstimate> leftKeys = new ArrayList<>();
        List<ColumnEstimate> rightKeys = new ArrayList<>();
        double present = 1;
        for (int i = 0; i < keys.left.size(); i++) {
            leftKeys.add(left.of(keys.left.get(i)));
            rightKeys.add(right.of(keys.right.get(i)));
            present *= (1 - leftKeys.get(i).nulls()) * (1 - rightKeys.get(i).nulls());
        }
        double keyFraction = present / JoinKeys.values(leftKeys, rightKeys);
        double residual = new Selectivity(inputsOf(join)).of(keys.residual);
        return new Matches(
                !leftKeys.isEmpty(),
                keyFraction,
                left.rows * right.rows * keyFraction * residual,
                matched(right.rows, groups(join.right(), keys.right), keyFraction, residual),
                matched(left.rows, groups(join.left(), keys.left), keyFraction, residual));
    }

    /** The chance that the other side has a row's key, and that one of its rows with that key passes the rest. */
    private static double matched(double otherRows, double otherKeys, double keyFraction, double residual) {
        return Math.min(1, otherKeys * keyFraction) * (1 - Math.pow(1 - residual, otherRows / otherKeys));
    }

    private double joined(Join join, Matches matches) {
        double left = rows(join.left());
        double leftAlone = left * (1 - matches.leftMatched());
        double rightAlone = rows(join.right()) * (1 - matches.rightMatched());
        return switch (join.type()) {
            case INNER -> matches.pairs();
            case LEFT_OUTER -> Math.max(left, matches.pairs() + leftAlone);
            case RIGHT_OUTER -> Math.max(rows(join.right()), matches.pairs() + rightAlone);
            case FULL_OUTER -> matches.pairs() + leftAlone + rightAlone;
            case LEFT_SEMI -> left * matches.leftMatched();
            case LEFT_ANTI -> Math.max(leftAlone, left * LEAST_UNMATCHED);
            case EXISTENCE, LEFT_SINGLE -> left;
        };
    }

    private double grouped(Aggregate aggregate) {
        Aggregate.GroupingSets sets = aggregate.groupingSets();
        if (sets == null) {
            return groups(aggregate.child(), aggregate.keys());
        }
        double total = 0;
        for (List<Integer> set : sets.sets()) {
            List<Expression> keys = new ArrayList<>();
            for (int position : set) {
                keys.add(aggregate.keys().get(position));
            }
            total += groups(aggregate.child(), keys);
        }
        return total;
    }

    private double count(LogicalPlan plan) {
        if (plan instanceof Scan scan) {
            return (double) scan.source().rowCount();
        }
        if (plan instanceof TableRelation relation) {
            return (double) relation.table().snapshot().rowCount();
        }
        if (plan instanceof PreviousRound) {
            return ROWS_PER_ROUND;
        }
        if (plan instanceof LeafNode) {
            return (double) plan.maxRows();
        }
        if (plan instanceof Filter filter) {
            Node input = node(filter.child());
            return input.rows * new Selectivity(input).of(And.conjunctsOf(filter.condition()));
        }
        if (plan instanceof Aggregate aggregate) {
            return grouped(aggregate);
        }
        if (plan instanceof Limit limit) {
            return Math.min((double) limit.count(), rows(limit.child()) - (double) limit.offset());
        }
        if (plan instanceof Generate generate) {
            return rows(generate.child()) * ELEMENTS_PER_COLLECTION;
        }
        double total = 0;
        for (LogicalPlan child : plan.children()) {
            total += rows(child);
        }
        return total;
    }

    /** The estimates of one operator. */
    private final class Node implements ColumnEstimates {
        private final LogicalPlan plan;
        private final @Nullable Matches matches;
        private final double rows;
        private final ColumnEstimate.Source source;
        private final Map<Attribute, ColumnEstimate> columns = new HashMap<>();

        Node(LogicalPlan plan) {
            this.plan = plan;
            this.matches = plan instanceof Join join ? match(join) : null;
            double count = matches != null ? joined((Join) plan, matches) : count(plan);
            this.rows = count > 1 ? Math.min(count, MOST_ROWS) : 1;
            this.source = new ColumnEstimate.Source(rows);
        }

        @Override
        public ColumnEstimate column(Attribute attribute) {
            ColumnEstimate column = columns.get(attribute);
            if (column == null) {
                int position = plan.output().indexOf(attribute);
                column = position < 0
                        ? ColumnEstimate.unknown(source)
                        : derive(attribute, position).atMost(rows);
                columns.put(attribute, column);
            }
            return column;
        }

        private ColumnEstimate derive(Attribute attribute, int position) {
            if (plan instanceof Scan scan) {
                return scanned(scan.source().estimate(scan.ordinals().get(position)), attribute.type());
            }
            if (plan instanceof Range) {
                Domain bounds = plan.facts().of(attribute);
                return new ColumnEstimate(rows, rows, (double) bounds.min(), (double) bounds.max(), 0, true, source);
            }
            if (plan instanceof Project project) {
                return node(project.child()).of(project.columns().get(position));
            }
            if (plan instanceof Filter filter) {
                return filtered(filter, attribute);
            }
            if (plan instanceof Aggregate aggregate) {
                return aggregated(aggregate, position);
            }
            if (matches != null) {
                return paired((Join) plan, matches, attribute);
            }
            if (plan instanceof Union) {
                return united(position);
            }
            boolean passed =
                    plan instanceof UnaryNode && plan.child(0).outputSet().contains(attribute);
            return passed ? node(plan.child(0)).column(attribute) : ColumnEstimate.unknown(source);
        }

        private ColumnEstimate scanned(@Nullable ColumnStatistics statistics, DataType type) {
            if (statistics == null) {
                return ColumnEstimate.unknown(source);
            }
            double min = ColumnEstimate.number(statistics.min(), type);
            double max = ColumnEstimate.number(statistics.max(), type);
            boolean counted = statistics.distinctCount() >= 0;
            if (!counted && !(max >= min)) {
                return ColumnEstimate.unknown(source).withNulls((double) statistics.nullCount() / rows);
            }
            double distinct =
                    statistics.unique() || !counted ? rows : Math.min(rows, (double) statistics.distinctCount());
            if ((type.isIntegral() || type == AtomicType.DATE) && max >= min) {
                distinct = Math.min(distinct, max - min + 1);
            }
            distinct = Math.max(1, distinct);
            return new ColumnEstimate(
                    distinct,
                    distinct,
                    min,
                    max,
                    (double) statistics.nullCount() / rows,
                    counted,
                    source,
                    statistics.ascending() ? 1 : 0);
        }

        private ColumnEstimate filtered(Filter filter, Attribute attribute) {
            Node input = node(filter.child());
            List<Expression> own = new ArrayList<>();
            for (Expression conjunct : And.conjunctsOf(filter.condition())) {
                Set<Attribute> references = conjunct.references();
                if (references.size() == 1 && references.contains(attribute)) {
                    own.add(conjunct);
                }
            }
            Selectivity selectivity = new Selectivity(input);
            ColumnEstimate column = own.isEmpty() ? input.column(attribute) : selectivity.restricted(attribute, own);
            double passing = own.isEmpty() ? input.rows : Math.max(1, input.rows * selectivity.of(own));
            if (column.stretch() > 0) {
                double share = selectivity.stretch(And.conjunctsOf(filter.condition()), attribute);
                column = column.withStretch(column.stretch() * Math.max(share, 1 / input.rows));
            }
            return column.thinned(passing, rows / passing);
        }

        private ColumnEstimate aggregated(Aggregate aggregate, int position) {
            Node input = node(aggregate.child());
            int index = position - aggregate.keys().size();
            if (index < 0) {
                return input.of(aggregate.keys().get(position));
            }
            ColumnEstimate unknown = ColumnEstimate.unknown(source);
            if (index >= aggregate.aggregates().size()) {
                return unknown;
            }
            AggregateCall call = AggregateCall.of(aggregate, index);
            double groupSize = input.rows / rows;
            if (call.function().equals(Aggregates.COUNT)) {
                return unknown.withRange(0, 2 * groupSize).atMost(2 * groupSize);
            }
            if (call.arguments().size() != 1 || !call.type().isNumeric()) {
                return unknown;
            }
            ColumnEstimate argument = input.of(call.arguments().get(0));
            double factor = Aggregates.isSum(call.function()) ? groupSize : 1;
            return unknown.withRange(argument.min() * factor, argument.max() * factor);
        }

        private ColumnEstimate paired(Join join, Matches match, Attribute attribute) {
            if (attribute.equals(join.exists())) {
                return ColumnEstimate.unknown(source).withCounts(2, 2);
            }
            JoinType type = join.type();
            boolean onLeft = join.left().outputSet().contains(attribute);
            Node side = node(onLeft ? join.left() : join.right());
            ColumnEstimate column = side.column(attribute);
            if (onLeft ? type.keepsUnmatchedRight() : type.keepsUnmatchedLeft()) {
                double padded = 1 - Math.min(1, match.pairs() / rows);
                column = column.withNulls(padded + (1 - padded) * column.nulls());
            }
            if (onLeft ? type.keepsUnmatchedLeft() : type.keepsUnmatchedRight()) {
                return column.thinned(side.rows, rows / side.rows);
            }
            double matched = onLeft ? match.leftMatched() : match.rightMatched();
            JoinKeys keys = new JoinKeys(join);
            int key = (onLeft ? keys.left : keys.right).indexOf(attribute);
            if (key < 0) {
                return column.thinned(side.rows, matched);
            }
            ColumnEstimate other = inputsOf(join).of((onLeft ? keys.right : keys.left).get(key));
            double distinct = keys.left.size() == 1
                    ? column.distinct() * matched
                    : column.thinned(side.rows, matched).distinct();
            column = column.withCounts(
                            Math.min(distinct, other.distinct()), Math.min(column.population(), other.population()))
                    .withStretch(0);
            return type == JoinType.INNER || type == JoinType.LEFT_SEMI ? column.withNulls(0) : column;
        }

        /** The branches are taken to draw on the same values, unless they are constants. */
        private ColumnEstimate united(int position) {
            double distinct = 0;
            double population = 0;
            double min = Double.POSITIVE_INFINITY;
            double max = Double.NEGATIVE_INFINITY;
            double nulls = 0;
            boolean measured = true;
            for (LogicalPlan child : plan.children()) {
                ColumnEstimate column = node(child).column(child.output().get(position));
                distinct += column.distinct();
                population = column.population() == 1 ? population + 1 : Math.max(population, column.population());
                min = Math.min(min, column.min());
                max = Math.max(max, column.max());
                nulls += column.nulls() * rows(child) / rows;
                measured &= column.measured();
            }
            return new ColumnEstimate(Math.min(distinct, population), population, min, max, nulls, measured, source);
        }
    }
}
