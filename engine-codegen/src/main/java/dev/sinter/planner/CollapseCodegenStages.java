package dev.sinter.planner;

import dev.sinter.codegen.CodegenSupport;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.physical.exchange.SharedExec;
import dev.sinter.physical.join.BroadcastExchangeExec;
import dev.sinter.physical.join.BroadcastJoinExec;
import dev.sinter.physical.join.JoinExec;
import dev.sinter.rule.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Wraps each run of operators that can be fused in a stage. Stages are numbered from the leaves up.
 *
 * <p>A stage can pause only between the rows of its source. One join or generator makes no more of a row than its table
 * or collection holds, but two could make billions, so a stage ends between two whose rows would pile up in its output.
 */
final class CollapseCodegenStages implements Rule<PhysicalPlan> {
    private final Map<Long, PhysicalPlan> sharedInputs = new HashMap<>();
    private int stages;

    @Override
    public PhysicalPlan apply(PhysicalPlan plan) {
        return stagesOf(plan, true);
    }

    /** {@code streams} tells whether the plan's rows are let go as they come, and not all kept anyway. */
    private PhysicalPlan stagesOf(PhysicalPlan plan, boolean streams) {
        if (plan instanceof SharedExec shared) {
            PhysicalPlan input = sharedInputs.get(shared.id());
            if (input == null) {
                input = apply(shared.child(0));
                sharedInputs.put(shared.id(), input);
            }
            return shared.withChildren(List.of(input));
        }
        if (!WholeStageCodegenExec.canEndIn(plan)) {
            return plan.mapChildren(child -> stagesOf(child, !(plan instanceof BroadcastExchangeExec)));
        }
        PhysicalPlan fused = withinStage(plan, streams);
        return new WholeStageCodegenExec(++stages, fused);
    }

    private PhysicalPlan withinStage(PhysicalPlan plan, boolean streams) {
        if (!(plan instanceof CodegenSupport operator)) {
            return apply(plan);
        }
        if (streams && operator.multiplies() && isMultiplied(plan.child(0))) {
            return plan.mapChildren(this::apply);
        }
        boolean inputStreams = streams && !operator.blocks();
        if (plan instanceof JoinExec && !(plan instanceof BroadcastJoinExec)) {
            // Any partition may turn out too large, and its streamed rows must then be read again.
            return plan.mapChildren(this::apply);
        }
        if (plan instanceof JoinExec join && join.wantsComputedKeysInBatches()) {
            return plan.mapChildren(this::apply);
        }
        if (plan instanceof JoinExec) {
            return plan.withChildren(List.of(withinStage(plan.child(0), inputStreams), apply(plan.child(1))));
        }
        return plan.mapChildren(child -> withinStage(child, inputStreams));
    }

    private static boolean isMultiplied(PhysicalPlan plan) {
        return plan instanceof CodegenSupport operator
                && !operator.blocks()
                && (operator.multiplies() || (!plan.children().isEmpty() && isMultiplied(plan.child(0))));
    }
}
