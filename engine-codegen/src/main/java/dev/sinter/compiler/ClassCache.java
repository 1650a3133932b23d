package dev.sinter.compiler;

import dev.sinter.context.Cancellation;
import java.lang.ref.WeakReference;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compiled classes by their source, the least recently used of which are dropped. A class that comes from here is often
 * hot in the JIT already. Thread-safe.
 */
public final class ClassCache {
    /** The name that sources give their class. The stage's number is added later, so that it is no part of the key. */
    public static final String CLASS_NAME = "GeneratedIteratorForCodegenStage";

    private static final int MAX_CLASSES = 1000;

    /** The sources stay on the heap, and their classes take about as many bytes of metaspace. */
    private static final long MAX_SOURCE_CHARS =
            Math.min(16L << 20, Runtime.getRuntime().maxMemory() / 64);

    private static WeakReference<@Nullable ClassCache> shared = new WeakReference<>(null);

    private final Map<String, CompiledClass> classes = new LinkedHashMap<>(16, 0.75f, true);
    private final FusionAccounts accounts = new FusionAccounts();
    private @Nullable SourceCompiler compiler;
    private long sourceChars;

    /** The cache that all open sessions share. It goes, with its classes, when the last of them does. */
    public static synchronized ClassCache shared() {
        ClassCache cache = shared.get();
        if (cache == null) {
            cache = new ClassCache();
            shared = new WeakReference<>(cache);
        }
        return cache;
    }

    /** A source with the stage's number in its class's name. */
    public static String named(String source, int stage) {
        return source.replace(CLASS_NAME, CLASS_NAME + stage);
    }

    public CompiledClass compile(String source, int stage, Cancellation cancellation) {
        CompiledClass known = find(source);
        if (known != null) {
            return known;
        }
        return add(
                source, new CompiledClass(compiler().compile(named(source, stage), cancellation), CLASS_NAME + stage));
    }

    /** They last as long as the classes that they lead to. */
    public FusionAccounts accounts() {
        return accounts;
    }

    public synchronized boolean isEmpty() {
        return classes.isEmpty();
    }

    /** The class of a source that has been compiled already, or null. */
    public synchronized @Nullable CompiledClass find(String source) {
        return classes.get(source);
    }

    /** Made on first use, so that a session that compiles nothing loads none of Janino. */
    private synchronized SourceCompiler compiler() {
        if (compiler == null) {
            compiler = new SourceCompiler();
        }
        return compiler;
    }

    private synchronized CompiledClass add(String source, CompiledClass compiled) {
        CompiledClass earlier = classes.putIfAbsent(source, compiled);
        if (earlier != null) {
            return earlier;
        }
        sourceChars += source.length();
        Iterator<String> eldest = classes.keySet().iterator();
        while (classes.size() > MAX_CLASSES || sourceChars > MAX_SOURCE_CHARS) {
            sourceChars -= eldest.next().length();
            eldest.remove();
        }
        return compiled;
    }
}
