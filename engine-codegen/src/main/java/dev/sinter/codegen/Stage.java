package dev.sinter.codegen;

import dev.sinter.compiler.ClassCache;
import dev.sinter.compiler.CompiledClass;
import dev.sinter.metrics.OperatorMetrics.LineRange;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.BatchWriter;
import dev.sinter.runtime.BufferedRowIterator;
import dev.sinter.runtime.Operator;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How one stage runs: as an instance of a generated class for each worker, or on Volcano iterators. */
public final class Stage {
    /** A stage whose input is too small to repay compiling. It has no code. */
    public static final Stage INTERPRETED = new Stage(null, GeneratedStage.Source.NONE, 0, null, new StageCost());

    /** A stage that runs in precompiled steps, and has no code yet. */
    public static final Stage STEPPED = new Stage(null, GeneratedStage.Source.NONE, 0, null, new StageCost());

    private record Fused(CompiledClass type, List<Function<WorkerContext, ?>> references, List<DataType> types) {}

    private final @Nullable Fused fused;
    private final GeneratedStage.Source code;
    private final int largestMethod;
    private final @Nullable String fallbackReason;
    private final StageCost cost;

    private Stage(
            @Nullable Fused fused,
            GeneratedStage.Source code,
            int largestMethod,
            @Nullable String fallbackReason,
            StageCost cost) {
        this.fused = fused;
        this.code = code;
        this.largestMethod = largestMethod;
        this.fallbackReason = fallbackReason;
        this.cost = cost;
    }

    public static Stage fused(
            GeneratedStage generated, GeneratedStage.Source code, CompiledClass type, StageCost cost) {
        return new Stage(
                new Fused(type, generated.references(), generated.types()), code, type.largestMethod(), null, cost);
    }

    /** A stage whose code cannot be used. */
    public static Stage fallback(String reason, GeneratedStage.Source code, int largestMethod, StageCost cost) {
        return new Stage(null, code, largestMethod, reason, cost);
    }

    public String source(int id) {
        return code.text().isEmpty() ? "" : StageSource.indent(ClassCache.named(code.text(), id));
    }

    /** The lines of the {@link #source} that an operator of an observed query wrote. */
    public List<LineRange> linesOf(Operator operator) {
        return code.lines().getOrDefault(operator, List.of());
    }

    public StageCost cost() {
        return cost;
    }

    /** The bytecode size of the largest method, or 0 if the source did not compile. */
    public int largestMethod() {
        return largestMethod;
    }

    /** Whether it runs as generated code: it has not fallen back, and is not {@link #INTERPRETED}. */
    public boolean isFused() {
        return fused != null;
    }

    /** Why the stage's code could not be used, or null if nothing went wrong. */
    public @Nullable String fallbackReason() {
        return fallbackReason;
    }

    /** An instance for one worker. */
    public BatchIterator newIterator(WorkerContext worker) {
        Fused own = Objects.requireNonNull(fused);
        Object[] objects = new Object[own.references().size()];
        for (int i = 0; i < objects.length; i++) {
            objects[i] = own.references().get(i).apply(worker);
        }
        CompiledClass type = own.type();
        BufferedRowIterator iterator = type.newInstance();
        QueryContext context = worker.query();
        iterator.start(objects, new BatchWriter(own.types(), context, null), context, type.loopCalls());
        return iterator;
    }
}
