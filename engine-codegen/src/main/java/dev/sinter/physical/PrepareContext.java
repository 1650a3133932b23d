package dev.sinter.physical;

import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.exchange.PageList;
import dev.sinter.runtime.meter.OperatorMeter;
import dev.sinter.table.OrderedWrite;
import dev.sinter.table.ScanFilter;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** What an operator may ask of the driver while it is prepared. */
public interface PrepareContext extends WorkerContext {
    /** Keeps what an operator has prepared, and returns it. */
    <S, T extends S> T keep(Stateful<S> operator, T state);

    /** Runs a prepared operator to its end into one sink for each worker, and then frees what it had built. */
    void run(PhysicalPlan input, Morsels morsels, Supplier<? extends BatchSink> sinks);

    /** Prepares an operator and runs it. */
    default void run(PhysicalPlan input, Supplier<? extends BatchSink> sinks) {
        run(input, input.prepare(this), sinks);
    }

    /** Prepares an operator and runs it into a write that deals out the morsels, whose time counts for {@code writing}. */
    void write(PhysicalPlan input, OrderedWrite write, OperatorMeter writing);

    /** Runs a prepared operator, and keeps its rows in their order, in the memory of the operator that holds them. */
    default PageList collect(PhysicalPlan holder, PhysicalPlan input, Morsels morsels, boolean oneMorsel) {
        return PageList.collect(query(holder), oneMorsel, sinks -> run(input, morsels, sinks));
    }

    /** The rows of a prepared operator as one morsel, in order. All workers compute them, as far as they are read. */
    BatchIterator stream(PhysicalPlan input, Morsels morsels);

    /** Offers a run-time filter to the scans that expect it, each of which applies it to a column of its own. */
    void publishFilter(int id, IntFunction<ScanFilter> forOrdinal);

    /** How a stage runs, now that its operators are prepared. */
    WholeStageCodegenExec.Runner runnerFor(WholeStageCodegenExec prepared, Morsels morsels);

    /** A prepared operator from within a stage, as a prepared stage of its own. */
    PhysicalPlan fuse(PhysicalPlan prepared);

    /** The rows of a shared subplan, which are computed by the first to ask. */
    PageList shared(long id, Supplier<PageList> compute);

    /**
     * Runs one round of a recursion, which sees no state or run-time filter of another round.
     *
     * @param previous the last round's rows, which are shared under the recursion's id and released afterwards
     * @param varying the shared subplans that each round computes for itself
     */
    PageList runRound(PhysicalPlan recursion, PhysicalPlan step, long id, PageList previous, Set<Long> varying);
}
