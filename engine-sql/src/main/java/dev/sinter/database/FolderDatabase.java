package dev.sinter.database;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.SchemaDefinition;
import dev.sinter.catalog.View;
import dev.sinter.command.Database;
import dev.sinter.context.Cancellation;
import dev.sinter.database.log.DurableFile;
import dev.sinter.database.log.LogContents;
import dev.sinter.database.log.WriteAheadLog;
import dev.sinter.database.table.DatabaseTable;
import dev.sinter.database.table.TableHost;
import dev.sinter.files.access.DatabaseFolders;
import dev.sinter.files.access.Disk;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.query.QueryContext;
import dev.sinter.table.Table;
import dev.sinter.table.UniqueKey;
import dev.sinter.text.Names;
import dev.sinter.transaction.Commit;
import dev.sinter.transaction.CommitLog;
import dev.sinter.types.Schema;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An open database. Opening it is recovery: the catalog's file is read, the log's changes to it are applied, and the
 * tables that then exist are opened and given their changes. The whole log is checked before anything is written.
 */
public final class FolderDatabase implements Database, CommitLog {
    private static final String DELTA_LOG = "_delta_log";

    private final FolderLayout layout;
    private final Workplace workplace;
    private final FolderLock lock;
    private final WriteAheadLog log;
    private final TableFolders folders;
    private final Committer committer;
    private final Checkpointer checkpointer;

    /** The real path of a folder that is a database or can become one. A missing folder is made. */
    public static Path locate(Path path) {
        try {
            if (Files.exists(path) && !Files.isDirectory(path)) {
                throw new SinterException(
                        "08001", "Cannot open " + path + ": it is a file, and a database is a folder");
            }
            Path above = (Files.exists(path) ? path.toRealPath() : path.toAbsolutePath()).getParent();
            if (above != null) {
                DatabaseFolders.checkOutside(above);
            }
            DurableFile.createFolder(path.toAbsolutePath());
            return path.toRealPath();
        } catch (IOException e) {
            throw Disk.failure(path, e);
        }
    }

    /** Opens what {@link #locate} gave, fills an empty catalog, and logs its commits from then on. */
    public static Database open(Path folder, Catalog catalog, Workplace workplace) {
        FolderLayout layout = new FolderLayout(folder);
        List<AutoCloseable> opened = new ArrayList<>(List.of(workplace));
        try {
            // Asked first too, so that no lock's file is left in a stranger's folder.
            if (!Disk.exists(folder.resolve(FolderLock.OF_PROCESS))) {
                isNew(layout);
            }
            return new FolderDatabase(layout, catalog, workplace, opened);
        } catch (IOException | RuntimeException | Error e) {
            closeAll(opened, e::addSuppressed);
            throw e instanceof IOException failure ? Disk.failure(folder, failure) : SinterException.from(e);
        }
    }

    private static boolean isNew(FolderLayout layout) throws IOException {
        if (layout.isDatabase()) {
            return false;
        }
        String obstacle = layout.obstacle();
        if (obstacle != null) {
            throw new SinterException(
                    "08001",
                    "Cannot open " + layout.root() + ": it holds " + Names.quote(obstacle)
                            + " but no database's catalog. A new database needs a folder that is empty or missing");
        }
        return true;
    }

    private FolderDatabase(FolderLayout layout, Catalog catalog, Workplace workplace, List<AutoCloseable> opened)
            throws IOException {
        this.layout = layout;
        this.workplace = workplace;
        lock = new FolderLock(layout.root());
        opened.add(lock);
        if (isNew(layout)) {
            DurableFile.forceFolder(Objects.requireNonNullElse(layout.root().getParent(), layout.root()));
            layout.complete(new StoredCatalog().toFile(0), 0);
        }
        StoredCatalog stored = StoredCatalog.read(layout.catalog());
        Set<String> published = new HashSet<>();
        stored.entries().forEach(entry -> published.add(entry.folder()));
        LogContents contents = LogEntries.read(layout.log(), stored.position(), (position, table, change) -> {
            if (table == LogEntries.CATALOG) {
                stored.apply(JsonObject.parse(new String(change, StandardCharsets.UTF_8)));
            }
        });
        checkPresent(stored, published);
        // A killed process may have left the catalog's new name unforced, and the log before it is about to go.
        Files.createDirectories(layout.tables());
        DurableFile.forceFolder(layout.root());
        log = new WriteAheadLog(layout.log(), contents);
        opened.add(log);
        folders = new TableFolders(layout.tables(), stored.lastTable());
        Map<Long, DatabaseTable> tables = fill(catalog, stored, opened);
        replay(tables, stored.position());
        folders.deleteAllBut(tables.keySet());
        committer = new Committer(log, stored, tables);
        checkpointer = new Checkpointer(layout, log, committer, folders, stored.position());
        catalog.logTo(this);
        for (DatabaseTable table : tables.values()) {
            try {
                table.takeIn();
            } catch (SinterException e) {
                checkpointer.warn("Another program's commit could not be taken in", e);
            }
        }
    }

    /** A table that a checkpoint published would otherwise pass for an empty one. */
    private void checkPresent(StoredCatalog stored, Set<String> published) {
        for (EntryJson entry : stored.entries()) {
            String folder = entry.folder();
            if (folder != null
                    && published.contains(folder)
                    && !Files.isDirectory(layout.tables().resolve(folder).resolve(DELTA_LOG))) {
                throw new SinterException(
                        "XX001",
                        "The table " + entry.id() + " is missing from "
                                + layout.tables().resolve(folder)
                                + ". Nothing was changed. Restore the database from a backup");
            }
        }
    }

    private Map<Long, DatabaseTable> fill(Catalog catalog, StoredCatalog stored, List<AutoCloseable> opened) {
        for (SchemaDefinition schema : stored.schemas()) {
            if (!catalog.createSchema(schema)) {
                catalog.alterSchema(schema.name(), initial -> schema);
            }
        }
        Map<Long, DatabaseTable> tables = new TreeMap<>();
        for (EntryJson entry : stored.entries()) {
            String folder = entry.folder();
            View view = entry.view();
            Table table = null;
            if (folder != null) {
                DatabaseTable own = entry.openOwn(new Host(layout.tables().resolve(folder)));
                opened.add(own::close);
                own.requireVersion(stored.deltaVersion(folder));
                tables.put(TableFolders.numberOf(folder), own);
                table = own;
            } else if (view == null) {
                table = entry.openFiles(workplace);
            }
            catalog.create(new CatalogEntry(entry.id(), table, view, null, entry.definition()), false);
        }
        stored.routines().forEach(routine -> catalog.routines().create(routine, false));
        return tables;
    }

    private void replay(Map<Long, DatabaseTable> tables, long checkpoint) throws IOException {
        if (log.position() > checkpoint) {
            // A checkpoint that was killed may have left Delta commits unforced, which from now on stand for the log.
            DurableFile.forceFolder(layout.tables());
            for (DatabaseTable table : tables.values()) {
                Path folder = table.host().folder();
                for (Path unforced : List.of(folder, folder.resolve(DELTA_LOG))) {
                    if (Files.isDirectory(unforced)) {
                        DurableFile.forceFolder(unforced);
                    }
                }
            }
            LogEntries.read(layout.log(), checkpoint, (position, number, change) -> {
                DatabaseTable table = tables.get(number);
                if (table != null) {
                    table.replay(position, change);
                }
            });
        }
        tables.values().forEach(DatabaseTable::recovered);
    }

    @Override
    public void write(Commit commit, Runnable publish) {
        if (committer.write(commit, publish)) {
            checkpointer.afterDrop();
        }
        checkpointer.afterCommit();
    }

    @Override
    public Table newTable(String name, Schema schema, List<String> partitionColumns, List<UniqueKey> keys) {
        return DatabaseTable.create(new Host(folders.next(name)), schema, partitionColumns, keys);
    }

    @Override
    public @Nullable Path folderOf(Table table) {
        DatabaseTable own = DatabaseTable.of(table);
        return own == null ? null : own.host().folder();
    }

    @Override
    public void checkpoint(boolean purge, Cancellation cancellation) {
        checkpointer.run(cancellation, cut -> {
            if (purge) {
                checkpointer.purge(cut, cancellation);
            }
        });
    }

    @Override
    public void backUp(Path target, Cancellation cancellation) {
        checkpointer.run(cancellation, new Backup(layout, target, cancellation)::copy);
    }

    @Override
    public void close() {
        // An interrupt would close each file that the checkpoint touches.
        boolean interrupted = Thread.interrupted();
        List<AutoCloseable> steps = new ArrayList<>(List.of(workplace, lock));
        steps.add(() -> {
            Map<Long, DatabaseTable> tables = committer.tables();
            tables.values().forEach(DatabaseTable::close);
            // A record that could not be taken back may name a table that is in no catalog yet.
            if (!committer.mayBeBehindLog()) {
                folders.deleteAllBut(tables.keySet());
            }
        });
        steps.add(committer::close);
        steps.add(checkpointer::stop);
        closeAll(steps, failure -> checkpointer.warn("A step of closing failed", failure));
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** From the last to the first. */
    private static void closeAll(List<AutoCloseable> opened, Consumer<Exception> failures) {
        for (int i = opened.size() - 1; i >= 0; i--) {
            try {
                opened.get(i).close();
            } catch (Exception e) {
                failures.accept(e);
            }
        }
    }

    /** One table's place in the database. */
    private final class Host implements TableHost {
        private final Path folder;

        Host(Path folder) {
            this.folder = folder;
        }

        @Override
        public Path folder() {
            return folder;
        }

        @Override
        public QueryContext newContext() {
            return workplace.newContext();
        }

        @Override
        public TableHost sibling() {
            return new Host(folders.after(folder));
        }

        @Override
        public void checkpoint() {
            FolderDatabase.this.checkpoint(false, new Cancellation());
        }

        @Override
        public boolean isSettled() {
            return !committer.mayBeBehindLog();
        }
    }
}
