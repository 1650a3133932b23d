package dev.sinter.transaction;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/**
 * Numbers the moments at which states are published, and knows at which of them somebody still reads. A replaced state
 * is kept only while a reader stands between its publication and its successor's.
 */
final class Timeline {
    /** Held briefly to publish, to take a place in the serial order, or to begin or end reading. Never during I/O. */
    static final Object LOCK = new Object();

    /** The number of readers at each moment. */
    private static final TreeMap<Long, Integer> READERS = new TreeMap<>();

    private static final Set<Versioned<?, ?>> WITH_HISTORY = new HashSet<>();
    private static volatile long now;

    private Timeline() {}

    static long now() {
        return now;
    }

    /** A new moment. The lock is held, so no reader comes between the moments of one commit. */
    static long advance() {
        long next = now + 1;
        now = next;
        return next;
    }

    /** Adds a reader of the present moment, and gives that. */
    static long enter() {
        synchronized (LOCK) {
            READERS.put(now, READERS.getOrDefault(now, 0) + 1);
            return now;
        }
    }

    static void leave(long moment) {
        List<Runnable> releases;
        synchronized (LOCK) {
            int left = READERS.getOrDefault(moment, 1) - 1;
            if (left > 0) {
                READERS.put(moment, left);
                return;
            }
            READERS.remove(moment);
            if (moment == now) {
                return;
            }
            releases = new ArrayList<>();
            WITH_HISTORY.removeIf(versioned -> !versioned.prune(releases));
        }
        releases.forEach(Runnable::run);
    }

    /** Whether somebody reads at a moment from {@code since} to just before {@code until}. The lock is held. */
    static boolean isRead(long since, long until) {
        Long reader = READERS.ceilingKey(since);
        return reader != null && reader < until;
    }

    /** The lock is held. */
    static void noteHistory(Versioned<?, ?> versioned) {
        WITH_HISTORY.add(versioned);
    }
}
