package dev.sinter.storage;

import dev.sinter.memory.MemoryPool;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a snapshot's bytes in the pool while a table, a transaction or a query holds it. Snapshots that descend from one
 * another share most of their chunks. So the newest of those that are held is charged in full, and each older one only for
 * what the next lacks.
 */
final class SnapshotMemory {
    private final Lineage lineage;
    private final long number;

    /** Weak, so that the bytes of a snapshot whose holder was abandoned return once it has been collected. */
    private final WeakReference<TableSnapshot> snapshot;

    private final MemoryPool.Account account;
    private int holders;

    /** The snapshots that descend from one that shares nothing with earlier ones. It is their lock, too. */
    static final class Lineage {
        private final MemoryPool pool;

        /** From the oldest to the newest. */
        private final List<SnapshotMemory> held = new ArrayList<>();

        private long made;

        Lineage(MemoryPool pool) {
            this.pool = pool;
        }
    }

    SnapshotMemory(TableSnapshot snapshot, Lineage lineage) {
        this.lineage = lineage;
        this.snapshot = new WeakReference<>(snapshot);
        account = lineage.pool.account(snapshot, true);
        synchronized (lineage) {
            number = lineage.made++;
        }
    }

    Lineage lineage() {
        return lineage;
    }

    void hold() {
        synchronized (lineage) {
            if (holders++ == 0) {
                int at = lineage.held.size();
                while (at > 0 && lineage.held.get(at - 1).number > number) {
                    at--;
                }
                lineage.held.add(at, this);
                charge(at - 1);
                charge(lineage.held.indexOf(this));
            }
        }
    }

    void release() {
        synchronized (lineage) {
            if (--holders == 0) {
                int at = lineage.held.indexOf(this);
                lineage.held.remove(at);
                account.release();
                charge(at - 1);
            }
        }
    }

    /** Brings the account of the held snapshot at a position up to date, and forgets any that are gone after it. */
    private void charge(int at) {
        List<SnapshotMemory> held = lineage.held;
        TableSnapshot rows = at < 0 ? null : held.get(at).snapshot.get();
        if (rows == null) {
            return;
        }
        TableSnapshot next = null;
        while (next == null && at + 1 < held.size()) {
            next = held.get(at + 1).snapshot.get();
            if (next == null) {
                held.remove(at + 1);
            }
        }
        held.get(at).account.set(next == null ? rows.bytes() : rows.bytesBeyond(next));
    }
}
