package dev.sinter.planner;

import dev.sinter.codegen.CodegenSupport;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.tree.Rule;

/** Wraps each run of operators that can be fused in a stage. Stages are numbered from the leaves up. */
final class CollapseCodegenStages implements Rule<PhysicalPlan> {
    private int stages;

    @Override
    public PhysicalPlan apply(PhysicalPlan plan) {
        if (!(plan instanceof CodegenSupport)) {
            return plan.mapChildren(this::apply);
        }
        PhysicalPlan fused = withinStage(plan);
        return new WholeStageCodegenExec(++stages, fused);
    }

    private PhysicalPlan withinStage(PhysicalPlan plan) {
        return plan instanceof CodegenSupport ? plan.mapChildren(this::withinStage) : apply(plan);
    }
}
