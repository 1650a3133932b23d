package dev.sinter.connect.client;

import dev.sinter.memory.Evictable;
import dev.sinter.memory.MemoryPool;
import dev.sinter.types.StructType;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a client has sent, by a digest of their bytes. A client sends them again with each request, and they
 * must then be the very same rows for a cached DataFrame to be recognised. So they are found for as long as any plan
 * holds them, and the latest are kept beyond that, until memory is short. Thread-safe.
 */
public final class LocalTables implements Evictable, AutoCloseable {
    private static final int MOST_KEPT = 256;

    /** The very latest rows are kept even if they are larger. */
    private static final long MOST_KEPT_BYTES = Runtime.getRuntime().maxMemory() / 8;

    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
    private final Map<String, Known> known = new HashMap<>();

    /** From the least recently used. */
    private final Map<String, Entry> kept = new LinkedHashMap<>();

    private volatile long bytes;
    private volatile long lastUse = System.nanoTime();
    private boolean closed;

    /** The rows are what plans hold on to, and what the memory pool charges until it is collected. */
    public record Entry(Object rows, StructType schema, long bytes) {}

    private static final class Known extends WeakReference<Object> {
        private final String digest;
        private final StructType schema;
        private final long bytes;

        Known(String digest, Entry entry, ReferenceQueue<Object> queue) {
            super(entry.rows(), queue);
            this.digest = digest;
            schema = entry.schema();
            bytes = entry.bytes();
        }
    }

    public @Nullable Entry find(String digest) {
        return use(digest, null);
    }

    /** Gives the entry to use, which is another if a second request has been quicker. */
    public Entry add(String digest, Entry entry) {
        Entry used = use(digest, entry);
        return used == null ? entry : used;
    }

    private @Nullable Entry use(String digest, @Nullable Entry fallback) {
        Entry entry = lookUp(digest, fallback);
        if (entry != null) {
            // Outside the lock, since the pool may be evicting.
            MemoryPool.process().addCache(this);
        }
        return entry;
    }

    private synchronized @Nullable Entry lookUp(String digest, @Nullable Entry fallback) {
        for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
            known.remove(((Known) gone).digest, gone);
        }
        Known found = known.get(digest);
        Object rows = found == null ? null : found.get();
        Entry entry = found == null || rows == null ? fallback : new Entry(rows, found.schema, found.bytes);
        if (entry != null && !closed) {
            if (rows == null) {
                known.put(digest, new Known(digest, entry, collected));
            }
            keep(digest, entry);
        }
        return entry;
    }

    private void keep(String digest, Entry entry) {
        kept.remove(digest);
        kept.put(digest, entry);
        long total = kept.values().stream().mapToLong(Entry::bytes).sum();
        Iterator<Entry> oldest = kept.values().iterator();
        while (kept.size() > MOST_KEPT || (kept.size() > 1 && total > MOST_KEPT_BYTES)) {
            total -= oldest.next().bytes();
            oldest.remove();
        }
        bytes = total;
        lastUse = System.nanoTime();
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public long lastUse() {
        return lastUse;
    }

    @Override
    public void evict() {
        MemoryPool.process().removeCache(this);
        synchronized (this) {
            kept.clear();
            bytes = 0;
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            known.clear();
        }
        evict();
    }
}
