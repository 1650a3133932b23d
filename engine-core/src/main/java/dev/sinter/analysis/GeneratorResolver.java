package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.analysis.unresolved.UnresolvedTableFunction;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.CustomFunction;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.rule.NodeKinds;
import java.util.ArrayList;
import java.util.List;

/** Generators in FROM: alone, after LATERAL, and in LATERAL VIEW, which is parsed as a lateral join. */
final class GeneratorResolver {
    private GeneratorResolver() {}

    static Relation resolve(UnresolvedTableFunction function, AnalysisContext environment) {
        Generation generation = generation(function, List.of(), Scope.of(environment));
        if (generation.generator().collection() instanceof Call call
                && call.function() instanceof CustomFunction.Rows rows
                && call.children().stream().allMatch(Expression::foldable)) {
            List<Literal> arguments =
                    call.children().stream().map(Constants::fold).toList();
            return Relation.of(TableRelation.of(function.name(), rows.table(arguments)));
        }
        return Relation.of(generation.over(LocalRelation.oneRow()), generation.visible());
    }

    /** Whether the right side of a join is a generator that may read the left side. */
    static boolean isLateral(UnresolvedJoin join, AnalysisContext environment) {
        return unaliased(join.child(1)) instanceof UnresolvedTableFunction function
                && function.lateral()
                && environment.functions().isGenerator(function.name());
    }

    /** For a join that {@link #isLateral} denies: whether its right side is a lateral function that is written in SQL. */
    static boolean isLateralRoutine(UnresolvedJoin join) {
        return unaliased(join.child(1)) instanceof UnresolvedTableFunction function
                && function.lateral()
                && !function.name().equalsIgnoreCase("range");
    }

    static Relation resolveLateral(UnresolvedJoin join, AnalysisContext environment) {
        if (!(join.criteria() instanceof UnresolvedJoin.On on)
                || (join.type() != JoinType.INNER && join.type() != JoinType.LEFT_OUTER)) {
            throw new SinterException("42613", "LATERAL takes an inner or left join, without NATURAL or USING");
        }
        Relation left = PlanResolver.resolve(join.child(0), environment);
        SubqueryAlias alias = join.child(1) instanceof SubqueryAlias written ? written : null;
        Generation generation = generation(
                (UnresolvedTableFunction) unaliased(join.child(1)),
                alias == null ? List.of() : alias.columns(),
                Scope.of(environment, left.columns()));

        List<Attribute> visible = new ArrayList<>(left.visible());
        for (Attribute column : generation.visible()) {
            visible.add(alias == null ? column : column.withQualifier(List.of(alias.name())));
        }
        Columns both = new Columns(visible, left.columns().hidden());
        Expression condition = ExpressionResolver.resolve(on.condition(), Scope.of(environment, both));
        Placement.requireScalar(condition, "a join condition");
        condition = Conditions.of(condition, "A join condition", "42K0E");

        if (join.type() == JoinType.INNER) {
            return new Relation(Filter.of(And.conjunctsOf(condition), generation.over(left.plan())), both);
        }
        if (condition.has(NodeKinds.SUBQUERY)) {
            throw SinterException.unsupported("a subquery in the condition of LEFT JOIN LATERAL");
        }
        Expression collection = generation.generator().collection();
        return new Relation(new Generate(collection, generation.columns(), condition, true, left.plan()), both);
    }

    private static LogicalPlan unaliased(LogicalPlan plan) {
        return plan instanceof SubqueryAlias ? plan.child(0) : plan;
    }

    private static Generation generation(UnresolvedTableFunction function, List<String> names, Scope scope) {
        Expression call = new UnresolvedFunction(function.name(), function.expressions())
                .byName()
                .at(function.origin());
        Generation generation = Generation.of((UnresolvedFunction) call, names, scope);
        Placement.requireScalar(generation.generator(), "the arguments of a table function");
        return generation;
    }
}
