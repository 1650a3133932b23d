package dev.sinter.physical.recursion;

import dev.sinter.SinterException;
import dev.sinter.execution.Execution;
import dev.sinter.expression.Facts;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.exchange.PageList;
import dev.sinter.physical.exchange.SharedExec;
import dev.sinter.plan.Recursion;
import dev.sinter.runtime.Morsels;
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
public final class RecursionExec extends PhysicalPlan {
    private final Recursion logical;

    /** Both inputs give the columns in their own types, since a compact form holds for one round's values only. */
    public RecursionExec(Recursion logical, PhysicalPlan anchor, PhysicalPlan step) {
        super(List.of(anchor, step), logical.output(), Facts.NONE);
        this.logical = logical;
    }

    @Override
    public Morsels prepare(Execution execution) {
        execution.keep(this, new Rounds(execution));
        return Morsels.of(1);
    }

    @Override
    public BatchIterator batches(Execution execution) {
        return new BatchIterator() {
            private @Nullable Rounds rounds;

            @Override
            public void open(int morsel) {
                rounds = execution.state(RecursionExec.this, Rounds.class);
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
    private final class Rounds implements Execution.Releasable {
        private final Execution execution;

        /** The shared subplans that read the last round, and so must be computed again in each. */
        private final Set<Long> varying = new HashSet<>();

        private PageList current;
        private int page;
        private int level = 1;
        private long rows;

        Rounds(Execution execution) {
            this.execution = execution;
            for (SharedExec shared : child(1).collect(SharedExec.class)) {
                if (shared.exists(node -> node instanceof PreviousRoundExec round && round.id() == logical.id())) {
                    varying.add(shared.id());
                }
            }
            current = PageList.collect(RecursionExec.this, child(0), child(0).prepare(execution), false, execution);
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
            execution.context().cancellation().check();
            Execution round = execution.round(logical.id(), current, varying);
            PageList next = PageList.collect(RecursionExec.this, child(1), child(1).prepare(round), false, round);
            round.releaseShared();
            current = next;
            page = 0;
            level++;
        }

        private SinterException endless(String limit) {
            return new SinterException("42836", "The recursive CTE has not ended after " + limit).at(logical.origin());
        }

        @Override
        public void release() {
            current.release();
        }
    }
}
