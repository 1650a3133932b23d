package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.context.Cancellation;
import dev.sinter.table.Table;
import dev.sinter.text.Names;
import dev.sinter.transaction.Resource;
import dev.sinter.transaction.Transaction;
import dev.sinter.tree.Origin;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The name of a table or view, and where it was written.
 *
 * @param opened what it means for one statement in the place of the catalog's entry, if anything
 */
public record TableName(
        List<String> parts,
        @Nullable Origin origin,
        @Nullable CatalogEntry opened) {
    public TableName(List<String> parts, @Nullable Origin origin) {
        this(parts, origin, null);
    }

    /** This name, meaning a Delta table as its log has it now if it is {@code delta.`path`} or the name of one. */
    TableName open(Environment session, Cancellation cancellation) {
        try {
            CatalogEntry entry = opened != null ? null : new DeltaEntries(session, cancellation).find(this);
            return entry == null ? this : new TableName(parts, origin, entry);
        } catch (SinterException e) {
            throw e.at(origin);
        }
    }

    /** As {@link #open}, for a transaction that is to conflict with any change to what the name means. */
    TableName claim(Environment session, Cancellation cancellation, Transaction transaction) {
        pin(session.catalog(), transaction);
        return open(session, cancellation);
    }

    /** Makes a transaction conflict with any change to what this name means. It comes before the name is looked up. */
    void pin(Catalog catalog, Transaction transaction) {
        EntryName hiding = parts.size() == 1 ? EntryName.temporary(parts.get(0)) : null;
        if (hiding != null) {
            transaction.readName(catalog.resource(hiding));
        }
        EntryName place = hiding == null || catalog.find(hiding) == null ? catalog.locate(parts) : null;
        if (place != null) {
            transaction.readName(catalog.resource(place));
        }
    }

    /** The entry of this name, which must exist. */
    CatalogEntry getFrom(Catalog catalog) {
        try {
            return opened != null ? opened : catalog.get(parts);
        } catch (SinterException e) {
            throw e.at(origin);
        }
    }

    /** As {@link #getFrom}, for a statement that can also use a table of the external catalog. */
    CatalogEntry readableFrom(Catalog catalog) {
        try {
            return opened != null ? opened : catalog.getReadable(parts);
        } catch (SinterException e) {
            throw e.at(origin);
        }
    }

    /** As {@link #getFrom}, for a statement that shows what was declared, which only Spark knows of its own tables. */
    CatalogEntry ownFrom(Catalog catalog, String statement) {
        if (opened == null && catalog.find(parts) == null && catalog.isExternal(parts)) {
            throw unsupported(statement + " for " + this + ", which is in Spark's catalog");
        }
        return readableFrom(catalog);
    }

    /** What was declared under this name, if anything. */
    TableDefinition definitionIn(Catalog catalog) {
        CatalogEntry entry = opened != null ? opened : catalog.find(parts);
        return entry == null ? TableDefinition.NONE : entry.definition();
    }

    /** The table of this name, for a statement that changes its rows. */
    Table table(Catalog catalog, String statement) {
        return tableOf(getFrom(catalog), statement);
    }

    /** The table of the entry that has this name, which must not be a view. */
    Table tableOf(CatalogEntry entry, String statement) {
        Table table = entry.table();
        if (table == null) {
            throw error("42809", this + " is a view, and " + statement + " needs a table")
                    .named("EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE");
        }
        return table;
    }

    /** As {@link #table}, for INSERT, which can also write to a table of the external catalog. */
    Table insertable(Catalog catalog) {
        return opened == null && catalog.find(parts) == null && catalog.isExternal(parts)
                ? Objects.requireNonNull(readableFrom(catalog).table())
                : table(catalog, "INSERT");
    }

    /** As {@link #table}, for a statement that removes rows. */
    Table deletable(Catalog catalog, String statement) {
        Table table = table(catalog, statement);
        if (table.deleter() == null) {
            throw notWritable(statement);
        }
        return table;
    }

    /** As {@link #deletable}, for a transaction that is to remove them. */
    Table forDeleting(Catalog catalog, String statement, Transaction transaction) {
        pin(catalog, transaction);
        Table table = deletable(catalog, statement);
        willChange(table.resource(), transaction);
        return table;
    }

    /** A table without a resource has none to claim: its writer locks what it changes. */
    static void willChange(@Nullable Resource rows, Transaction transaction) {
        if (rows != null) {
            transaction.willChange(rows);
        }
    }

    SinterException notWritable(String statement) {
        return unsupported(statement + " on a table that is not in memory");
    }

    SinterException cannotChangeRows(String statement) {
        return unsupported(
                statement + " on " + this + ", which is not a table in memory, in a database or of Delta Lake");
    }

    SinterException unsupported(String feature) {
        return SinterException.unsupported(feature).at(origin);
    }

    SinterException error(String sqlState, String reason) {
        return new SinterException(sqlState, reason).at(origin);
    }

    @Override
    public String toString() {
        return Names.quote(parts);
    }
}
