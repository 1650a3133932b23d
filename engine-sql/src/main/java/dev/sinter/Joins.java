package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Renaming;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Joins two Datasets, which may have a past in common. */
final class Joins {
    private Joins() {}

    static DataFrame on(DataFrame left, DataFrame right, Column condition, String type) {
        LogicalPlan other = left.apart(right.plan);
        Lineage both = lineage(left, right, other);
        List<Attribute> visible = LogicalPlan.concat(left.plan.output(), other.output());
        Expression sided = condition.operand().transformUp(node -> {
            // A column that is compared with itself means the left side's and the right side's, as in Spark.
            if (node instanceof Comparison comparison
                    && (comparison.operator() == Comparison.Operator.EQUAL
                            || comparison.operator() == Comparison.Operator.NULL_SAFE_EQUAL)
                    && comparison.left().equals(comparison.right())) {
                BoundColumn column = BoundColumn.rootOf(comparison.left());
                if (column == null) {
                    return node;
                }
                List<Attribute> onLeft = left.lineage.find(column, left.plan.output());
                List<Attribute> onRight = right.lineage.find(column, right.plan.output());
                if (onLeft.size() == 1 && onRight.size() == 1) {
                    int position = right.plan.output().indexOf(onRight.get(0));
                    return node.withChildren(Stream.of(
                                    onLeft.get(0), other.output().get(position))
                            .map(side -> comparison.left().transformUp(part -> part.equals(column) ? side : part))
                            .toList());
                }
            }
            return node;
        });
        Expression bound = both.bind(sided, visible, left);
        List<LogicalPlan> sides = List.of(left.plan, other);
        if (!both.hiddenKeys().isEmpty()) {
            sides = TreeNode.map(sides, side -> HiddenColumns.showKeys(side, both.hiddenKeys(), List.of(bound)));
        }
        LogicalPlan join = new UnresolvedJoin(JoinTypes.parse(type), sides.get(0), sides.get(1), bound);
        return new DataFrame(left.session, left.analyze(join), both);
    }

    static DataFrame using(DataFrame left, DataFrame right, List<String> columns, String type) {
        if (columns.isEmpty()) {
            return on(left, right, Functions.lit(true), type);
        }
        LogicalPlan other = left.apart(right.plan);
        UnresolvedJoin join = new UnresolvedJoin(
                JoinTypes.parse(type), left.plan, other, new UnresolvedJoin.Using(List.copyOf(columns)));
        LogicalPlan analyzed = left.analyze(join);
        Lineage both = lineage(left, right, other);
        List<Attribute> keys = new ArrayList<>();
        if (analyzed instanceof Project merged) {
            keys.addAll(merged.child().output());
            keys.removeIf(merged.outputSet()::contains);
        }
        return new DataFrame(left.session, analyzed, both.hiding(LogicalPlan.concat(keys, both.hiddenKeys())));
    }

    /** The right side under ids that the left side does not use. Its columns still find it. */
    static DataFrame apart(DataFrame left, DataFrame right) {
        DataFrame other = right.restated(left.apart(right.plan));
        other.lineage.hiding(keysLeftIn(other.plan, right));
        return other;
    }

    private static Lineage lineage(DataFrame left, DataFrame right, LogicalPlan other) {
        return left.lineage
                .joined(right.lineage, right.plan.output(), other.output())
                .hiding(LogicalPlan.concat(left.lineage.hiddenKeys(), keysLeftIn(other, right)));
    }

    /** A key that got a new id is out of reach, since its old one now means the left side's column. */
    private static List<Attribute> keysLeftIn(LogicalPlan renamed, DataFrame right) {
        List<Attribute> keys = new ArrayList<>(right.lineage.hiddenKeys());
        if (!keys.isEmpty()) {
            keys.retainAll(Set.copyOf(Renaming.produced(renamed)));
        }
        return keys;
    }
}
