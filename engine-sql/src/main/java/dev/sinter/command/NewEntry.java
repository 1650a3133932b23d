package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.EntryName.Lifetime;
import dev.sinter.context.Cancellation;
import dev.sinter.text.Names;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The name that a CREATE statement claims, and what it does if the name is taken. */
public record NewEntry(TableName name, Lifetime lifetime, IfTaken ifTaken) {
    /** Plain CREATE, OR REPLACE, and IF NOT EXISTS. */
    public enum IfTaken {
        FAIL,
        REPLACE,
        SKIP
    }

    public NewEntry(TableName name, boolean temporary, IfTaken ifTaken) {
        this(name, temporary ? Lifetime.TEMPORARY : Lifetime.LASTING, ifTaken);
    }

    /** Whether it is temporary, in one session or globally. */
    public boolean temporary() {
        return lifetime != Lifetime.LASTING;
    }

    /** What the name means, after checking that an entry can have it. */
    EntryName id(Catalog catalog) {
        List<String> parts = name.parts();
        if (!temporary()) {
            try {
                return catalog.newName(parts);
            } catch (SinterException e) {
                throw e.at(name.origin());
            }
        }
        if (parts.size() > 1 && !(lifetime == Lifetime.TEMPORARY && Catalog.namesSession(parts))) {
            throw name.error("428EK", "A temporary name has one part, and " + name + " has more")
                    .named("TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS");
        }
        String last = parts.get(parts.size() - 1);
        return lifetime == Lifetime.TEMPORARY ? EntryName.temporary(last) : EntryName.globalTemporary(last);
    }

    /** Whether the statement has anything to do. It is asked early too, so that no query runs in vain. */
    boolean isFree(Catalog catalog, boolean forView) {
        if (!temporary() && catalog.external() != null && isExternal(catalog)) {
            return false;
        }
        CatalogEntry taken = catalog.findOwn(id(catalog));
        if (taken == null || ifTaken == IfTaken.SKIP) {
            return taken == null;
        }
        if (ifTaken == IfTaken.FAIL) {
            throw name.error("42P07", "The table or view " + name + " already exists")
                    .named(
                            temporary() ? "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS" : "TABLE_OR_VIEW_ALREADY_EXISTS",
                            "relationName",
                            name.toString());
        }
        if (!temporary() && forView != (taken.view() != null)) {
            throw name.error("42809", name + " is a " + (forView ? "table, not a view" : "view, not a table"));
        }
        return true;
    }

    /** A new entry would hide the table that the statement means, so this is true only where it is to be skipped. */
    private boolean isExternal(Catalog catalog) {
        List<String> parts = name.parts();
        CatalogEntry own = catalog.find(parts);
        if ((own != null && !own.temporary()) || !catalog.isExternal(parts)) {
            if (!catalog.isInOwnSchema(parts)) {
                throw SinterException.unsupported("creating " + name + " in Spark's catalog")
                        .at(name.origin());
            }
            return false;
        }
        if (ifTaken == IfTaken.REPLACE) {
            catalog.checkNotExternal(parts);
        }
        if (ifTaken == IfTaken.FAIL) {
            throw name.error("42P07", "The table or view " + name + " already exists in Spark's catalog");
        }
        return true;
    }

    /** Refuses columns that SQL could not tell apart. */
    void checkColumns(Schema schema) {
        Set<String> seen = new HashSet<>();
        for (Field field : schema.fields()) {
            if (!seen.add(Names.key(field.name()))) {
                throw name.error("42711", name + " would have two columns named " + Names.quote(field.name()))
                        .named("COLUMN_ALREADY_EXISTS", "columnName", Names.quote(field.name()));
            }
        }
    }

    /** Makes a transaction conflict with any change to what this name means. It comes before {@link #isFree}. */
    void pin(Catalog catalog, Transaction transaction) {
        EntryName place = temporary() ? id(catalog) : catalog.locate(name.parts());
        if (place != null) {
            transaction.readName(catalog.resource(place));
        }
    }

    /** Puts an entry in the catalog at once. */
    void publish(Catalog catalog, CatalogEntry entry, Cancellation cancellation) {
        Transaction.run(cancellation, transaction -> {
            pin(catalog, transaction);
            publish(catalog, entry, transaction);
            return entry;
        });
    }

    /** Puts an entry in the catalog when a transaction that has pinned its name commits. */
    void publish(Catalog catalog, CatalogEntry entry, Transaction transaction) {
        transaction.willChange(catalog.resource(entry.id()));
        CatalogEntry taken = catalog.findOwn(entry.id());
        TableName.willChange(taken == null ? null : taken.resource(), transaction);
        transaction.onCommit(() -> {
            if (ifTaken == IfTaken.SKIP) {
                catalog.createIfAbsent(entry);
            } else {
                catalog.create(entry, ifTaken == IfTaken.REPLACE);
            }
            CachedRows.forgetReadersOf(entry.id(), catalog);
        });
    }
}
