package dev.sinter.optimizer.cost;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.In;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The fraction of rows for which a condition is true, taking values as evenly spread and columns as independent. */
final class Selectivity {
    private static final double UNKNOWN = 1.0 / 3;
    private static final double PATTERN = 0.1;
    /** The least that a test passes where the bounds or counts are guesses. */
    private static final double GUESSED = 0.01;

    private final ColumnEstimates columns;

    Selectivity(ColumnEstimates columns) {
        this.columns = columns;
    }

    double of(List<Expression> conjuncts) {
        double product = 1;
        Map<Expression, double[]> ranges = new LinkedHashMap<>();
        for (Expression conjunct : conjuncts) {
            if (!narrow(conjunct, ranges) && !isImplied(conjunct, conjuncts)) {
                product *= of(conjunct);
            }
        }
        for (Map.Entry<Expression, double[]> range : ranges.entrySet()) {
            product *= within(columns.of(range.getKey()), range.getValue());
        }
        return product;
    }

    /** Whether a test most likely rejects nothing that the others pass. */
    private static boolean isImplied(Expression test, List<Expression> conjuncts) {
        if (test instanceof In in) {
            for (Expression conjunct : conjuncts) {
                if (JoinKeys.isEquality(conjunct)
                        && conjunct.child(0).equals(in.value())
                        && in.candidates().contains(conjunct.child(1))) {
                    return true;
                }
            }
        }
        if (!(test instanceof IsNotNull)) {
            return false;
        }
        Set<Attribute> present = new HashSet<>();
        for (Expression conjunct : conjuncts) {
            if (!(conjunct instanceof IsNotNull)) {
                Facts.addNullRejected(conjunct, present);
            }
        }
        return present.contains(test.child(0));
    }

    /** A column's estimate after conjuncts that read it alone. */
    ColumnEstimate restricted(Attribute attribute, List<Expression> conjuncts) {
        ColumnEstimate column = columns.column(attribute);
        Set<Attribute> present = new HashSet<>();
        Map<Expression, double[]> ranges = new HashMap<>();
        for (Expression conjunct : conjuncts) {
            Facts.addNullRejected(conjunct, present);
            narrow(conjunct, ranges);
        }
        double fraction = Math.min(1, of(conjuncts) / Math.max(1e-9, 1 - column.nulls()));
        column = column.withCounts(column.distinct() * fraction, column.population() * fraction);
        double[] range = ranges.get(attribute);
        if (range != null && range[0] <= range[1]) {
            column = column.withRange(range[0], range[1]);
        }
        return present.isEmpty() ? column : column.withNulls(0);
    }

    /** The share of an ascending column's range that is left by conditions on its source's other ascending columns. */
    double stretch(List<Expression> conjuncts, Attribute attribute) {
        double share = 1;
        List<Expression> bounds = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            if (conjunct instanceof Or) {
                double sum = 0;
                for (Expression disjunct : conjunct.children()) {
                    sum += stretch(And.conjunctsOf(disjunct), attribute);
                }
                share *= Math.min(1, sum);
            } else if ((conjunct instanceof Comparison || conjunct instanceof In)
                    && conjunct.child(0) instanceof Attribute tested
                    && !tested.equals(attribute)
                    && columns.column(tested).stretch() > 0
                    && columns.column(tested)
                            .source()
                            .equals(columns.column(attribute).source())
                    && conjunct.references().size() == 1) {
                bounds.add(conjunct);
            }
        }
        return share * of(bounds);
    }

    /** Narrows the range of the tested expression, if the conjunct is a known bound on one with a known range. */
    private boolean narrow(Expression conjunct, Map<Expression, double[]> ranges) {
        if (!(conjunct instanceof Comparison comparison) || !isOrdering(comparison.operator())) {
            return false;
        }
        boolean flipped = comparison.left() instanceof Literal;
        Expression tested = comparison.child(flipped ? 1 : 0);
        if (!(comparison.child(flipped ? 0 : 1) instanceof Literal literal)) {
            return false;
        }
        ColumnEstimate column = columns.of(tested);
        double bound = ColumnEstimate.number(literal.value(), literal.type());
        if (!column.hasRange() || Double.isNaN(bound)) {
            return false;
        }
        double[] range = ranges.computeIfAbsent(tested, key -> new double[] {column.min(), column.max()});
        Comparison.Operator operator = flipped ? comparison.operator().flipped() : comparison.operator();
        double gap = operator.holds(0) ? 0 : step(column);
        if (operator.holds(1)) {
            range[0] = Math.max(range[0], bound + gap);
        } else {
            range[1] = Math.min(range[1], bound - gap);
        }
        return true;
    }

    private static boolean isOrdering(Comparison.Operator operator) {
        return operator.holds(-1) != operator.holds(1);
    }

    /** The distance between neighbouring values. */
    private static double step(ColumnEstimate column) {
        return column.max() > column.min()
                ? (column.max() - column.min()) / Math.max(1, column.population() - 1)
                : 1e-6;
    }

    private static double within(ColumnEstimate column, double[] range) {
        double step = step(column);
        double fraction = (range[1] - range[0] + step) / (column.max() - column.min() + step);
        return Math.min(1, Math.max(column.measured() ? 0 : GUESSED, fraction)) * (1 - column.nulls());
    }

    double of(Expression condition) {
        if (condition instanceof And) {
            return of(condition.children());
        }
        if (condition instanceof Or) {
            double none = 1;
            for (Expression disjunct : condition.children()) {
                none *= 1 - of(List.of(disjunct));
            }
            return 1 - none;
        }
        if (condition instanceof Not) {
            return 1 - of(List.of(condition.child(0)));
        }
        if (condition instanceof Literal literal) {
            return literal.value().isTrue() ? 1 : 0;
        }
        if (condition instanceof IsNull) {
            ColumnEstimate column = columns.of(condition.child(0));
            return column.measured() ? column.nulls() : Math.max(column.nulls(), PATTERN);
        }
        if (condition instanceof IsNotNull) {
            return 1 - columns.of(condition.child(0)).nulls();
        }
        if (condition instanceof In in) {
            return Math.min(1, in.candidates().size() * oneValue(columns.of(in.value())));
        }
        if (condition instanceof Comparison comparison) {
            return compared(comparison);
        }
        if (condition instanceof Call && !condition.children().isEmpty()) {
            ColumnEstimate argument = columns.of(condition.child(0));
            return Math.max(PATTERN, Math.min(0.5, 1 / argument.distinct())) * (1 - argument.nulls());
        }
        return 0.5;
    }

    private static double oneValue(ColumnEstimate column) {
        return Math.max(column.measured() ? 0 : GUESSED, (1 - column.nulls()) / column.distinct());
    }

    private double compared(Comparison comparison) {
        ColumnEstimate left = columns.of(comparison.left());
        ColumnEstimate right = columns.of(comparison.right());
        double present = (1 - left.nulls()) * (1 - right.nulls());
        if (isOrdering(comparison.operator())) {
            if (!left.hasRange() || !right.hasRange()) {
                return UNKNOWN * present;
            }
            return present * (comparison.operator().holds(-1) ? less(left, right) : less(right, left));
        }
        double equal;
        if (left.measured() && right.measured() && (left.max() < right.min() || right.max() < left.min())) {
            equal = 0;
        } else if (left.population() == 1 || right.population() == 1) {
            equal = Math.min(oneValue(left), oneValue(right));
        } else {
            equal = present / JoinKeys.values(left, right);
        }
        return comparison.operator() == Comparison.Operator.NOT_EQUAL ? Math.max(0, present - equal) : equal;
    }

    /** The chance that a value of one range is below a value of another, summed over a few points of the first. */
    private static double less(ColumnEstimate left, ColumnEstimate right) {
        int points = 8;
        double sum = 0;
        for (int i = 0; i < points; i++) {
            double value = left.min() + (left.max() - left.min()) * (i + 0.5) / points;
            sum += Math.max(0, Math.min(1, (right.max() - value) / Math.max(1e-9, right.max() - right.min())));
        }
        return Math.max(GUESSED, sum / points);
    }
}
