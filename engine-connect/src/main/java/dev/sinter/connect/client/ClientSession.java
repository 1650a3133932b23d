package dev.sinter.connect.client;

import dev.sinter.Internals;
import dev.sinter.Session;
import dev.sinter.session.RecentQueries;
import dev.sinter.session.SessionState;

/** One session of a client, and all that is freed with it. Thread-safe. */
public final class ClientSession implements AutoCloseable {
    private final Session session;
    private final RecentQueries recentQueries;
    private final KeptFrames kept = new KeptFrames();
    private final LocalTables localTables = new LocalTables();
    private final Artifacts artifacts = new Artifacts();

    public ClientSession(Session parent) {
        session = Internals.newRemoteSession(parent);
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

    @Override
    public void close() {
        localTables.close();
        session.close();
    }
}
