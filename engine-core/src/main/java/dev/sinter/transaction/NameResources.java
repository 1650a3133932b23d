package dev.sinter.transaction;

import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;

/** A resource for each name, taken or free, for as long as some transaction refers to it. Thread-safe. */
public final class NameResources {
    private final Map<String, WeakReference<Resource>> resources = new HashMap<>();
    private int sweepAt = 64;

    public synchronized Resource of(String name) {
        WeakReference<Resource> known = resources.get(name);
        Resource resource = known == null ? null : known.get();
        if (resource == null) {
            if (resources.size() >= sweepAt) {
                resources.values().removeIf(reference -> reference.refersTo(null));
                sweepAt = 64 + 2 * resources.size();
            }
            resource = new Resource();
            resources.put(name, new WeakReference<>(resource));
        }
        return resource;
    }
}
