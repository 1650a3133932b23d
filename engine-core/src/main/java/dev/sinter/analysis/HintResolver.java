package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedHints;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.Hint;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/** Puts a hint that names relations on those of FROM, and any other on the result. Unknown relations are ignored. */
final class HintResolver {
    private HintResolver() {}

    static Relation resolve(UnresolvedHints hints, AnalysisContext environment) {
        Relation input = input(hints, environment);
        return input.over(onResult(hints, input.plan(), input.visible(), environment));
    }

    /** The rows below some hints, with only those hints that name relations. */
    static Relation input(UnresolvedHints hints, AnalysisContext environment) {
        return PlanResolver.resolve(onRelations(hints, hints.child(0), environment), environment);
    }

    /** A plan under those hints that name no relation. As in Spark, the leftmost is outermost. */
    static LogicalPlan onResult(
            UnresolvedHints hints, LogicalPlan result, List<Attribute> columns, AnalysisContext environment) {
        LogicalPlan plan = result;
        for (int i = hints.hints().size() - 1; i >= 0; i--) {
            UnresolvedHints.Written written = hints.hints().get(i);
            if (!written.hint().isForJoin()) {
                plan = partitioned(written, plan, Scope.of(environment, new Columns(columns)));
            } else if (written.parameters().isEmpty()) {
                plan = new Hinted(written.hint(), 0, List.of(), plan);
            }
        }
        return plan;
    }

    private static LogicalPlan partitioned(UnresolvedHints.Written written, LogicalPlan input, Scope scope) {
        int partitions = 0;
        List<Expression> keys = new ArrayList<>();
        for (Expression parameter : written.parameters()) {
            if (parameter instanceof Literal count && count.type().isIntegral() && partitions == 0 && keys.isEmpty()) {
                if (count.isNull() || count.value().low <= 0) {
                    throw refusal(written);
                }
                partitions = (int) Math.min(Integer.MAX_VALUE, count.value().low);
            } else if (parameter instanceof UnresolvedAttribute || parameter instanceof Attribute) {
                keys.add(ExpressionResolver.resolve(parameter, scope));
            } else {
                throw refusal(written);
            }
        }
        if (written.hint() == Hint.COALESCE && (partitions == 0 || !keys.isEmpty())) {
            throw refusal(written);
        }
        return new Hinted(written.hint(), partitions, keys, input);
    }

    private static SinterException refusal(UnresolvedHints.Written written) {
        String wanted = written.hint() == Hint.COALESCE
                ? "one positive number of partitions"
                : "a positive number of partitions, columns, or both";
        return new SinterException("22023", "The hint " + written.hint() + " takes " + wanted);
    }

    private static LogicalPlan onRelations(UnresolvedHints hints, LogicalPlan from, AnalysisContext environment) {
        if (from instanceof UnresolvedJoin join && GeneratorResolver.isLateral(join, environment)) {
            return join.withChildren(List.of(onRelations(hints, join.child(0), environment), join.child(1)));
        }
        if (from instanceof UnresolvedJoin || from instanceof UnresolvedFilter) {
            return from.mapChildren(child -> onRelations(hints, child, environment));
        }
        for (UnresolvedHints.Written written : hints.hints()) {
            for (Expression parameter : written.parameters()) {
                if (written.hint().isForJoin() && parameter instanceof UnresolvedAttribute name && names(name, from)) {
                    return new UnresolvedHints(List.of(new UnresolvedHints.Written(written.hint(), List.of())), from);
                }
            }
        }
        return from;
    }

    /** Whether a name is a relation's alias, or the end of the name of a table that has none. */
    private static boolean names(UnresolvedAttribute name, LogicalPlan relation) {
        List<String> own = relation instanceof SubqueryAlias alias
                ? List.of(alias.name())
                : relation instanceof UnresolvedRelation table ? table.name() : List.of();
        int skipped = own.size() - name.parts().size();
        boolean same = skipped >= 0;
        for (int i = 0; same && i < name.parts().size(); i++) {
            same = name.parts().get(i).equalsIgnoreCase(own.get(skipped + i));
        }
        return same;
    }
}
