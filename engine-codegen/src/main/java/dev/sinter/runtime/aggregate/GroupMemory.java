package dev.sinter.runtime.aggregate;

import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import java.util.LinkedHashSet;
import java.util.Set;

/** A table's part of the budget. It decides when a refusal means that the groups have to go. */
final class GroupMemory {
    /** What a table may hold even when it is refused, so that it does not write its groups a few at a time. */
    private static final long MINIMUM_BYTES = 1 << 16;
    /** How far a partial table may grow after a refusal, in the hope that its batch ends first. */
    private static final long GRACE_BYTES = 1 << 20;
    /** States are reserved for this far ahead, so that workers seldom meet at the budget. */
    private static final long STEP_BYTES = 1 << 14;

    private static final int SMALL_PARTS = 32;

    /** What errors call the table. */
    final String holder;
    /** A part of the budget so small that each worker may take it without asking. */
    final long smallBytes;

    private final MemoryBudget budget;
    private final MemoryBudget.Reservation groups;
    private final MemoryBudget.Reservation array;
    private final boolean partial;
    private long reserved;
    private long minimum;
    private long grace;
    private boolean refused;

    GroupMemory(AggregationSpec aggregation, QueryContext context) {
        Set<String> names = new LinkedHashSet<>();
        for (ObjectAccumulator object : aggregation.objects()) {
            names.add(object.function().name());
        }
        this.holder = names.isEmpty() ? "a group of an aggregation" : "the state of ".concat(String.join(", ", names));
        this.budget = context.memory();
        this.groups = budget.reservation(holder);
        this.array = budget.reservation(holder);
        this.partial = aggregation.mode() == AggregationSpec.Mode.PARTIAL;
        this.smallBytes = budget.limit() / SMALL_PARTS / context.workers().threads();
    }

    /** Asks for an array that the table can do without, and keeps for good. */
    boolean tryReserveArray(long bytes) {
        return bytes <= budget.share() && array.tryGrow(bytes);
    }

    /**
     * Holds at least so many bytes, or says that the groups have to go first.
     *
     * @param divisible whether that would help. If not, the bytes are taken or the query fails
     */
    boolean reserve(long bytes, boolean divisible) {
        if (bytes <= reserved) {
            return true;
        }
        if (!groups.tryResize(bytes)) {
            if (divisible && bytes > minimum) {
                if (!refused) {
                    refused = true;
                    grace = partial ? reserved + Math.min(GRACE_BYTES, smallBytes) : 0;
                }
                if (bytes > grace) {
                    return false;
                }
            }
            groups.resize(bytes);
        }
        reserved = bytes;
        return true;
    }

    /** Holds exactly so many bytes, which are in use already. */
    void settle(long bytes) {
        if (bytes != reserved) {
            groups.resize(bytes);
            reserved = bytes;
        }
    }

    long step() {
        return Math.min(STEP_BYTES, smallBytes / 4);
    }

    /** Whether the table has been refused since it last gave its memory up. */
    boolean wasRefused() {
        return refused;
    }

    void afterRelease() {
        refused = false;
        minimum = Math.min(MINIMUM_BYTES, smallBytes);
    }

    void close() {
        settle(0);
        array.release();
    }
}
