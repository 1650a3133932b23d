package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.text.Names;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Joins with ON, USING and NATURAL. */
final class JoinResolver {
    private final UnresolvedJoin join;
    private final Relation left;
    private final Relation right;
    private final AnalysisContext environment;

    private JoinResolver(UnresolvedJoin join, AnalysisContext environment) {
        this.join = join;
        this.left = PlanResolver.resolve(join.child(0), environment);
        this.right = PlanResolver.resolve(join.child(1), environment);
        this.environment = environment;
    }

    static Relation resolve(UnresolvedJoin join, AnalysisContext environment) {
        JoinResolver resolver = new JoinResolver(join, environment);
        if (join.criteria() instanceof UnresolvedJoin.On on) {
            return resolver.on(on.condition());
        }
        return resolver.using(
                join.criteria() instanceof UnresolvedJoin.Using using ? using.columns() : resolver.commonNames());
    }

    private Relation on(Expression written) {
        Columns both = new Columns(LogicalPlan.concat(left.visible(), right.visible()), hiddenOfBoth());
        Expression condition = ExpressionResolver.resolve(written, Scope.of(environment, both));
        Placement.requireScalar(condition, "a join condition");
        LogicalPlan plan = plan(Conditions.of(condition, "A join condition", "42K0E"));
        return join.type().outputsRight() ? withoutSharedIds(new Relation(plan, both), List.of()) : left.over(plan);
    }

    private List<String> commonNames() {
        List<String> rightNames = new ArrayList<>();
        for (Attribute column : right.visible()) {
            rightNames.add(Names.key(column.name()));
        }
        List<String> names = new ArrayList<>();
        for (Attribute column : left.visible()) {
            if (rightNames.remove(Names.key(column.name()))) {
                names.add(column.name());
            }
        }
        return names;
    }

    /** The keys come first and once. Each side's own key stays within reach of a qualified name. */
    private Relation using(List<String> names) {
        List<Attribute> leftKeys = new ArrayList<>();
        List<Attribute> rightKeys = new ArrayList<>();
        List<Expression> equalities = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            leftKeys.add(key(names.get(i), left, "left"));
            rightKeys.add(key(names.get(i), right, "right"));
            equalities.add(Coercions.compare(
                    Comparison.Operator.EQUAL, leftKeys.get(i), rightKeys.get(i), environment.dialect()));
        }
        LogicalPlan plan = plan(And.of(equalities));
        if (!join.type().outputsRight()) {
            List<Attribute> visible = LogicalPlan.concat(leftKeys, others(left, leftKeys));
            return new Relation(plan, new Columns(visible, left.columns().hidden()));
        }
        List<Attribute> keys = join.type() == JoinType.RIGHT_OUTER ? rightKeys : leftKeys;
        if (join.type() == JoinType.FULL_OUTER) {
            List<Alias> merged = new ArrayList<>();
            for (int i = 0; i < names.size(); i++) {
                List<Expression> pair = List.of(leftKeys.get(i), rightKeys.get(i));
                merged.add(new Alias(
                        new Coalesce(Branches.widen(pair, "USING", environment.dialect())),
                        leftKeys.get(i).name()));
            }
            plan = new Project(LogicalPlan.concat(merged, plan.output()), plan);
            keys = NamedExpression.attributesOf(merged);
        }
        List<Attribute> hidden = LogicalPlan.concat(leftKeys, rightKeys);
        hidden.removeAll(keys);
        hidden.addAll(hiddenOfBoth());
        List<Attribute> visible =
                LogicalPlan.concat(keys, LogicalPlan.concat(others(left, leftKeys), others(right, rightKeys)));
        return withoutSharedIds(
                new Relation(plan, new Columns(visible, hidden)), join.type() == JoinType.INNER ? keys : List.of());
    }

    /** Of several columns with the name, Spark takes the first. */
    private static Attribute key(String name, Relation side, String sideName) {
        List<String> names = new ArrayList<>();
        for (Attribute column : side.visible()) {
            if (column.name().equalsIgnoreCase(name)) {
                return column;
            }
            names.add(column.name());
        }
        throw new SinterException(
                        "42703",
                        "USING names " + Names.quote(name) + ", which the " + sideName + " side of the join lacks"
                                + Names.suggest(name, names))
                .named(
                        "UNRESOLVED_USING_COLUMN_FOR_JOIN",
                        "colName",
                        Names.quote(name),
                        "side",
                        sideName,
                        "suggestion",
                        Names.list(names));
    }

    private static List<Attribute> others(Relation side, List<Attribute> keys) {
        List<Attribute> others = new ArrayList<>(side.visible());
        others.removeAll(keys);
        return others;
    }

    private List<Attribute> hiddenOfBoth() {
        return LogicalPlan.concat(left.columns().hidden(), right.columns().hidden());
    }

    private LogicalPlan plan(Expression condition) {
        return new Join(join.type(), left.plan(), right.plan(), condition).at(join.origin());
    }

    /**
     * Takes its id from a left column that the caller also knows as a right one, unless both sides agree on its value.
     * Otherwise a later reference that was meant for the right side would read the left.
     */
    private Relation withoutSharedIds(Relation joined, List<Attribute> agreed) {
        if (!environment.inputs().hasCopies()) {
            return joined;
        }
        Map<Attribute, Alias> renamed = new HashMap<>();
        for (Attribute column : right.visible()) {
            Attribute original = environment.inputs().originalOf(column);
            if (left.visible().contains(original) && !agreed.contains(original)) {
                renamed.put(original, new Alias(original, original.name()));
            }
        }
        List<NamedExpression> columns = new ArrayList<>();
        for (Attribute column : joined.plan().output()) {
            Alias alias = renamed.get(column);
            columns.add(alias == null ? column : alias);
        }
        UnaryOperator<Attribute> rename = column -> {
            Alias alias = renamed.get(column);
            return alias == null ? column : column.as(alias.id(), column.name());
        };
        return renamed.isEmpty()
                ? joined
                : new Relation(
                        new Project(columns, joined.plan()),
                        new Columns(
                                TreeNode.map(joined.visible(), rename),
                                TreeNode.map(joined.columns().hidden(), rename)));
    }
}
