package dev.sinter.memory;

import dev.sinter.Session;
import dev.sinter.types.DataTypes;
import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/** The last session leaves no thread or generated class, and nothing that keeps Sinter's own classes loaded. */
public final class Unloading implements Callable<Object> {
    public static void main(String[] arguments) throws Exception {
        WeakReference<?> loader = runInOwnLoader();
        // Java 17 remembers the component type of the last record whose methods it linked, in a cache of one entry.
        Other other = new Other("text");
        check(
                other.equals(new Other("text"))
                        && other.hashCode() != 0
                        && !other.toString().isEmpty(),
                "a record");
        assertCollected(loader);
    }

    private record Other(String text) {}

    @Override
    public Object call() {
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
        session.sql("SET codegen = strict");
        check(session.sql("SELECT spy(id) FROM range(3000)").collect().length == 3000, "the compiled rows");
        session.close();
        check(
                Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().startsWith("sinter")),
                "no thread is left");
        assertCollected(generated.get());
        return session;
    }

    private static WeakReference<?> runInOwnLoader() throws Exception {
        List<URL> urls = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader())) {
            ((Callable<?>) loader.loadClass(Unloading.class.getName())
                            .getConstructor()
                            .newInstance())
                    .call();
            return new WeakReference<>(loader);
        }
    }

    private static void assertCollected(WeakReference<?> reference) {
        for (int i = 0; i < 200 && reference.get() != null; i++) {
            System.gc();
            // A method that waits to be compiled keeps its class.
            LockSupport.parkNanos(20_000_000);
        }
        check(reference.get() == null, "the loader is collected");
    }

    /** An assertion library would be loaded with Sinter, and could be what keeps the loader alive. */
    private static void check(boolean holds, String expected) {
        if (!holds) {
            throw new AssertionError("Expected: " + expected);
        }
    }
}
