package dev.sinter;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.command.CacheTable;
import dev.sinter.command.Command;
import dev.sinter.command.Drop;
import dev.sinter.command.ListTables;
import dev.sinter.command.Outcome;
import dev.sinter.command.ShowTableSizes;
import dev.sinter.command.TableName;
import dev.sinter.command.UncacheTable;
import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryPool;
import dev.sinter.parser.SqlParser;
import java.util.List;

/**
 * The tables and views that a session sees. Names are spelled as in SQL.
 *
 * <pre>{@code
 * if (session.catalog().tableExists("orders")) {
 *     session.catalog().cacheTable("orders");
 * }
 * }</pre>
 */
public final class SessionCatalog {
    private final Session session;

    SessionCatalog(Session session) {
        this.session = session;
    }

    /** Whether a table or view has this name. */
    public boolean tableExists(String name) {
        Catalog catalog = session.state().openCatalog();
        List<String> parts = SqlParser.tableName(name);
        return catalog.find(parts) != null || catalog.isExternal(parts);
    }

    /** A row for each table and view, with its {@code name}, {@code tableType} and {@code isTemporary}. */
    public DataFrame listTables() {
        return session.result(run(new ListTables()));
    }

    /** As {@code SHOW TABLES EXTENDED}: the {@code rows} and {@code bytes} that each {@code tableName} holds in memory. */
    public DataFrame tableSizes() {
        return session.result(run(new ShowTableSizes("*")));
    }

    /** As {@code SHOW MEMORY}. */
    public MemoryUsage memoryUsage() {
        MemoryPool pool = MemoryPool.process();
        return new MemoryUsage(pool.limit(), pool.stored(), pool.working());
    }

    /** Drops a temporary view, and says whether there was one. */
    public boolean dropTempView(String name) {
        List<String> parts = SqlParser.tableName(name);
        return parts.size() == 1
                && Drop.temporary(
                        EntryName.temporary(parts.get(0)), session.state().openCatalog());
    }

    /** As {@code CACHE LAZY TABLE}: the first query that reads it fills the cache. */
    public void cacheTable(String name) {
        run(new CacheTable(tableName(name), true, null));
    }

    public void uncacheTable(String name) {
        run(new UncacheTable(tableName(name), false));
    }

    /** Whether it was cached, and has not been uncached since. */
    public boolean isCached(String name) {
        return session.state()
                        .openCatalog()
                        .getReadable(SqlParser.tableName(name))
                        .cache()
                != null;
    }

    /** Uncaches every table and view that this session sees. */
    public void clearCache() {
        Catalog catalog = session.state().openCatalog();
        for (CatalogEntry entry : catalog.entries()) {
            catalog.replace(entry, entry.withCache(null));
        }
        catalog.uncacheExternal();
    }

    private static TableName tableName(String name) {
        return new TableName(SqlParser.tableName(name), null);
    }

    private Outcome run(Command command) {
        return session.state().run(command, new Cancellation());
    }
}
