package dev.sinter.connect.client;

import com.google.protobuf.ByteString;
import dev.sinter.DataFrame;
import dev.sinter.StorageLevel;
import dev.sinter.context.SessionKeys;
import dev.sinter.context.Settings;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.memory.Evictable;
import dev.sinter.memory.MemoryPool;
import dev.sinter.session.SessionState;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The relations that a session has lately translated, by their fingerprints. A client sends a DataFrame's whole plan with
 * each call, so without them a chain of steps with a question after each would take quadratic time. Thread-safe.
 */
public final class RecentRelations implements Evictable {
    private static final long MOST_BYTES =
            Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 16);

    /** What an analysis depends on within the session. */
    public record Moment(long catalog, Settings settings, SessionKeys keys, FunctionRegistry functions) {
        public static Moment of(SessionState session) {
            return new Moment(
                    session.catalog().version(),
                    session.settings(),
                    session.keys(),
                    session.extensions().functions());
        }
    }

    /** A source reads files or the client's rows, and so owes nothing to the catalog. */
    private record Entry(TranslatedRelation relation, boolean isSource, long bytes) {}

    private final Map<ByteString, TranslatedRelation> persisted = new HashMap<>();
    private SoftReference<Map<ByteString, Entry>> recent = new SoftReference<>(null);
    private @Nullable Moment moment;
    private volatile long bytes;
    private volatile long lastUse = System.nanoTime();
    private boolean closed;

    /** The caller must still make the relation's checks. */
    public synchronized @Nullable TranslatedRelation find(ByteString fingerprint, Moment now) {
        TranslatedRelation kept = persisted.get(fingerprint);
        if (kept != null && isCached(kept.rows())) {
            return kept;
        }
        persisted.remove(fingerprint);
        lastUse = System.nanoTime();
        Entry entry = entriesAt(now).get(fingerprint);
        return entry == null ? null : entry.relation();
    }

    /** Keeps a relation that was made at a moment, and holds so many bytes beyond those of its inputs. */
    public void add(ByteString fingerprint, TranslatedRelation relation, boolean isSource, long weight, Moment made) {
        // Outside the lock, since the pool may be evicting.
        if (put(fingerprint, new Entry(relation, isSource, weight), made)) {
            MemoryPool.process().addCache(this);
        }
    }

    private synchronized boolean put(ByteString fingerprint, Entry entry, Moment made) {
        if (closed || !made.equals(moment)) {
            return false;
        }
        // A relation holds its inputs, so dropping only the oldest would free nothing.
        if (bytes + entry.bytes() > MOST_BYTES) {
            recent.clear();
        }
        entriesAt(made).put(fingerprint, entry);
        bytes = Math.addExact(bytes, entry.bytes());
        return true;
    }

    /** Whether a relation of this weight is worth all the others that it would push out. */
    public static boolean takes(long weight) {
        return weight <= MOST_BYTES / 2;
    }

    /** While the engine caches its rows, a relation stays this very DataFrame, by which alone the engine finds them. */
    public synchronized void pin(ByteString fingerprint, TranslatedRelation relation) {
        DataFrame rows = relation.rows();
        if (isCached(rows) && !persisted.containsKey(fingerprint)) {
            Reuse reuse = new Reuse(
                    true, List.of(() -> isCached(rows)), relation.reuse().observed());
            persisted.put(fingerprint, relation.under(reuse));
            forgetSteps();
        }
    }

    public synchronized boolean hasPinned() {
        return !persisted.isEmpty();
    }

    /** Lets go of what has been dropped, which any relation but a source may hold. */
    public synchronized void forgetSteps() {
        persisted.values().removeIf(relation -> !isCached(relation.rows()));
        Map<ByteString, Entry> entries = recent.get();
        if (entries != null) {
            entries.values().removeIf(entry -> !entry.isSource());
            bytes = entries.values().stream().mapToLong(Entry::bytes).sum();
        }
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public long lastUse() {
        return lastUse;
    }

    /** The pool charges the client's rows for as long as a relation holds them. */
    @Override
    public void evict() {
        MemoryPool.process().removeCache(this);
        synchronized (this) {
            recent.clear();
            bytes = 0;
        }
    }

    void close() {
        synchronized (this) {
            closed = true;
            persisted.clear();
        }
        evict();
    }

    private Map<ByteString, Entry> entriesAt(Moment now) {
        Moment before = moment;
        moment = now;
        if (before != null && !before.equals(now)) {
            forgetSteps();
            if (!before.settings().equals(now.settings()) || !before.keys().equals(now.keys())) {
                recent.clear();
            }
        }
        Map<ByteString, Entry> entries = recent.get();
        if (entries == null) {
            entries = new HashMap<>();
            recent = new SoftReference<>(entries);
            bytes = 0;
        }
        return entries;
    }

    private static boolean isCached(DataFrame rows) {
        return rows.storageLevel() != StorageLevel.NONE;
    }
}
