package dev.sinter.connect.client;

import dev.sinter.Internals;
import dev.sinter.Session;
import dev.sinter.connect.python.PythonProcesses;
import dev.sinter.connect.python.PythonSession;
import dev.sinter.session.RecentQueries;
import dev.sinter.session.SessionState;
import java.security.SecureRandom;

/** One session of a client, and all that is freed with it. Thread-safe. */
public final class ClientSession implements AutoCloseable {
    private final Session session;
    private final RecentQueries recentQueries;
    private final RecentRelations recentRelations = new RecentRelations();
    private final KeptFrames kept = new KeptFrames();
    private final LocalTables localTables = new LocalTables();
    private final long seed = new SecureRandom().nextLong();
    private final Artifacts artifacts;
    private final PythonSession python;
    private final Runnable whenClosed;

    public ClientSession(Session parent, PythonProcesses processes) {
        this(parent, processes, () -> {});
    }

    public ClientSession(Session parent, PythonProcesses processes, Runnable whenClosed) {
        this.whenClosed = whenClosed;
        session = Internals.newRemoteSession(parent);
        artifacts = new Artifacts(Internals.state(session));
        python = new PythonSession(processes, session, artifacts);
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

    public RecentRelations recentRelations() {
        return recentRelations;
    }

    public KeptFrames kept() {
        return kept;
    }

    public LocalTables localTables() {
        return localTables;
    }

    /** Sets this session's random values apart from those of another that sends the same plans. */
    public long seed() {
        return seed;
    }

    public Artifacts artifacts() {
        return artifacts;
    }

    public PythonSession python() {
        return python;
    }

    /** Gives this new session another's settings, temporary views, functions and artifacts. */
    public void copyFrom(ClientSession original) {
        state().copyFrom(original.state());
        artifacts.copyFrom(original.artifacts);
        python.adoptFunctions(original.python);
    }

    @Override
    public void close() {
        python.close();
        artifacts.close();
        recentRelations.close();
        localTables.close();
        session.close();
        whenClosed.run();
    }
}
