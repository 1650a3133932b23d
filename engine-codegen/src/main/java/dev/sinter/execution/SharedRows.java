package dev.sinter.execution;

import dev.sinter.runtime.exchange.PageList;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The results of shared subplans, by their ids. A round of a recursion has its own for those that vary by the round. */
final class SharedRows {
    private final Map<Long, PageList> results = new ConcurrentHashMap<>();
    private final @Nullable SharedRows enclosing;
    private final Set<Long> varying;

    SharedRows() {
        this(null, Set.of());
    }

    private SharedRows(@Nullable SharedRows enclosing, Set<Long> varying) {
        this.enclosing = enclosing;
        this.varying = varying;
    }

    /** For a round that reads the last one's rows under the recursion's id. */
    SharedRows forRound(long id, PageList previous, Set<Long> ofEachRound) {
        SharedRows round = new SharedRows(this, ofEachRound);
        round.results.put(id, previous);
        return round;
    }

    /** Computing one result may ask for others, which {@code computeIfAbsent} would not allow. */
    PageList get(long id, Supplier<PageList> compute) {
        PageList rows = results.get(id);
        if (rows == null && enclosing != null && !varying.contains(id)) {
            return enclosing.get(id, compute);
        }
        if (rows == null) {
            rows = compute.get();
            results.put(id, rows);
        }
        return rows;
    }

    void release() {
        results.values().forEach(PageList::release);
    }
}
