package dev.sinter.planner;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import dev.sinter.expression.Try;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.runtime.join.JoinSpec;
import dev.sinter.runtime.key.OrderedKeys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds in a join's condition one comparison that limits a build row from above and one that limits it from below, and makes
 * a range of each side from them. The condition is still tested, so a range may be too wide but never too narrow.
 *
 * <pre>
 * t &gt;= starts AND t &lt; ends        [t, t] overlaps [starts, ends]
 * </pre>
 */
final class JoinRanges {
    /**
     * A comparison of the two sides.
     *
     * @param open what, if anything, passes by being NULL, and so makes an operand NULL, as in {@code ends IS NULL OR t < ends}
     */
    private record Sided(
            Expression build, Expression streamed, @Nullable Expression open) {}

    private final Set<Attribute> streamedColumns;
    private final Set<Attribute> buildColumns;
    /** Where the build side's operand is the less, and where it is the greater. */
    private final List<Sided> lows = new ArrayList<>();

    private final List<Sided> highs = new ArrayList<>();

    private JoinRanges(PhysicalPlan streamed, PhysicalPlan build) {
        streamedColumns = new HashSet<>(streamed.output());
        buildColumns = new HashSet<>(build.output());
    }

    /** The ranges, of which the build side's is added to its columns; or null if the condition has none. */
    static JoinSpec.@Nullable Ranges find(
            Expression condition, PhysicalPlan streamed, PhysicalPlan build, Projection columns, Planner planner) {
        JoinRanges found = new JoinRanges(streamed, build);
        for (Expression conjunct : And.conjunctsOf(condition)) {
            found.add(conjunct);
        }
        if (found.lows.isEmpty() || found.highs.isEmpty()) {
            return null;
        }
        Sided low = found.lows.get(0);
        Sided high = found.highs.get(0);
        for (Sided candidate : found.lows) {
            for (Sided other : found.highs) {
                if (!limitOneValue(low, high) && limitOneValue(candidate, other)) {
                    low = candidate;
                    high = other;
                }
            }
        }
        return new JoinSpec.Ranges(
                planner.simplified(bound(high.streamed(), high, Long.MIN_VALUE), streamed.facts()),
                planner.simplified(bound(low.streamed(), low, Long.MAX_VALUE), streamed.facts()),
                columns.add(planner.simplified(bound(low.build(), low, Long.MIN_VALUE), build.facts()), "low"),
                columns.add(planner.simplified(bound(high.build(), high, Long.MAX_VALUE), build.facts()), "high"));
    }

    private static boolean limitOneValue(Sided low, Sided high) {
        return low.streamed().equals(high.streamed()) || low.build().equals(high.build());
    }

    private void add(Expression conjunct) {
        Expression test = conjunct;
        Expression open = null;
        if (conjunct instanceof Or && conjunct.children().size() == 2) {
            int first = conjunct.child(0) instanceof IsNull ? 0 : 1;
            if (conjunct.child(first) instanceof IsNull isNull) {
                open = isNull.child(0);
                test = conjunct.child(1 - first);
            }
        }
        if (test instanceof Comparison comparison
                && (open == null || isNullWith(comparison.left(), open) || isNullWith(comparison.right(), open))
                && OrderedKeys.holds(comparison.left().type())) {
            add(comparison.operator(), new Sided(comparison.left(), comparison.right(), open));
            add(comparison.operator().flipped(), new Sided(comparison.right(), comparison.left(), open));
        }
    }

    private void add(Comparison.Operator operator, Sided sided) {
        if (operator != operator.flipped()
                && isOver(sided.build(), buildColumns)
                && isOver(sided.streamed(), streamedColumns)) {
            (operator.holds(-1) ? lows : highs).add(sided);
        }
    }

    private static boolean isNullWith(Expression operand, Expression part) {
        return operand.equals(part)
                || (part instanceof Attribute column && neededBy(operand).contains(column));
    }

    /** The columns whose NULL makes an operand NULL. */
    private static Set<Attribute> neededBy(Expression operand) {
        Set<Attribute> needed = new LinkedHashSet<>();
        Facts.addNullRejected(new IsNotNull(operand), needed);
        return needed;
    }

    private static boolean isOver(Expression operand, Set<Attribute> columns) {
        Set<Attribute> read = operand.references();
        return !read.isEmpty() && columns.containsAll(read) && operand.deterministic() && failsOnlyOnData(operand);
    }

    private static boolean failsOnlyOnData(Expression node) {
        if (!node.canFail()) {
            return true;
        }
        boolean only = node instanceof Invocation call && call.implementation().userCode() == null;
        for (Expression child : node.children()) {
            only &= failsOnlyOnData(child);
        }
        return only;
    }

    /**
     * An operand as an end of a range, which is never NULL. It is computed for every row of its side, so where it would fail
     * it is the widest, and the error is left to a pair that reaches the comparison.
     */
    private static Expression bound(Expression operand, Sided sided, long widest) {
        Expression key = OrderedKeys.of(operand.canFail() ? Try.over("try", operand, List.of()) : operand);
        boolean open = sided.open() != null && isNullWith(operand, sided.open());
        if (open || !operand.canFail()) {
            return new Coalesce(List.of(key, Literal.of(open ? widest : ~widest)));
        }
        List<Expression> present = new ArrayList<>();
        for (Attribute column : neededBy(operand)) {
            present.add(new IsNotNull(column));
        }
        return new Coalesce(List.of(key, CaseWhen.of(And.of(present), Literal.of(widest), Literal.of(~widest))));
    }
}
