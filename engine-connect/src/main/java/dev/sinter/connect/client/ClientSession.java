package dev.sinter.connect.client;

import dev.sinter.Internals;
import dev.sinter.Session;
import dev.sinter.session.RecentQueries;
import dev.sinter.session.SessionState;
import org.jspecify.annotations.Nullable;

/** One session of a client, and all that is freed with it. Thread-safe. */
public final class ClientSession implements AutoCloseable {
    private final Session session;
    private final RecentQueries recentQueries;
    private final KeptFrames kept = new KeptFrames();
    private final LocalTables localTables = new LocalTables();
    private final Artifacts artifacts;
    private final @Nullable String python;

    /** {@code python} is the interpreter that the server was told to use, if any. */
    public ClientSession(Session parent, @Nullable String python) {
        session = Internals.newRemoteSession(parent);
        artifacts = new Artifacts(Internals.state(session));
        this.python = python;
        recentQueries = new RecentQueries(Internals.state(session));
    }

    public Session session() {
        return session;
    }

    public SessionState state() {
        return Internals.state(session);
    }

    public RecentQueries recentQueries() {
        return recentQueries;
    }

    public KeptFrames kept() {
        return kept;
    }

    public LocalTables localTables() {
        return localTables;
    }

    public Artifacts artifacts() {
        return artifacts;
    }

    /** The interpreter that the server was told to use, if any. */
    public @Nullable String python() {
        return python;
    }

    /** Whether it has limited file access or locked settings, either of which a client's own code would get around. */
    public boolean isRestricted() {
        return state().settings().restrictions().any();
    }

    /** Gives this new session another's settings, temporary views, functions and artifacts. */
    public void copyFrom(ClientSession original) {
        state().copyFrom(original.state());
        artifacts.copyFrom(original.artifacts);
    }

    @Override
    public void close() {
        artifacts.close();
        localTables.close();
        session.close();
    }
}
