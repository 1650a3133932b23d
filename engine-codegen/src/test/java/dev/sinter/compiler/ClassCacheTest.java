package dev.sinter.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.context.Cancellation;
import dev.sinter.runtime.BufferedRowIterator;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

class ClassCacheTest {
    private final Cancellation running = new Cancellation();
    private final ClassCache cache = new ClassCache();

    @Test
    void stopsCompilingForACancelledQuery() {
        Cancellation cancelled = new Cancellation();
        cancelled.cancel();
        assertThatThrownBy(() -> new ClassCache().compile(source(0), 1, cancelled))
                .hasMessageContaining("cancelled");
    }

    @Test
    void theSameSourceGivesTheSameClassInAnyStage() {
        CompiledClass first = cache.compile(source(0), 1, running);
        assertThat(cache.compile(source(0), 2, running)).isSameAs(first);
        assertThat(cache.compile(source(1), 1, running)).isNotSameAs(first);
        assertThat(first.newInstance().getClass().getName()).isEqualTo("GeneratedIteratorForCodegenStage1");
    }

    @Test
    void theLeastRecentlyUsedClassIsDroppedAndUnloads() {
        CompiledClass used = cache.compile(source(-1), 1, running);
        WeakReference<Class<?>> unused = new WeakReference<>(
                cache.compile(source(-2), 1, running).newInstance().getClass());
        for (int i = 0; i < 1000; i++) {
            cache.compile(source(i), 1, running);
            assertThat(cache.compile(source(-1), 1, running)).isSameAs(used);
        }
        for (int i = 0; i < 20 && unused.get() != null; i++) {
            System.gc();
        }
        assertThat(unused.get()).isNull();
    }

    @Test
    void longSourcesAreBoundedByTheirSize() {
        CompiledClass first = cache.compile(source(0), 1, running);
        for (int i = 1; i <= 4; i++) {
            cache.compile(source(i) + " ".repeat(4 << 20), 1, running);
        }
        assertThat(cache.compile(source(0), 1, running)).isNotSameAs(first);
    }

    private static String source(int constant) {
        return """
                public final class %s extends %s {
                  public void init() {}
                  public void openInput() {}
                  public boolean processNext() { return morsel == %d; }
                }
                """.formatted(ClassCache.CLASS_NAME, BufferedRowIterator.class.getName(), constant);
    }
}
