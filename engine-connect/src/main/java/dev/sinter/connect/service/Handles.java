package dev.sinter.connect.service;

import dev.sinter.SinterException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/**
 * The ids of sessions, operations and responses, and their errors. Clients act on the errors' names: after {@code
 * OPERATION_NOT_FOUND} or {@code SESSION_NOT_FOUND} they send their plan again, so those two are only for what never ran.
 */
final class Handles {
    private static final int UUID_LENGTH = 36;

    private Handles() {}

    static UUID parse(String id, String what) {
        try {
            if (id.length() == UUID_LENGTH) {
                return UUID.fromString(id);
            }
        } catch (IllegalArgumentException e) {
            // Refused below, like one of another length.
        }
        String shown = id.substring(0, Math.min(id.length(), 2 * UUID_LENGTH));
        throw invalid("FORMAT", shown, "The id of " + what + " must be a UUID, and '" + shown + "' is none");
    }

    static SinterException invalid(String kind, Object handle, String reason) {
        return new SinterException("HY000", reason).named("INVALID_HANDLE." + kind, "handle", handle.toString());
    }

    static SinterException invalidCursor(String kind, String reason) {
        return new SinterException("HY109", reason).named("INVALID_CURSOR." + kind);
    }

    static SinterException cancelled(String why) {
        return new SinterException("HY008", "The operation was cancelled, since " + why).named("OPERATION_CANCELED");
    }

    /** A map that forgets its oldest entry when it has too many. */
    static <K, V> Map<K, V> latest(int most) {
        return new LinkedHashMap<>() {
            private static final long serialVersionUID = 1;

            @Override
            protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
                return size() > most;
            }
        };
    }
}
