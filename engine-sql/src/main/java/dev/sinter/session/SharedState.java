package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.command.Database;
import dev.sinter.command.Environment;
import dev.sinter.database.FolderDatabase;
import dev.sinter.database.Workplace;
import dev.sinter.execution.Engine;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What sessions that share their tables have in common. It ends when the last of its holders lets go. */
final class SharedState {
    private final Catalog catalog = new Catalog();
    private final Engine engine = new Engine();
    private final @Nullable RemoteEngine remote;
    private volatile @Nullable Database database;
    private @Nullable Runnable whenEnded;
    private int holders;
    private boolean ended;

    SharedState(@Nullable RemoteEngine remote) {
        this.remote = remote;
    }

    @Nullable
    RemoteEngine remote() {
        return remote;
    }

    Engine engine() {
        return engine;
    }

    @Nullable
    Database database() {
        return database;
    }

    synchronized boolean hasEnded() {
        return ended;
    }

    /** Fills the catalog from a database's folder, before there is any holder. If that fails, it ends. */
    synchronized void open(Path folder, Workplace workplace, Runnable atEnd) {
        whenEnded = atEnd;
        try {
            database = FolderDatabase.open(folder, catalog, workplace);
        } finally {
            if (database == null) {
                end();
            }
        }
    }

    /** Ends it unless it has a holder. */
    synchronized void endIfUnheld() {
        if (holders == 0 && !ended) {
            end();
        }
    }

    /** Adds a holder, and gives it a catalog with temporary entries of its own. */
    synchronized Catalog acquire(Environment session) {
        if (ended) {
            throw new SinterException("08003", "The session is closed");
        }
        holders++;
        return catalog.newSharer(remote == null ? null : remote.catalog(session::settings));
    }

    /** Takes back what {@link #acquire} gave, once. */
    synchronized void release(Catalog acquired) {
        acquired.leave();
        holders--;
        endIfUnheld();
    }

    private void end() {
        ended = true;
        try {
            if (database != null) {
                database.close();
            }
            engine.close();
            catalog.uncacheExternal();
            catalog.clear();
        } finally {
            if (whenEnded != null) {
                whenEnded.run();
            }
        }
    }
}
