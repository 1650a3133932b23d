package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.RecursionLevel;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.With;
import dev.sinter.coercion.Coercion;
import dev.sinter.coercion.NestedCoercion;
import dev.sinter.context.Dialect;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.PreviousRound;
import dev.sinter.plan.Project;
import dev.sinter.plan.Recursion;
import dev.sinter.plan.Sort;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.text.Names;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One definition of WITH RECURSIVE. If it reads itself, it must be an anchor that does not, UNION ALL, and a step. */
final class RecursionResolver {
    private static final String INVALID = "42836";

    private final SubqueryAlias definition;
    private final long id = Attribute.newId();
    private @Nullable List<Attribute> anchorColumns;

    RecursionResolver(SubqueryAlias definition) {
        this.definition = definition;
    }

    /** The plan with no bound on the rows of the recursions that it streams, for a LIMIT that states its own. */
    static LogicalPlan underLimit(LogicalPlan plan) {
        if (plan instanceof Recursion recursion) {
            return recursion.withoutRowLimit();
        }
        boolean streams = plan instanceof Project || plan instanceof Filter || plan instanceof Union;
        return streams ? plan.mapChildren(RecursionResolver::underLimit) : plan;
    }

    /** What the CTE's name means inside its own query. */
    Relation previousRound() {
        if (anchorColumns == null) {
            throw new SinterException(
                    INVALID,
                    "The recursive CTE " + Names.quote(definition.name())
                            + " may read itself only in the last input of a UNION ALL that is its whole query");
        }
        return named(new PreviousRound(id, TreeNode.map(anchorColumns, Attribute::withNewId)));
    }

    /** {@code own} is an environment in which the CTE's name leads to {@link #previousRound()}. */
    Relation resolve(AnalysisContext own) {
        LogicalPlan query = definition.child(0);
        Recursion.Limits limits = Recursion.Limits.DEFAULT;
        if (query instanceof RecursionLevel level) {
            limits = new Recursion.Limits(level.levels(), limits.rows());
            query = level.child(0);
        }
        AnalysisContext inner = own;
        for (; query instanceof With with; query = with.body()) {
            inner = CommonTable.define(with, inner);
        }
        if (!(query instanceof SetOperation union) || union.kind() != SetOperation.Kind.UNION) {
            return PlanResolver.resolve(definition.withChildren(List.of(query)), inner);
        }
        List<LogicalPlan> first = union.children().subList(0, union.children().size() - 1);
        LogicalPlan written = first.size() == 1
                ? first.get(0)
                : new SetOperation(union.kind(), union.all(), first).at(union.origin());
        Relation anchor = PlanResolver.resolve(definition.withChildren(List.of(written)), inner);
        anchorColumns = anchor.visible();
        Relation step = PlanResolver.resolve(union.child(first.size()), inner);
        if (!PreviousRound.isReadBy(step.plan(), id)) {
            return PlanResolver.resolve(definition.withChildren(List.of(query)), inner);
        }
        if (!union.all()) {
            throw new SinterException(INVALID, "A recursive CTE takes UNION ALL, not UNION")
                    .named("UNION_NOT_SUPPORTED_IN_RECURSIVE_CTE")
                    .at(union.origin());
        }
        checkPlaces(step.plan());
        List<DataType> types = Expression.typesOf(anchor.visible());
        checkTypes(types, Expression.typesOf(step.visible()), union, own.dialect());
        List<Attribute> columns = TreeNode.map(anchor.visible(), Attribute::withNewId);
        return named(new Recursion(id, limits, columns, anchor.toPlan(), step.toPlan(types, own.dialect()))
                .at(definition.origin()));
    }

    private Relation named(LogicalPlan plan) {
        return Relation.of(plan).qualified(List.of(definition.name()));
    }

    private static void checkTypes(List<DataType> anchor, List<DataType> step, SetOperation union, Dialect dialect) {
        if (anchor.size() != step.size()) {
            throw new SinterException(
                            "42826",
                            "The recursive step has " + step.size() + " columns, but the anchor has " + anchor.size())
                    .at(union.origin());
        }
        for (int i = 0; i < anchor.size(); i++) {
            DataType type = anchor.get(i);
            if (!type.equals(Coercion.commonType(type, NestedCoercion.namedLike(step.get(i), type), dialect))) {
                throw new SinterException(
                                "42825",
                                "Column " + (i + 1) + " of the recursive step is "
                                        + step.get(i).sql() + ", which does not fit the anchor's " + type.sql()
                                        + ". Cast one to the other")
                        .named("CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE")
                        .at(union.origin());
            }
        }
    }

    /** Each round sees only the last one's rows, so no operator may depend on having seen them all. */
    private void checkPlaces(LogicalPlan step) {
        step.forEach(operator -> {
            if (operator instanceof Join join) {
                refuse(join.left(), join.type().keepsUnmatchedRight(), "on the padded side of an outer join");
                refuse(
                        join.right(),
                        join.type() != JoinType.INNER && join.type() != JoinType.RIGHT_OUTER && !isSetOperation(join),
                        "on the right of a left, full, semi or anti join");
            } else if (operator instanceof Aggregate aggregate) {
                refuse(aggregate.child(), !aggregate.aggregates().isEmpty(), "below an aggregate function");
            } else if (operator instanceof Window || operator instanceof Sort) {
                refuse(operator.child(0), true, "below a window function or ORDER BY");
            }
            for (SubqueryExpression subquery : operator.subqueries()) {
                checkPlaces(subquery.plan());
            }
        });
    }

    /** INTERSECT and EXCEPT, which Spark allows, have become joins by now. */
    private static boolean isSetOperation(Join join) {
        boolean nullSafe = !join.type().outputsRight();
        for (Expression conjunct : And.conjunctsOf(join.condition())) {
            nullSafe &= conjunct instanceof Comparison test && test.operator() == Comparison.Operator.NULL_SAFE_EQUAL;
        }
        return nullSafe;
    }

    private void refuse(LogicalPlan input, boolean forbidden, String place) {
        if (forbidden && PreviousRound.isReadBy(input, id)) {
            throw new SinterException(
                            INVALID,
                            "The recursive CTE " + Names.quote(definition.name()) + " cannot read itself " + place)
                    .named("INVALID_RECURSIVE_REFERENCE.PLACE")
                    .at(definition.origin());
        }
    }
}
