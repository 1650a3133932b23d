package dev.sinter.transaction;

import dev.sinter.context.Cancellation;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets a query outside a transaction take its snapshots of all tables at one moment, so that it sees each commit whole. */
public final class ReadView {
    private final long moment = Timeline.enter();
    private final @Nullable Object outer;

    /** A query's inner queries may take snapshots on several threads. Guarded by the cancellation. */
    private int users;

    private ReadView(@Nullable Object outer) {
        this.outer = outer;
    }

    /** Does work during which the query with this cancellation finds all tables and names as they were at its start. */
    public static <T> T during(Cancellation cancellation, Supplier<T> work) {
        ReadView view = enter(cancellation);
        try {
            return work.get();
        } finally {
            if (view != null) {
                view.leave(cancellation);
            }
        }
    }

    /** Null if a transaction says what the query sees. */
    static @Nullable ReadView enter(Cancellation cancellation) {
        if (Transaction.of(cancellation) != null || OpenTransaction.withSnapshot(cancellation) != null) {
            return null;
        }
        synchronized (cancellation) {
            ReadView view =
                    cancellation.view() instanceof ReadView present ? present : new ReadView(cancellation.view());
            view.users++;
            cancellation.setView(view);
            return view;
        }
    }

    /** The moment that a query reads, which is always the last if it has no view. */
    static long momentOf(Cancellation cancellation) {
        return cancellation.view() instanceof ReadView view ? view.moment : Long.MAX_VALUE;
    }

    void leave(Cancellation cancellation) {
        synchronized (cancellation) {
            if (--users > 0) {
                return;
            }
            cancellation.setView(outer);
        }
        Timeline.leave(moment);
    }
}
