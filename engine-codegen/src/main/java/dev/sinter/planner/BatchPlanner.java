package dev.sinter.planner;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.batch.BatchCallExec;
import dev.sinter.physical.batch.BatchCallExec.BatchCall;
import dev.sinter.physical.batch.MapBatchesExec;
import dev.sinter.plan.Generate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.planner.batch.ExtractBatchCalls;
import dev.sinter.planner.batch.ExtractedCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans the operators that call batch functions. */
final class BatchPlanner {
    private BatchPlanner() {}

    /** The plan with its calls where {@link #plan} looks for them. A view or a copied session may bring them anywhere. */
    static LogicalPlan extractCalls(LogicalPlan optimized, Settings settings) {
        if (settings.restrictions().any()) {
            throw new SinterException(
                    "42501",
                    "Code outside the engine cannot run where file_access or lock_settings restricts a session");
        }
        return ExtractBatchCalls.apply(optimized);
    }

    /** Null if the operator is of another kind. */
    static @Nullable Planned plan(Planner planner, LogicalPlan plan, Set<Attribute> required) {
        if (plan instanceof Project project
                && project.columns().stream()
                        .anyMatch(column -> column.unaliased() instanceof ExtractedCall
                                && required.contains(column.toAttribute()))) {
            return calls(planner, project, required);
        }
        if (plan instanceof Generate generate) {
            BatchFunction function = BatchFunction.calledBy(generate.collection());
            return function != null && function.replacesRows() ? step(planner, generate, function, required) : null;
        }
        return null;
    }

    private static Planned calls(Planner planner, Project project, Set<Attribute> required) {
        List<NamedExpression> wanted = new ArrayList<>(project.columns());
        wanted.removeIf(column -> !required.contains(column.toAttribute()));
        Set<Attribute> read = new HashSet<>();
        wanted.forEach(column -> column.addReferences(read));
        Planned input = planner.plan(project.child(), read);
        Projection projection = new Projection(input.plan());
        Map<Attribute, Expression> columns = new HashMap<>();
        List<BatchCall> calls = new ArrayList<>();
        for (NamedExpression column : wanted) {
            if (!(column.unaliased() instanceof ExtractedCall call)) {
                columns.put(
                        column.toAttribute(), projection.addCompact(planner.lower(column.unaliased(), input), column));
                continue;
            }
            boolean guarded = !call.guard().equals(Literal.TRUE);
            List<Attribute> arguments = new ArrayList<>();
            for (Expression argument : call.arguments()) {
                Expression safe = guarded && (argument.canFail() || !argument.deterministic())
                        ? CaseWhen.of(call.guard(), argument, Literal.nullOf(argument.type()))
                        : argument;
                arguments.add(projection.add(planner.lower(safe, input), "argument"));
            }
            Attribute guard = guarded ? projection.add(planner.lower(call.guard(), input), "guard") : null;
            calls.add(new BatchCall(call.function(), arguments, guard, call.tentative(), column.toAttribute()));
            columns.put(column.toAttribute(), column.toAttribute());
        }
        return new Planned(new BatchCallExec(calls, projection.build()), columns)
                .keeping(NamedExpression.attributesOf(wanted));
    }

    private static Planned step(Planner planner, Generate generate, BatchFunction function, Set<Attribute> required) {
        if (!Collections.disjoint(required, generate.child().outputSet())) {
            throw SinterException.unsupported("the step " + function.name() + " in a correlated subquery");
        }
        Planned input = planner.plan(generate.child(), generate.collection().references());
        Projection projection = new Projection(input.plan());
        List<Attribute> arguments = new ArrayList<>();
        for (Expression argument : generate.collection().children()) {
            arguments.add(projection.add(planner.lower(argument, input), "argument"));
        }
        PhysicalPlan rows = projection.build();
        if (function.shape() == BatchFunction.Shape.GROUPS) {
            rows = SortPlanner.groupedInOrder(
                    generate.child(),
                    rows,
                    arguments.stream().limit(function.keys()).distinct().toList());
        }
        return Planned.plain(EnsureRequirements.apply(
                new MapBatchesExec(function, arguments, generate.generated().parts(), rows)));
    }
}
