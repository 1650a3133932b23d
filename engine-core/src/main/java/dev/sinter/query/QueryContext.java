package dev.sinter.query;

import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.context.Workers;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.spill.SpillSpace;

/** What every operator and source of one running query shares. */
public record QueryContext(
        Settings settings, MemoryBudget memory, Cancellation cancellation, Workers workers, SpillSpace spills) {
    /** A new query's context, with its own room on disk. */
    public QueryContext(Settings settings, MemoryBudget memory, Cancellation cancellation, Workers workers) {
        this(settings, memory, cancellation, workers, new SpillSpace(settings.tempDirectory(), memory, cancellation));
        memory.onClose(spills::close);
        if (settings.spillThreshold() >= 0) {
            memory.spillAbove(settings.spillThreshold());
        }
    }

    /** The same query, for work that stays on the calling thread. */
    public QueryContext serially() {
        return new QueryContext(settings, memory, cancellation, Workers.SERIAL, spills);
    }

    /** The same query, for an operator whose memory and spills are measured apart. */
    public QueryContext forOperator() {
        MemoryBudget part = memory.part();
        return new QueryContext(settings, part, cancellation, workers, spills.chargedTo(part));
    }

    /** A context that runs on the calling thread alone. */
    public static QueryContext serial(Settings settings) {
        return new QueryContext(settings, new MemoryBudget(settings.memoryLimit()), new Cancellation(), Workers.SERIAL);
    }
}
