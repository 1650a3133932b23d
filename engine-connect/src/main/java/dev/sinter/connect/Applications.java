package dev.sinter.connect;

import dev.sinter.Session;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.python.PythonProcesses;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides whose tables a client's session sees. A local Spark has tables of its own from its start to its stop, and tests
 * count on that. So under {@code sinter run} each such start is a user with a new name, whose sessions share one catalog.
 */
final class Applications {
    /** The adapter for Python begins its users' names so. */
    static final String USER = "sinter-application-";

    private record Application(Session root, Set<Object> sessions) {}

    private final Session served;
    private final @Nullable Supplier<Session> newCatalog;
    private final PythonProcesses processes;
    private final Map<String, Application> running = new HashMap<>();

    /** Without {@code newCatalog}, all clients share the served session's tables. */
    Applications(Session served, @Nullable Supplier<Session> newCatalog, PythonProcesses processes) {
        this.served = served;
        this.newCatalog = newCatalog;
        this.processes = processes;
    }

    synchronized ClientSession open(String user) {
        Supplier<Session> roots = newCatalog;
        if (roots == null || !user.startsWith(USER)) {
            return new ClientSession(served, processes);
        }
        Application application = running.computeIfAbsent(user, name -> new Application(roots.get(), new HashSet<>()));
        Object member = new Object();
        application.sessions().add(member);
        try {
            return new ClientSession(application.root(), processes, () -> leave(user, application, member));
        } catch (RuntimeException | Error e) {
            leave(user, application, member);
            throw e;
        }
    }

    private synchronized void leave(String user, Application application, Object member) {
        if (application.sessions().remove(member) && application.sessions().isEmpty()) {
            running.remove(user);
            application.root().close();
        }
    }
}
