package dev.sinter.database;

import dev.sinter.SinterException;
import dev.sinter.catalog.CatalogChange;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.Difference;
import dev.sinter.database.log.GroupCommit;
import dev.sinter.database.log.WriteAheadLog;
import dev.sinter.database.table.DatabaseTable;
import dev.sinter.database.table.TableHost;
import dev.sinter.files.access.Disk;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.transaction.Commit;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Writes commits to the log, and keeps what a checkpoint needs in step with it: the stored catalog and the tables. */
final class Committer {
    private static final String REOPEN = "Close all sessions on the database, and open it again";
    private static final long FILE_WEIGHT = 64 << 10;

    private final WriteAheadLog log;
    private final GroupCommit appends;
    private final StoredCatalog stored;

    /** The tables in the catalog, by their numbers. Commits that change the catalog take turns. */
    private final Map<Long, DatabaseTable> tables;

    private final Map<Path, BooleanSupplier> dropped = new ConcurrentHashMap<>();

    /** Commits share it from their append until they are published, so whoever has it alone sees whole commits. */
    private final ReadWriteLock gate = new ReentrantReadWriteLock();

    /** What the files that commits have named since the last cut count for in {@link #backlog}. */
    private final AtomicLong filesWeight = new AtomicLong();

    private boolean closed;
    private volatile boolean behindLog;

    /** The database as it was after one record, at which a file of the log ends. */
    record Cut(long position, JsonObject contents, Map<DatabaseTable, DatabaseTable.Checkpoint> tables) {
        /** The catalog's file, once the tables are published. */
        String catalog() {
            Map<String, Long> versions = new TreeMap<>();
            tables.keySet().forEach(table -> versions.put(Disk.name(table.host().folder()), table.publishedVersion()));
            return StoredCatalog.toFile(contents, versions);
        }
    }

    Committer(WriteAheadLog log, StoredCatalog stored, Map<Long, DatabaseTable> tables) {
        this.log = log;
        this.appends = new GroupCommit(log);
        this.stored = stored;
        this.tables = new ConcurrentHashMap<>(tables);
    }

    static long numberOf(TableHost host) {
        return TableFolders.numberOf(Disk.name(host.folder()));
    }

    /** Says whether the commit has dropped a table. */
    boolean write(Commit commit, Runnable publish) {
        List<byte[]> entries = new ArrayList<>();
        CatalogChange change = CatalogChange.of(commit);
        JsonObject described = change.isEmpty() ? null : StoredCatalog.describe(change);
        if (described != null) {
            entries.add(LogEntries.entry(
                    LogEntries.CATALOG, StoredCatalog.text(described).getBytes(StandardCharsets.UTF_8)));
        }
        Map<Long, DatabaseTable> gone = new HashMap<>();
        Map<Long, DatabaseTable> come = new HashMap<>();
        for (Difference<CatalogEntry> difference : change.entries()) {
            note(difference.before(), gone);
            note(difference.after(), come);
        }
        gone.keySet().removeAll(come.keySet());
        Map<Path, BooleanSupplier> ending = new HashMap<>();
        gone.values().forEach(table -> ending.put(table.host().folder(), table::isInUse));
        for (Commit.Part<?, ?> part : commit.parts()) {
            DatabaseTable.Logged logged = DatabaseTable.logged(part);
            if (logged != null) {
                long number = numberOf(logged.host());
                filesWeight.addAndGet(logged.files() * FILE_WEIGHT + logged.fileBytes() / 16);
                if (come.containsKey(number) || tables.containsKey(number)) {
                    logged.changes().forEach(bytes -> entries.add(LogEntries.entry(number, bytes)));
                } else {
                    // The transaction has made it and dropped it. After a crash another table may get its number.
                    ending.put(logged.host().folder(), logged.isInUse());
                }
            }
        }
        gate.readLock().lock();
        try {
            if (!entries.isEmpty()) {
                checkOpen();
                appends.append(entries);
            }
            try {
                dropped.putAll(ending);
                if (described != null) {
                    stored.apply(described);
                    tables.putAll(come);
                    tables.keySet().removeAll(gone.keySet());
                }
                publish.run();
                return !ending.isEmpty();
            } catch (RuntimeException | Error e) {
                // Such as a full heap. Whatever built on the tables now would contradict the log.
                behindLog = true;
                throw new SinterException(
                        "40003", "The commit is in the log, but could not be made visible. " + REOPEN, e);
            }
        } finally {
            gate.readLock().unlock();
        }
    }

    private static void note(@Nullable CatalogEntry entry, Map<Long, DatabaseTable> byNumber) {
        DatabaseTable table = entry == null ? null : DatabaseTable.of(entry.table());
        if (table != null) {
            byNumber.put(numberOf(table.host()), table);
        }
    }

    /** The log's size since the last cut. Large loads count a little too, since a checkpoint frees the files they replace. */
    long backlog() {
        return log.bytes() + filesWeight.get();
    }

    /** The tables in the catalog now, by their numbers. */
    Map<Long, DatabaseTable> tables() {
        return new TreeMap<>(tables);
    }

    /** Whether the log may name tables and files that are in no catalog here. */
    boolean mayBeBehindLog() {
        return behindLog || !log.isSettled();
    }

    /** The folders of dropped tables, and whether each is still read. Whoever deletes one removes it. */
    Map<Path, BooleanSupplier> dropped() {
        return dropped;
    }

    /** Writers wait for it, as long as a new file of the log takes. Readers never do. */
    Cut cut() throws IOException {
        gate.writeLock().lock();
        try {
            checkOpen();
            log.roll();
            filesWeight.set(0);
            JsonObject catalog = stored.contents(log.position());
            Map<DatabaseTable, DatabaseTable.Checkpoint> captured = new LinkedHashMap<>();
            tables().values().forEach(table -> captured.put(table, table.capture()));
            return new Cut(log.position(), catalog, captured);
        } finally {
            gate.writeLock().unlock();
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new SinterException("08003", "The database is closed");
        }
        if (behindLog) {
            throw new SinterException("58030", "An earlier commit is in the log but not in the tables. " + REOPEN);
        }
    }

    /** Waits for the commits that have begun, and refuses later ones. */
    void close() throws IOException {
        gate.writeLock().lock();
        try {
            closed = true;
            log.close();
        } finally {
            gate.writeLock().unlock();
        }
    }
}
