package dev.sinter.physical.recursion;

import dev.sinter.SinterException;
import dev.sinter.expression.Facts;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.physical.exchange.SharedExec;
import dev.sinter.plan.Recursion;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.Releasable;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.exchange.PageList;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Streams the rounds of a recursion as one morsel. A round is computed, on all workers, only when the one before it has
 * been read, so a LIMIT ends an endless recursion, and no more than two rounds are held at a time.
 */
public final class RecursionExec extends PhysicalPlan implements Stateful<RecursionExec.Rounds> {
    private final Recursion logical;

    /** Both inputs give the columns in their own types, since a compact form holds for one round's values only. */
    public RecursionExec(Recursion logical, PhysicalPlan anchor, PhysicalPlan step) {
        super(List.of(anchor, step), logical.output(), Facts.NONE);
        this.logical = logical;
    }

    @Override
    public Morsels prepare(PrepareContext driver) {
        driver.keep(this, new Rounds(driver));
        return Morsels.of(1);
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        return new BatchIterator() {
            private @Nullable Rounds rounds;

            @Override
            public void open(int morsel) {
                rounds = worker.state(RecursionExec.this);
            }

            @Override
            public @Nullable ColumnarBatch next() {
                return rounds == null ? null : rounds.next();
            }
        };
    }

    @Override
    public Partitioning outputPartitioning() {
        return Partitioning.Plain.SINGLE;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new RecursionExec(logical, children.get(0), children.get(1));
    }

    @Override
    public String describe() {
        return "Recursion " + logical.id() + ", " + output() + ", at most "
                + logical.limits().levels() + " levels";
    }

    /** The progress of one run. */
    final class Rounds implements Releasable {
        private final PrepareContext driver;

        /** The shared subplans that read the last round, and so must be computed again in each. */
        private final Set<Long> varying = new HashSet<>();

        private PageList current;
        private int page;
        private int level = 1;
        private long rows;

        Rounds(PrepareContext driver) {
            this.driver = driver;
            for (SharedExec shared : child(1).collect(SharedExec.class)) {
                if (shared.exists(node -> node instanceof PreviousRoundExec round && round.id() == logical.id())) {
                    varying.add(shared.id());
                }
            }
            current = driver.collect(RecursionExec.this, child(0), child(0).prepare(driver), false);
        }

        @Nullable
        ColumnarBatch next() {
            if (page > 0 && page == current.morsels()) {
                advance();
            }
            if (current.morsels() == 0) {
                return null;
            }
            ColumnarBatch batch = current.page(page++);
            rows += batch.size;
            if (level > logical.limits().levels()) {
                throw endless(logical.limits().levels() + " levels. If it does end, give it a MAX RECURSION LEVEL");
            }
            if (rows > logical.limits().rows()) {
                throw endless(logical.limits().rows() + " rows. If it does end, read it with LIMIT ALL");
            }
            return batch;
        }

        private void advance() {
            driver.query().cancellation().check();
            current = driver.runRound(RecursionExec.this, child(1), logical.id(), current, varying);
            page = 0;
            level++;
        }

        private SinterException endless(String limit) {
            return new SinterException("42836", "The recursive CTE has not ended after " + limit)
                    .named("RECURSION_LEVEL_LIMIT_EXCEEDED")
                    .at(logical.origin());
        }

        @Override
        public void release() {
            current.release();
        }
    }
}
