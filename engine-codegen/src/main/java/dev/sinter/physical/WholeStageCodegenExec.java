package dev.sinter.physical;

import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Stage;
import dev.sinter.expression.Attribute;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.vector.BatchIterator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The top of a run of operators that are fused into one class. If that class cannot be had, they run as they are. */
public final class WholeStageCodegenExec extends PhysicalPlan implements Stateful<WholeStageCodegenExec.Runner> {
    /** How the stage runs in one run of its query. */
    public interface Runner {
        BatchIterator newIterator(WorkerContext worker);
    }

    private record Decided(PhysicalPlan top, Stage stage) implements Runner {
        @Override
        public BatchIterator newIterator(WorkerContext worker) {
            return stage.isFused() ? stage.newIterator(worker) : worker.batches(top);
        }
    }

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

    /** Whether an operator can be the top of a stage. */
    public static boolean canEndIn(PhysicalPlan plan) {
        return plan instanceof CodegenSupport operator && operator.needsLoop();
    }

    @Override
    public Morsels prepare(PrepareContext driver) {
        Morsels morsels = child(0).prepare(driver);
        driver.keep(this, driver.runnerFor(this, morsels));
        return morsels;
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        return worker.state(this).newIterator(worker);
    }

    /** Runs all morsels as a class, or on Volcano iterators if the stage has none. */
    public Runner runningAs(Stage stage) {
        return new Decided(child(0), stage);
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
