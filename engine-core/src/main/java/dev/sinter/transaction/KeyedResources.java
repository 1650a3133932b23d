package dev.sinter.transaction;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;

/** A resource for each name or path, taken or free, for as long as some transaction refers to it. Thread-safe. */
public final class KeyedResources<K> {
    private final Map<K, WeakReference<Resource>> resources = new WeakHashMap<>();

    public synchronized Resource of(K key) {
        WeakReference<Resource> known = resources.get(key);
        Resource resource = known == null ? null : known.get();
        if (resource == null) {
            resource = new Resource();
            resource.key = key;
            // An entry would go on referring to an earlier, equal key, which this resource does not keep alive.
            resources.remove(key);
            resources.put(key, new WeakReference<>(resource));
        }
        return resource;
    }
}
