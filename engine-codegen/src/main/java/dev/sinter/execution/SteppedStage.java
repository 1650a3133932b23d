package dev.sinter.execution;

import dev.sinter.codegen.Stage;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.StepSupport;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DebugFlags;
import dev.sinter.vector.Hashing;
import dev.sinter.vectorized.StepContext;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One run of a stage that starts in precompiled steps, and moves to its fused class between morsels if the rows that are left
 * repay that. The worker that notices compiles the class, while the others go on. To move, a worker gives up the rows that
 * it holds back, as it does at the end, and then starts afresh. Thread-safe.
 */
final class SteppedStage implements WholeStageCodegenExec.Runner {
    private final WholeStageCodegenExec node;
    private final StageShape shape;
    private final Morsels morsels;
    private final StageCompiler compiler;
    private volatile @Nullable Stage fused;
    private final AtomicBoolean warmsLoops;
    private boolean claimed;
    private double forgoneNanos;
    private int morselsDone;

    /** {@code warmsLoops} is for a stage of a new shape with many rows. One worker is enough to do it. */
    SteppedStage(
            WholeStageCodegenExec node, StageShape shape, Morsels morsels, boolean warmsLoops, StageCompiler compiler) {
        this.warmsLoops = new AtomicBoolean(warmsLoops);
        this.node = node;
        this.shape = shape;
        this.morsels = morsels;
        this.compiler = compiler;
    }

    @Override
    public BatchIterator newIterator(WorkerContext worker) {
        Stage stage = fused;
        return stage != null ? stage.newIterator(worker) : new Lane(worker);
    }

    /** Notes a morsel that has ended, and says whether the caller is to compile the stage for those from {@code next} on. */
    private synchronized boolean claim(double nanos, int next) {
        forgoneNanos += nanos;
        morselsDone++;
        boolean repays = DebugFlags.RANDOM_FUSION
                ? Hashing.of(shape.hash() + next) % 3 == 0
                : forgoneNanos / morselsDone * (morsels.count() - next) >= compiler.fusionNanos();
        if (claimed || !repays) {
            return false;
        }
        claimed = true;
        return true;
    }

    /** One worker's iterator. */
    private final class Lane implements BatchIterator {
        private static final int NONE = -1;

        private final WorkerContext worker;
        private @Nullable StepContext steps;
        private BatchIterator current;
        private boolean started;

        /** The morsel with which the fused class starts, once the steps have given what they held back. */
        private int waiting = NONE;

        Lane(WorkerContext worker) {
            this.worker = worker;
            PhysicalPlan top = node.child(0);
            steps = new StepContext(worker.query(), warmsLoops.getAndSet(false));
            current = StepSupport.of(top, worker, steps, Set.copyOf(top.output()));
        }

        @Override
        public void open(int morsel) {
            if (waiting != NONE) {
                waiting = morsel;
            } else if (steps != null && started && morsel != Morsels.DRAIN && movesAt(morsel, steps)) {
                waiting = morsel;
                if (morsels.drains()) {
                    current.open(Morsels.DRAIN);
                } else {
                    move();
                }
            } else {
                started = true;
                current.open(morsel);
            }
        }

        private boolean movesAt(int morsel, StepContext context) {
            double nanos = context.takeForgoneNanos();
            compiler.forgo(shape, nanos);
            if (claim(nanos, morsel)) {
                fused = compiler.midway(node, shape, worker);
            }
            return fused != null;
        }

        private void move() {
            close();
            current = Objects.requireNonNull(fused).newIterator(worker);
            current.open(waiting);
            waiting = NONE;
        }

        @Override
        public @Nullable ColumnarBatch next() {
            ColumnarBatch batch = current.next();
            if (batch == null && waiting != NONE) {
                move();
                return current.next();
            }
            return batch;
        }

        @Override
        public void close() {
            current.close();
            if (steps != null) {
                compiler.forgo(shape, steps.takeForgoneNanos());
                worker.meter(node).stepped(steps.inputRows());
                steps.release();
                steps = null;
            }
        }
    }
}
