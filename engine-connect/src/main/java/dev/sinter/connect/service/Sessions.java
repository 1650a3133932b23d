package dev.sinter.connect.service;

import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.UserContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sessions of all clients. It remembers those that have closed, so that none is silently begun anew. Thread-safe. */
final class Sessions {
    private static final int LONGEST_USER_ID = 256;

    private final Function<String, ClientSession> factory;
    private final Limits limits;
    private final Semaphore slots;
    private final Map<SessionKey, ServedSession> open = new HashMap<>();

    /** Why each was closed. */
    private final Map<SessionKey, String> closed = Handles.latest(10_000);

    private boolean stopped;

    /** What a client calls its session. */
    record SessionKey(String user, UUID id) {
        static SessionKey of(UserContext user, String sessionId) {
            if (user.getUserId().length() > LONGEST_USER_ID) {
                throw new SinterException("54000", "A user's id has at most " + LONGEST_USER_ID + " characters");
            }
            return new SessionKey(user.getUserId(), Handles.parse(sessionId, "a session"));
        }
    }

    /** The factory is given the user's id. */
    Sessions(Function<String, ClientSession> factory, Limits limits) {
        this.factory = factory;
        this.limits = limits;
        slots = new Semaphore(limits.running());
    }

    /**
     * The session of a call, which the caller must {@link ServedSession#leave}.
     *
     * @param knownAs the server's id for it, as the client last saw that, or empty
     * @param create whether the call starts the session, if there is none
     */
    ServedSession enter(SessionKey key, String knownAs, Connection connection, boolean create) {
        while (true) {
            synchronized (this) {
                ServedSession session = open.get(key);
                if (session == null) {
                    checkNotClosed(key);
                }
                if (!knownAs.isEmpty() && (session == null || !knownAs.equals(session.serverId()))) {
                    throw Handles.invalid(
                            "SESSION_CHANGED", key.id(), "The server no longer has this session. Start a new one");
                }
                if (session == null && !create) {
                    throw Handles.invalid("SESSION_NOT_FOUND", key.id(), "There is no session " + key.id());
                }
                if (session == null && open.size() < limits.sessions()) {
                    session = new ServedSession(key.id(), factory.apply(key.user()), limits, slots);
                    open.put(key, session);
                }
                if (session != null) {
                    session.enter(connection);
                    return session;
                }
            }
            makeRoom();
        }
    }

    /** Adds a copy of a session under a name that is free. */
    ServedSession copy(ServedSession original, SessionKey key, Connection connection) {
        ClientSession client = factory.apply(key.user());
        try {
            client.copyFrom(original.client());
            while (true) {
                synchronized (this) {
                    checkNotClosed(key);
                    if (open.containsKey(key)) {
                        throw new SinterException("42K04", "There is a session " + key.id() + " already")
                                .named("INVALID_CLONE_SESSION_REQUEST.TARGET_SESSION_ID_ALREADY_EXISTS");
                    }
                    if (open.size() < limits.sessions()) {
                        ServedSession copy = new ServedSession(key.id(), client, limits, slots);
                        copy.enter(connection);
                        copy.leave();
                        open.put(key, copy);
                        return copy;
                    }
                }
                makeRoom();
            }
        } catch (RuntimeException | Error e) {
            client.close();
            throw e;
        }
    }

    private void checkNotClosed(SessionKey key) {
        String why = stopped ? "the server has stopped" : closed.get(key);
        if (why != null) {
            throw ServedSession.closed(key.id(), why);
        }
    }

    /** Closes the idle session that will be missed least. */
    private void makeRoom() {
        String why = "it was idle, and the server had reached its limit of sessions";
        ServedSession evicted;
        synchronized (this) {
            if (open.size() < limits.sessions()) {
                return;
            }
            Map<Connection, Integer> sessionCounts = new HashMap<>();
            open.values().forEach(session -> session.countIn(sessionCounts));
            SessionKey chosen = null;
            double most = 0;
            for (Map.Entry<SessionKey, ServedSession> entry : open.entrySet()) {
                double dispensability = entry.getValue().dispensability(sessionCounts);
                if (dispensability > most) {
                    most = dispensability;
                    chosen = entry.getKey();
                }
            }
            if (chosen == null) {
                throw new SinterException(
                        "53300", "The server has its limit of " + limits.sessions() + " sessions, and all are at work");
            }
            evicted = remove(chosen, why);
        }
        if (evicted != null) {
            evicted.close(why);
        }
    }

    synchronized @Nullable ServedSession find(SessionKey key) {
        return open.get(key);
    }

    /** Closes a session, if there is one, and gives it. */
    @Nullable
    ServedSession release(SessionKey key, boolean mayReconnect) {
        String why = "its client had released it";
        ServedSession session = remove(key, mayReconnect ? null : why);
        if (session != null) {
            session.close(why);
        }
        return session;
    }

    /** With no reason to remember, its name is free again. */
    private synchronized @Nullable ServedSession remove(SessionKey key, @Nullable String why) {
        ServedSession session = open.remove(key);
        if (session != null && why != null) {
            closed.put(key, why);
        }
        return session;
    }

    synchronized int count() {
        return open.size();
    }

    int running() {
        return limits.running() - slots.availablePermits();
    }

    /** Ends the operations and sessions whose time is up. */
    void sweep(UnreadBytes unread) {
        for (SessionKey key : keys()) {
            ServedSession session;
            String why;
            synchronized (this) {
                session = open.get(key);
                why = session == null ? null : session.expiry();
                if (why != null) {
                    remove(key, why);
                }
            }
            if (session != null && why != null) {
                session.close(why);
            } else if (session != null) {
                session.operations().sweep(limits, unread);
            }
        }
    }

    private synchronized List<SessionKey> keys() {
        return List.copyOf(open.keySet());
    }

    void closeAll() {
        List<ServedSession> all;
        synchronized (this) {
            stopped = true;
            all = List.copyOf(open.values());
            open.clear();
        }
        all.forEach(session -> session.close("the server has stopped"));
    }
}
