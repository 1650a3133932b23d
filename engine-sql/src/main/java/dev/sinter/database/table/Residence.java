package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.memory.Evictable;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.memory.MemoryPool;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.ChangeBuilder;
import dev.sinter.storage.ChangeSet;
import dev.sinter.types.Schema;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the columns of a table that queries use in memory, while there is room. A commit leaves the image alone. The next
 * reader brings it up to date by the difference between two sets of ids, however many commits have come between.
 *
 * <p>Nothing rests on an image: whoever gets none reads the files, and so nobody waits for another's load.
 */
final class Residence implements Evictable {
    /** A load takes no room from an image that was read so lately, or tables would push each other out in turn. */
    private static final long IN_USE_NANOS = TimeUnit.SECONDS.toNanos(30);

    /** So many rows are quick to load, and quick to mask. */
    private static final long FEW_ROWS = 1 << 16;

    /** An image gets the ids of its dead rows as an array. */
    private static final long MOST_LISTED_IDS =
            Math.min(1 << 28, Runtime.getRuntime().maxMemory() / 256);

    private final TableStore store;
    private final MemoryPool pool;
    private final ReentrantLock loading = new ReentrantLock();
    private @Nullable ColumnWeights weights;

    /** The ids of the columns that scans have asked for. */
    private final Set<Integer> scanned = ConcurrentHashMap.newKeySet();

    /** The newest image of a committed state, which is the one that the pool counts. */
    private volatile @Nullable Kept kept;

    private volatile long lastUse;
    private boolean closed;

    private record Kept(ResidentImage image, SoftReference<ResidentImage> reference) {}

    Residence(TableStore store, MemoryPool pool) {
        this.store = store;
        this.pool = pool;
    }

    /** The bytes that images may still take. A part of the room for stored rows stays free for writes. */
    long room() {
        return pool.storageLimit() / 5 * 4 - pool.stored();
    }

    /** The image of a state, if no file need be read for it. */
    @Nullable
    ResidentImage atHand(TableState state) {
        ResidentImage known = latestBefore(state, List.of());
        if (known != null && !known.isOf(state)) {
            for (StoredPart part : state.parts().since(known.nextId())) {
                if (part instanceof StoredFile) {
                    return null;
                }
            }
            ResidentImage earlier = known;
            known = store.withContext(context -> advance(earlier, state, context));
        }
        if (known != null && known.isWhole()) {
            lastUse = System.nanoTime();
        }
        return known;
    }

    /**
     * An image of a state for a scan of some columns, or null. Loading takes several times as long as reading the files, so
     * a large table's columns are loaded only once they prove to be wanted again.
     */
    @Nullable
    ResidentImage imageFor(TableState state, List<Integer> ordinals, QueryContext context) {
        boolean again = true;
        for (int ordinal : ordinals) {
            again &= !scanned.add(state.shape().id(ordinal));
        }
        return imageOf(state, ordinals, again || state.live().size() <= FEW_ROWS, context);
    }

    private @Nullable ResidentImage imageOf(
            TableState state, List<Integer> ordinals, boolean loads, QueryContext context) {
        ResidentImage known = latestBefore(state, ordinals);
        if (known == null && loads && !ordinals.isEmpty() && loading.tryLock()) {
            try {
                known = load(state, ordinals, context);
            } finally {
                loading.unlock();
            }
        }
        if (known == null) {
            return null;
        }
        lastUse = System.nanoTime();
        return known.isOf(state) ? known : advance(known, state, context);
    }

    /** Checks the keys of the rows that a change has added, and says whether it could: it needs their columns in memory. */
    boolean checkKeys(TableState before, TableState after, QueryContext context) {
        List<Integer> columns = after.shape().keyColumns().stream().boxed().toList();
        ResidentImage known = latestBefore(after, columns);
        boolean advances = known == null ? isWorthAdvancing(before.live(), after) : !known.isOf(after);
        TableState from = advances && before.shape() == after.shape() ? before : after;
        ResidentImage image = imageOf(from, columns, true, context);
        if (image == null
                || (image.rows().keys().isEmpty()
                        && !makeRoom(Long.BYTES
                                * image.live().size()
                                * after.shape().keys.size()))) {
            return false;
        }
        ResidentImage keyed = image.rows().keys().isEmpty() ? within(room(), context, image::keyed) : image;
        if (keyed == null) {
            return false;
        }
        note(from, keyed);
        return keyed.isOf(after) || advance(keyed, after, context) != null;
    }

    /** The newest image with some columns from which that of a state can be made. */
    private @Nullable ResidentImage latestBefore(TableState state, List<Integer> ordinals) {
        SoftReference<ResidentImage> reference = state.revision().image;
        ResidentImage own = usable(reference == null ? null : reference.get(), state, ordinals);
        Kept shared = kept;
        if (shared == null || shared.image.revision() > state.committed().revision().number) {
            return own;
        }
        boolean better =
                own == null || (shared.image.revision() >= own.revision() && shared.image.covers(own.ordinals()));
        ResidentImage other = better ? usable(shared.image, state, ordinals) : null;
        return other != null ? other : own;
    }

    private static @Nullable ResidentImage usable(
            @Nullable ResidentImage image, TableState state, List<Integer> ordinals) {
        return image != null
                        && image.shape() == state.shape()
                        && image.covers(ordinals)
                        && (image.isOf(state) || isWorthAdvancing(image.live(), state))
                ? image
                : null;
    }

    private static boolean isWorthAdvancing(IdBitmap live, TableState state) {
        return live.size() <= FEW_ROWS
                || live.minus(state.live()).size() <= Math.max(FEW_ROWS, Math.min(MOST_LISTED_IDS, live.size() / 2));
    }

    /** Null if there is no room. */
    private @Nullable ResidentImage advance(ResidentImage image, TableState state, QueryContext context) {
        long added = state.live().within(image.nextId(), state.nextId()).size();
        long rows = image.rows().rowCount();
        long likely = rows < FEW_ROWS ? 0 : (long) ((double) image.rows().bytes() / (double) rows * (double) added);
        ResidentImage next = null;
        // An image that was evicted is not counted yet.
        if (makeRoom(likely
                + (kept == null && state.revision().base == null ? image.rows().bytes() : 0))) {
            next = within(room(), context, own -> {
                long[] removed = image.live().minus(state.live()).toArray();
                Schema columns = image.rows().schema();
                if (added == 0) {
                    return ResidentImage.of(
                            state, image.ordinals(), image.rows().apply(ChangeSet.deleting(columns, removed), own));
                }
                try (ChangeBuilder builder = read(state, image.nextId(), image.ordinals(), own)) {
                    return ResidentImage.of(
                            state,
                            image.ordinals(),
                            image.rows().apply(builder.build().withDeleted(removed), own));
                }
            });
        }
        if (next != null) {
            note(state, next);
        } else if (state.revision().base == null) {
            evict();
        }
        return next;
    }

    /** The image of a state, or of the committed one before it, which the next transaction can use too. */
    private @Nullable ResidentImage load(TableState state, List<Integer> wanted, QueryContext context) {
        TableState base = state.committed();
        boolean mostlyBase = base.shape() == state.shape() && isWorthAdvancing(base.live(), state);
        TableState source = mostlyBase ? base : state;
        Kept old = kept;
        if (old != null && old.image.revision() > base.revision().number) {
            return null;
        }
        if (weights == null || weights.shape != state.shape()) {
            weights = new ColumnWeights(state.shape());
        }
        ColumnWeights guesses = weights;
        boolean widens = old != null && usable(old.image, source, List.of()) != null;
        Set<Integer> union = new TreeSet<>(wanted);
        if (widens) {
            union.addAll(Objects.requireNonNull(old).image.ordinals());
        }
        long room = room() + bytes() + pool.idleBytes(IN_USE_NANOS, this);
        List<Integer> columns = List.copyOf(union);
        long likely = guess(guesses, source, columns, room, context);
        if (likely > room && widens && System.nanoTime() - lastUse > IN_USE_NANOS) {
            columns = List.copyOf(new TreeSet<>(wanted));
            likely = guess(guesses, source, columns, room, context);
        }
        if (likely > room) {
            return null;
        }
        evict();
        makeRoom(likely + likely / 2);
        List<Integer> ordinals = columns;
        long limit = room();
        ResidentImage image = within(limit, context, own -> {
            try (ChangeBuilder builder = read(source, 0, ordinals, own)) {
                return ResidentImage.of(source, ordinals, builder.buildSnapshot(source.nextId()));
            }
        });
        if (image == null) {
            guesses.exceeded(ordinals, source.live().size(), limit);
        } else {
            note(source, image);
        }
        return image;
    }

    private long guess(ColumnWeights guesses, TableState state, List<Integer> columns, long room, QueryContext query) {
        Long bytes = within(room, query, own -> guesses.bytesOf(store, state, columns, room, own));
        return bytes == null ? Long.MAX_VALUE : bytes;
    }

    private ChangeBuilder read(TableState state, long firstId, List<Integer> ordinals, QueryContext context) {
        List<Integer> withId = new ArrayList<>(ordinals);
        withId.add(state.shape().schema.size());
        ChangeBuilder builder =
                new ChangeBuilder(state.shape().project(ordinals), ChangeBuilder.Shape.ROWS_WITH_IDS, context);
        store.scan(state, firstId, withId, List.of(), context).drain(builder::newSink);
        return builder;
    }

    private boolean makeRoom(long bytes) {
        while (room() < bytes && pool.evictIdle(IN_USE_NANOS, this)) {
            // Each turn frees another table's image.
        }
        return room() >= bytes;
    }

    /** A context whose memory is counted apart from a query's, since what it builds is no part of that query. */
    QueryContext apart(long limit, QueryContext query) {
        MemoryBudget budget =
                new MemoryBudget(pool, Math.max(1, limit), query.workers().threads(), query.cancellation());
        return new QueryContext(query.settings(), budget, query.cancellation(), query.workers());
    }

    /** Null if the work needs more than so many bytes. */
    <T> @Nullable T within(long limit, QueryContext query, Function<QueryContext, T> work) {
        QueryContext own = apart(limit, query);
        try {
            return work.apply(own);
        } catch (SinterException e) {
            if (!isOutOfMemory(e)) {
                throw e;
            }
            return null;
        } finally {
            own.memory().close();
        }
    }

    static boolean isOutOfMemory(SinterException failure) {
        return failure.sqlState().equals("53200");
    }

    /** Remembers the image of a state. */
    void note(TableState state, ResidentImage image) {
        state.revision().image = new SoftReference<>(image);
        if (state.revision().base == null) {
            adopt(state);
        }
    }

    /** Keeps the image that a committed state has, if that is better than the one so far. */
    synchronized void adopt(TableState state) {
        SoftReference<ResidentImage> reference = state.revision().image;
        ResidentImage image = reference == null ? null : reference.get();
        Kept old = kept;
        if (old != null && (old.image.shape() != state.shape() || state.live().isEmpty())) {
            if (old.image.revision() >= state.revision().number) {
                return;
            }
            evict();
            old = null;
        }
        if (closed || reference == null || image == null || !image.isOf(state)) {
            return;
        }
        if (old == null || (image.revision() >= old.image.revision() && image.covers(old.image.ordinals()))) {
            image.rows().hold();
            kept = new Kept(image, reference);
            lastUse = System.nanoTime();
            if (old != null) {
                old.image.rows().release();
            } else {
                pool.addCache(this);
            }
        }
    }

    @Override
    public long bytes() {
        Kept now = kept;
        return now == null ? 0 : now.image.rows().bytes();
    }

    @Override
    public long lastUse() {
        return lastUse;
    }

    @Override
    public synchronized void evict() {
        Kept old = kept;
        if (old != null) {
            kept = null;
            pool.removeCache(this);
            old.reference.clear();
            store.rows.latest().revision().image = null;
            old.image.rows().release();
        }
    }

    synchronized void close() {
        closed = true;
        evict();
    }
}
