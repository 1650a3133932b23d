package dev.sinter.optimizer.cost;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Or;
import dev.sinter.plan.Join;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A join condition as its equalities between the two sides, and the rest. */
final class JoinKeys {
    /** Leaves room for the error of two estimated counts. */
    private static final double MOST_VALUES = 0.8;

    final List<Expression> left = new ArrayList<>();
    final List<Expression> right = new ArrayList<>();
    final List<Expression> residual = new ArrayList<>();

    JoinKeys(Join join) {
        for (Expression conjunct : And.conjunctsOf(join.condition())) {
            Expression test = isNullAware(conjunct) ? conjunct.child(0) : conjunct;
            if (isEquality(test) && reads(test.child(0), join.left()) && reads(test.child(1), join.right())) {
                left.add(test.child(0));
                right.add(test.child(1));
            } else if (isEquality(test) && reads(test.child(1), join.left()) && reads(test.child(0), join.right())) {
                left.add(test.child(1));
                right.add(test.child(0));
            } else {
                residual.add(conjunct);
            }
        }
    }

    static boolean isEquality(Expression test) {
        return test instanceof Comparison comparison
                && (comparison.operator() == Comparison.Operator.EQUAL
                        || comparison.operator() == Comparison.Operator.NULL_SAFE_EQUAL);
    }

    private static boolean isNullAware(Expression test) {
        return test instanceof Or
                && test.children().size() == 2
                && test.child(1) instanceof IsNull
                && test.child(1).child(0).equals(test.child(0));
    }

    private static boolean reads(Expression expression, LogicalPlan side) {
        Set<Attribute> references = expression.references();
        return !references.isEmpty() && side.outputSet().containsAll(references);
    }

    /** One in how many pairs of rows agree on a key. Without statistics the smaller table is taken to hold the key. */
    static double values(ColumnEstimate left, ColumnEstimate right) {
        boolean measured = left.measured() && right.measured();
        return Math.max(
                1,
                measured
                        ? Math.max(
                                left.populationAgainst(right.max() - right.min()),
                                right.populationAgainst(left.max() - left.min()))
                        : Math.min(left.population(), right.population()));
    }

    /**
     * One in how many pairs of rows agree on all keys. Several keys between the same two tables are one composite key,
     * which has no more values than the table that holds them all has rows. That is the smaller one, unless it lacks
     * many of the larger one's values.
     */
    static double values(List<ColumnEstimate> left, List<ColumnEstimate> right) {
        double total = 1;
        boolean[] counted = new boolean[left.size()];
        for (int i = 0; i < counted.length; i++) {
            ColumnEstimate.Source leftSource = left.get(i).source();
            ColumnEstimate.Source rightSource = right.get(i).source();
            double product = 1;
            double greatest = 1;
            boolean leftIsSmaller = leftSource.rows < rightSource.rows;
            boolean lacks = false;
            for (int j = i; j < counted.length; j++) {
                if (!counted[j]
                        && left.get(j).source().equals(leftSource)
                        && right.get(j).source().equals(rightSource)) {
                    counted[j] = true;
                    double values = values(left.get(j), right.get(j));
                    product *= values;
                    lacks |= (leftIsSmaller ? left : right).get(j).population() < MOST_VALUES * values;
                    greatest = Math.max(greatest, values);
                }
            }
            total *= Math.max(greatest, Math.min(product, (leftIsSmaller == lacks ? rightSource : leftSource).rows));
        }
        return total;
    }
}
