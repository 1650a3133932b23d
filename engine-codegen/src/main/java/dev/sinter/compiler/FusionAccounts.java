package dev.sinter.compiler;

import java.util.LinkedHashMap;
import java.util.Map;

/** For each shape of stage that has run in steps, the time that fused code would have saved so far. Thread-safe. */
public final class FusionAccounts {
    private static final int MAX_SHAPES = 4096;

    private final Map<Long, Double> forgoneNanos = new LinkedHashMap<>(16, 0.75f, true);

    public synchronized boolean knows(long shape) {
        return forgoneNanos.containsKey(shape);
    }

    public synchronized double balance(long shape) {
        return forgoneNanos.getOrDefault(shape, 0.0);
    }

    public synchronized void add(long shape, double nanos) {
        forgoneNanos.put(shape, Math.max(0, balance(shape) + nanos));
        if (forgoneNanos.size() > MAX_SHAPES) {
            forgoneNanos.remove(forgoneNanos.keySet().iterator().next());
        }
    }
}
