package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.command.Environment;
import dev.sinter.execution.Engine;
import org.jspecify.annotations.Nullable;

/** What sessions that share their tables have in common. It ends when the last of its holders lets go. */
final class SharedState {
    private final Catalog catalog = new Catalog();
    private final Engine engine = new Engine();
    private final @Nullable RemoteEngine remote;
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
        if (--holders == 0) {
            ended = true;
            engine.close();
            catalog.uncacheExternal();
            catalog.clear();
        }
    }
}
