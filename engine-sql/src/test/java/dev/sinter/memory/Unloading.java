package dev.sinter.memory;

import dev.sinter.Session;
import dev.sinter.types.DataTypes;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReference;

/** The last session leaves no thread or generated class behind. */
final class Unloading {
    private Unloading() {}

    public static void main(String[] arguments) {
        AtomicReference<WeakReference<?>> generated = new AtomicReference<>();
        Session session = Session.builder().config("threads", 4).build();
        session.udf()
                .register(
                        "spy",
                        (Long id) -> {
                            StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                                    .forEach(frame -> {
                                        if (frame.getClassName().contains("GeneratedIterator")) {
                                            generated.set(new WeakReference<>(
                                                    frame.getDeclaringClass().getClassLoader()));
                                        }
                                    });
                            return id;
                        },
                        DataTypes.LongType);
        session.sql("CREATE TABLE t AS SELECT id, sqrt(id) AS x, string(id % 7) AS s FROM range(300000)");
        check(session.sql("SELECT s, sum(x) FROM t GROUP BY s ORDER BY s").collect().length == 7, "the rows");
        check(session.sql("SELECT spy(id) FROM range(3)").collect().length == 3, "the rows");
        session.close();
        check(
                Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().startsWith("sinter")),
                "no thread is left");
        assertCollected(generated.get());
        Reference.reachabilityFence(session);
    }

    private static void assertCollected(WeakReference<?> reference) {
        for (int i = 0; i < 20 && reference.get() != null; i++) {
            System.gc();
        }
        check(reference.get() == null, "the loader is collected");
    }

    private static void check(boolean holds, String expected) {
        if (!holds) {
            throw new AssertionError("Expected: " + expected);
        }
    }
}
