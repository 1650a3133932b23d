package dev.sinter.physical;

import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Stage;
import dev.sinter.compiler.ClassCache;
import dev.sinter.context.Cancellation;
import dev.sinter.execution.Execution;
import dev.sinter.expression.Attribute;
import dev.sinter.physical.scan.FileScanExec;
import dev.sinter.physical.scan.SourceScanExec;
import dev.sinter.runtime.Morsels;
import dev.sinter.vector.BatchIterator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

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

    /** Whether an operator can be the top of a stage. A file scan by itself only decodes, and has no loop to generate. */
    public static boolean canEndIn(PhysicalPlan plan) {
        return plan instanceof CodegenSupport && !(plan instanceof FileScanExec || plan instanceof SourceScanExec);
    }

    public Stage compile(
            boolean observed,
            ClassCache classes,
            int methodLimit,
            Predicate<PhysicalPlan> reshaped,
            Cancellation cancellation) {
        return Stage.compile(id, child(0), observed, classes, methodLimit, reshaped, cancellation);
    }

    @Override
    public Morsels prepare(Execution execution) {
        Morsels morsels = child(0).prepare(execution);
        if (hasReshaped(child(0), execution)) {
            execution.compilePrepared(this);
        } else {
            execution.settle(this);
        }
        return morsels;
    }

    private static boolean hasReshaped(PhysicalPlan node, Execution execution) {
        if (!(node instanceof CodegenSupport)) {
            return false;
        }
        boolean found = execution.isReshaped(node);
        for (int i = 0; !found && i < node.children().size(); i++) {
            found = hasReshaped(node.child(i), execution);
        }
        return found;
    }

    @Override
    public BatchIterator batches(Execution execution) {
        Stage stage = execution.stage(this);
        return stage.isFused() ? stage.newIterator(execution) : execution.batches(child(0));
    }

    @Override
    public boolean isUniqueBy(List<Attribute> keys) {
        return child(0).isUniqueBy(keys);
    }

    @Override
    public boolean keepsRows() {
        return true;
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
