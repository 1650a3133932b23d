package dev.sinter.physical;

import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Stage;
import dev.sinter.compiler.ClassCache;
import dev.sinter.execution.Execution;
import dev.sinter.expression.Attribute;
import dev.sinter.vector.BatchIterator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The top of a run of operators that are fused into one class. If that class cannot be had, they run as they are. */
public final class WholeStageCodegenExec extends PhysicalPlan {
    private final int id;

    public WholeStageCodegenExec(int id, PhysicalPlan child) {
        super(child);
        this.id = id;
    }

    /** The stages of some plans, each once, though those of a shared subplan stand in several places. */
    public static List<WholeStageCodegenExec> allIn(List<PhysicalPlan> plans) {
        Set<PhysicalPlan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<WholeStageCodegenExec> stages = new ArrayList<>();
        for (PhysicalPlan plan : plans) {
            for (WholeStageCodegenExec stage : plan.collect(WholeStageCodegenExec.class)) {
                if (seen.add(stage)) {
                    stages.add(stage);
                }
            }
        }
        return stages;
    }

    public int id() {
        return id;
    }

    public Stage compile(ClassCache classes, int methodLimit) {
        return Stage.compile(id, (CodegenSupport) child(0), output(), classes, methodLimit);
    }

    @Override
    public BatchIterator batches(Execution execution) {
        Stage stage = execution.stage(this);
        return stage.fallbackReason() == null ? stage.newIterator(execution) : child(0).batches(execution);
    }

    @Override
    public boolean isUniqueBy(List<Attribute> keys) {
        return child(0).isUniqueBy(keys);
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new WholeStageCodegenExec(id, children.get(0));
    }

    @Override
    public String describe() {
        return "WholeStageCodegen (" + id + ")";
    }
}
