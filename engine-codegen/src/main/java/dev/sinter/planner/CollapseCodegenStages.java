package dev.sinter.planner;

import dev.sinter.codegen.CodegenSupport;
import dev.sinter.physical.GenerateExec;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.physical.join.BroadcastJoinExec;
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
        // A stage can pause only between the rows of its source, and two products could make billions of one row.
        if (isProduct(plan) && streamsProduct(plan)) {
            return plan.mapChildren(this::apply);
        }
        return plan instanceof CodegenSupport ? plan.mapChildren(this::withinStage) : apply(plan);
    }

    private static boolean streamsProduct(PhysicalPlan plan) {
        return !plan.children().isEmpty()
                && plan.child(0) instanceof CodegenSupport
                && (isProduct(plan.child(0)) || streamsProduct(plan.child(0)));
    }

    private static boolean isProduct(PhysicalPlan plan) {
        return plan instanceof GenerateExec || (plan instanceof BroadcastJoinExec join && join.isProduct());
    }
}
