package dev.sinter.catalog;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.table.Table;
import dev.sinter.text.Names;
import dev.sinter.transaction.Changed;
import dev.sinter.transaction.CommitLog;
import dev.sinter.transaction.Participant;
import dev.sinter.transaction.Resource;
import dev.sinter.transaction.Transaction;
import dev.sinter.transaction.TransactionSlot;
import dev.sinter.transaction.Versioned;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The shared names of a catalog, or one session's temporary ones, as they take part in transactions. Of the changes it
 * notes only the entries that bring a new table, whose rows it frees if the entry does not last.
 */
final class CatalogStore implements Participant<Contents, CatalogEntry> {
    private final Versioned<Contents, CatalogEntry> contents;
    private final CatalogStore shared;
    private volatile @Nullable CommitLog log;

    /** The shared names. */
    CatalogStore(Contents initial) {
        contents = new Versioned<>(initial, this);
        shared = this;
    }

    /** A session's temporary names, which have the lock of the shared ones. */
    CatalogStore(CatalogStore shared) {
        contents = new Versioned<>(Contents.EMPTY, this, shared.contents.resource());
        this.shared = shared;
    }

    Contents seenBy(TransactionSlot session) {
        return contents.peek(session);
    }

    Contents seenBy(Cancellation query) {
        return contents.peek(query);
    }

    void logTo(CommitLog lasting) {
        log = lasting;
        contents.resource().name(lasting);
        contents.latest().entries().values().forEach(this::name);
    }

    private void name(CatalogEntry entry) {
        Resource rows = entry.resource();
        if (rows != null) {
            rows.name(entry.temporary() ? null : log);
        }
    }

    /** Within a step of a transaction. */
    void edit(UnaryOperator<Contents> how) {
        contents.edit(now -> new Changed<>(how.apply(now), List.of()));
    }

    /** Within a step of a transaction. */
    void put(CatalogEntry entry) {
        name(entry);
        contents.edit(now -> new Changed<>(
                now.withEntry(entry.id(), entry),
                entry.table() == null || holds(now, entry.table()) ? List.of() : List.of(entry)));
    }

    private static boolean holds(Contents contents, Table table) {
        for (CatalogEntry entry : contents.entries().values()) {
            if (table.equals(entry.table())) {
                return true;
            }
        }
        return false;
    }

    /** Frees all entries, without telling the log. */
    void clear(TransactionSlot session) {
        List<CatalogEntry> gone = new ArrayList<>();
        Transaction.step(session, () -> {
            Contents last = seenBy(session);
            gone.addAll(last.entries().values());
            contents.reset(Contents.of(last.schemas(), Map.of(), Map.of()));
        });
        gone.forEach(entry -> free(entry, null, () -> null));
    }

    /** Whether two entries differ in nothing but their caches. */
    static boolean sameMeaning(@Nullable CatalogEntry first, @Nullable CatalogEntry second) {
        if (first == null || second == null) {
            return first == null && second == null;
        }
        return Objects.equals(first.table(), second.table())
                && TreeNode.identical(first.view(), second.view())
                && first.name().equals(second.name())
                && first.definition().equals(second.definition());
    }

    /**
     * Each name that the transaction has changed must mean what it did. Its new caches of views are left out if others have
     * changed the catalog, since what those views read may have another meaning by now.
     */
    @Override
    public Changed<Contents, CatalogEntry> replay(
            Contents base, Changed<Contents, CatalogEntry> own, Contents latest, Cancellation cancellation) {
        boolean overtaken = shared.contents.hasChangedUnder(cancellation);
        if (!overtaken && base.serial() == latest.serial()) {
            return own;
        }
        Map<EntryName, CatalogEntry> entries = new HashMap<>(latest.entries());
        Difference.between(base.entries(), own.state().entries()).forEach((name, change) -> {
            CatalogEntry now = entries.get(name);
            CatalogEntry next = change.after();
            if (overtaken && next != null && next.view() != null) {
                next = next.withCache(null);
            }
            if (sameMeaning(change.before(), next)) {
                if (TreeNode.identical(now, change.before())) {
                    Contents.set(entries, name, next);
                }
            } else if (sameMeaning(change.before(), now)) {
                Contents.set(entries, name, next);
            } else {
                throw changedByBoth(name);
            }
        });
        Contents merged = Contents.of(
                merge(base.schemas(), own.state().schemas(), new TreeMap<>(latest.schemas())),
                entries,
                merge(base.routines(), own.state().routines(), new HashMap<>(latest.routines())));
        checkSchemas(merged, merged.entries().keySet());
        checkSchemas(merged, merged.routines().keySet());
        return new Changed<>(merged, own.changes());
    }

    private static <K, T> Map<K, T> merge(Map<K, T> base, Map<K, T> own, Map<K, T> latest) {
        Difference.between(base, own).forEach((name, change) -> {
            if (!TreeNode.identical(latest.get(name), change.before())) {
                throw changedByBoth(name);
            }
            Contents.set(latest, name, change.after());
        });
        return latest;
    }

    private static void checkSchemas(Contents merged, Set<EntryName> names) {
        for (EntryName name : names) {
            if (!name.isTemporary() && !merged.schemas().containsKey(name.schema())) {
                throw new SinterException(
                        "40001", "One drops the schema " + Names.quote(name.schema()) + ", and one makes " + name);
            }
        }
    }

    private static SinterException changedByBoth(Object name) {
        return new SinterException("40001", "Both create, alter or drop " + name);
    }

    @Override
    public boolean isLasting(Contents before, Contents after) {
        return log != null && !CatalogChange.between(before, after).isEmpty();
    }

    @Override
    public void abandon(CatalogEntry entered) {
        free(entered, null, () -> null);
    }

    @Override
    public void published(Contents before, Changed<Contents, CatalogEntry> after) {
        Map<EntryName, CatalogEntry> now = after.state().entries();
        List<CatalogEntry> replaced = new ArrayList<>(after.changes());
        Set<Table> kept = new HashSet<>();
        for (Difference<CatalogEntry> change :
                Difference.between(before.entries(), now).values()) {
            CatalogEntry old = change.before();
            CatalogEntry next = change.after();
            if (next != null) {
                kept.add(next.table());
                kept.add(next.cache());
            }
            if (old != null) {
                replaced.add(old);
                Resource rows = old.resource();
                if (rows != null && (next == null || !old.definition().equals(next.definition()))) {
                    rows.redefine();
                }
            }
        }
        for (CatalogEntry gone : replaced) {
            EntryName name = gone.id();
            free(gone, now.get(name), kept, () -> {
                CatalogEntry heir = contents.latest().entries().get(name);
                return heir == null ? null : heir.table();
            });
        }
    }

    /** Frees the rows that only an entry that is gone held. */
    static void free(CatalogEntry gone, @Nullable CatalogEntry next, Supplier<@Nullable Table> successor) {
        Set<Table> kept = new HashSet<>();
        if (next != null) {
            kept.add(next.table());
            kept.add(next.cache());
        }
        free(gone, next, kept, successor);
    }

    private static void free(
            CatalogEntry gone, @Nullable CatalogEntry next, Set<Table> kept, Supplier<@Nullable Table> successor) {
        Table cache = gone.cache();
        Table table = gone.table();
        if (cache != null && !cache.equals(table) && kept.add(cache)) {
            cache.discard(successor);
        }
        // A temporary view may be defined by the very table that it replaces.
        boolean mayBeRead = next != null && gone.temporary() && next.view() != null;
        if (table != null && !mayBeRead && kept.add(table)) {
            table.discard(successor);
        }
    }
}
