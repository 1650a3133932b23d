package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedFile;
import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.catalog.Routine;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Checks the definition of a function that is written in SQL, and infers what it does not declare. */
final class RoutineCheck {
    private RoutineCheck() {}

    static Routine complete(Routine draft, AnalysisContext environment) {
        environment.inputs().willDefine(Routine.amongViews(draft.id()));
        Routine.Signature signature = draft.signature();
        requireDistinct(signature.parameters(), "42734", "parameters", draft);
        for (Routine.Slot parameter : signature.parameters()) {
            if (parameter.defaultValue() != null) {
                Placement.requireScalar(RoutineResolver.defaultOf(parameter, draft, environment), "a default");
            }
        }
        RoutineBody body = RoutineBody.of(draft, environment);
        List<Routine.Slot> results = new ArrayList<>(signature.results());
        if (results.isEmpty()) {
            for (Attribute column : body.plan().output()) {
                results.add(new Routine.Slot(column.name(), column.type(), null, null));
            }
        }
        requireDistinct(results, "42711", "columns", draft);

        boolean readsData = readsTable(draft.body().query(), environment);
        for (RoutineBody called : environment.inputs().routineBodies().values()) {
            readsData |= Boolean.TRUE.equals(called.routine().characteristics().readsData());
        }
        Routine.Characteristics declared = draft.characteristics();
        if (readsData && Boolean.FALSE.equals(declared.readsData())) {
            throw new SinterException(
                            "42K0E", draft.id() + " reads data, so write READS SQL DATA in place of CONTAINS SQL")
                    .named("INVALID_SQL_FUNCTION_DATA_ACCESS");
        }
        return new Routine(
                draft.id(),
                new Routine.Signature(
                        signature.parameters(), signature.table(), List.copyOf(results), signature.inferred()),
                new Routine.Characteristics(
                        declared.comment(),
                        Objects.requireNonNullElse(declared.deterministic(), body.deterministic()),
                        readsData),
                draft.body(),
                draft.bodyText(),
                draft.created());
    }

    private static void requireDistinct(List<Routine.Slot> slots, String sqlState, String what, Routine routine) {
        Set<String> seen = new HashSet<>();
        for (Routine.Slot slot : slots) {
            if (!seen.add(Names.key(slot.name()))) {
                throw new SinterException(
                        sqlState, routine.id() + " would have two " + what + " named " + Names.quote(slot.name()));
            }
        }
    }

    /** Whether a query as written names a table, a view or a file. */
    private static boolean readsTable(LogicalPlan written, AnalysisContext environment) {
        return written.exists(node -> {
            for (SubqueryExpression subquery : node.subqueries()) {
                if (readsTable(subquery.plan(), environment)) {
                    return true;
                }
            }
            return node instanceof UnresolvedFile
                    || (node instanceof UnresolvedRelation relation
                            && (NamedFiles.isPath(relation.name())
                                    || environment.catalog().findReadable(relation.name()) != null));
        });
    }
}
