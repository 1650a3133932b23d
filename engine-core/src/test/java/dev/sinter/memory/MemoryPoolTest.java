package dev.sinter.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.context.Cancellation;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MemoryPoolTest {
    private static final long MB = 1 << 20;

    private final MemoryPool pool = new MemoryPool(100 * MB, 80 * MB, 110 * MB);

    @Test
    void keepsRoomForHoldersThatCannotSpill() {
        try (MemoryBudget query = query()) {
            MemoryBudget.Reservation sort = query.reservation("a sort");
            assertThat(sort.tryGrow(40 * MB)).isTrue();
            assertThat(sort.tryGrow(40 * MB)).isFalse();
            query.reservation("a batch").grow(50 * MB);
            assertThatThrownBy(() -> sort.grow(20 * MB)).hasMessageContaining("a sort");
        }
        assertThat(pool.working()).isZero();
    }

    @Test
    void waitsForAnotherQuery() {
        try (MemoryBudget first = query();
                MemoryBudget second = query()) {
            first.reservation("a join").grow(90 * MB);
            CompletableFuture<Void> waiting = CompletableFuture.runAsync(
                    () -> second.reservation("a join").grow(90 * MB));
            first.close();
            waiting.join();
            assertThat(pool.working()).isEqualTo(90 * MB);
        }
    }

    @Test
    void letsASmallQueryPassAFullPool() {
        try (MemoryBudget large = query();
                MemoryBudget small = query()) {
            large.reservation("a join").grow(100 * MB);
            small.reservation("a batch").grow(MB / 2);
            assertThat(small.used()).isEqualTo(MB / 2);
        }
    }

    @Test
    void ignoresAReleaseAfterTheQueryHasEnded() {
        MemoryBudget query = query();
        MemoryBudget.Reservation late = query.reservation("a batch");
        late.grow(MB);
        query.close();
        late.release();
        assertThat(pool.working()).isZero();
    }

    private MemoryBudget query() {
        return new MemoryBudget(pool, Long.MAX_VALUE, 1, new Cancellation());
    }
}
