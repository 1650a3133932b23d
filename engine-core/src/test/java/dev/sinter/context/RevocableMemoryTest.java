package dev.sinter.context;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.memory.MemoryPool;
import dev.sinter.memory.RevocableMemory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RevocableMemoryTest {
    private static final long MB = 1 << 20;

    private final MemoryPool pool = new MemoryPool(100 * MB, 80 * MB, 100 * MB);
    private final MemoryBudget budget = query();
    private final List<String> dropped = new ArrayList<>();

    private MemoryBudget query() {
        return new MemoryBudget(pool, 100 * MB, 2, new Cancellation());
    }

    private RevocableMemory holding(MemoryBudget owner, String name, long bytes) {
        RevocableMemory memory = owner.revocable(name, () -> {
            dropped.add(name);
            return MB;
        });
        memory.enter();
        memory.grow(bytes);
        memory.leave();
        return memory;
    }

    @Test
    void twoWorkersThatDoNotFitTogetherTakeTurns() {
        RevocableMemory first = holding(budget, "first", 60 * MB);
        RevocableMemory second = holding(budget, "second", 30 * MB);
        second.enter();
        assertThatThrownBy(() -> second.grow(30 * MB)).isInstanceOf(RevocableMemory.Refused.class);
        second.startOver();
        second.grow(60 * MB);
        second.leave();
        assertThat(dropped).containsExactly("second", "first");
        first.enter();
        assertThat(first.wasRevoked()).isTrue();
        first.startOver();
        first.leave();
        assertThat(dropped).endsWith("second");
        // What the second last gave out stays counted.
        assertThat(pool.working()).isEqualTo(61 * MB);
        first.close();
        second.close();
        assertThat(pool.working()).isZero();
    }

    @Test
    void anUnreadResultGivesItsBuffersToAQueryThatWaits() {
        RevocableMemory idle = holding(budget, "idle", 90 * MB);
        try (MemoryBudget other = query()) {
            other.reservation("a table").grow(50 * MB);
            assertThat(dropped).containsExactly("idle");
        }
        idle.close();
    }

    @Test
    void buffersThatCanNeverFitFail() {
        RevocableMemory memory = holding(budget, "pages", 60 * MB);
        memory.enter();
        assertThatThrownBy(() -> memory.grow(41 * MB)).isInstanceOf(RevocableMemory.Refused.class);
        assertThatThrownBy(memory::startOver).hasMessageContainingAll("53200", "pages");
        memory.leave();
        assertThat(pool.working()).isZero();
    }
}
