package dev.sinter.session;

import java.util.HashMap;
import java.util.Map;

/**
 * The catalogs that sessions anywhere in the process can share by name. One outlives its sessions, until it is dropped,
 * because a pool may close all its idle connections at any time and must find the tables again.
 */
public final class NamedCatalogs {
    private static final Map<String, SessionState> HOLDERS = new HashMap<>();

    private NamedCatalogs() {}

    /** A new session on the catalog of this case-sensitive name, which is made if there is none. */
    public static synchronized SessionState open(String name, Map<String, String> settings) {
        return HOLDERS.computeIfAbsent(name, absent -> new SessionState(Map.of()))
                .newSession(settings);
    }

    /** Frees a name, and says whether it was in use. Open sessions keep the tables until the last of them closes. */
    public static synchronized boolean drop(String name) {
        SessionState holder = HOLDERS.remove(name);
        if (holder != null) {
            holder.close();
        }
        return holder != null;
    }
}
