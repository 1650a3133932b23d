package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.TargetLock;
import dev.sinter.plan.TableWrite;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.Table;
import dev.sinter.table.TableLocation;
import dev.sinter.transaction.Resource;
import dev.sinter.transaction.Transaction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code FROM ... INSERT ... INSERT ...}. Every query runs before any table changes, so none sees another's rows. */
public record MultiInsert(List<Insert> inserts) implements Write {
    /** Each insert computes its rows, and later copies them. */
    public int queries() {
        return 2 * inserts.size();
    }

    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        List<Path> folders = claimTargets(session, cancellation, transaction);
        List<MemoryTable> scratch = new ArrayList<>();
        try {
            List<Insert> staged = new ArrayList<>();
            for (Insert insert : inserts) {
                staged.add(insert.computed(session, cancellation, scratch));
            }
            folders.forEach(transaction::checkBeforeWriting);
            long count = 0;
            for (Insert insert : staged) {
                count += insert.write(session, cancellation);
            }
            return count;
        } finally {
            scratch.forEach(MemoryTable::truncate);
        }
    }

    @Override
    public List<TableWrite> plans(Environment session, Cancellation cancellation) {
        List<TableWrite> plans = new ArrayList<>();
        inserts.forEach(insert -> plans.addAll(insert.plans(session, cancellation)));
        return plans;
    }

    /** Only rows in memory can be taken back, so any other target is locked before the first query. Gives the folders. */
    private List<Path> claimTargets(Environment session, Cancellation cancellation, Transaction transaction) {
        List<Path> folders = new ArrayList<>();
        for (Insert insert : inserts) {
            Table table =
                    insert.target().claim(session, cancellation, transaction).insertable(session.catalog());
            if (table.notes() != null) {
                throw insert.target()
                        .unsupported("a Delta table among several targets, which could not all commit at once");
            }
            Resource rows = table.resource();
            if (rows != null) {
                transaction.willChange(rows);
            } else {
                transaction.requireExclusive();
            }
            TableLocation location = table.location();
            if (location != null) {
                folders.add(location.path());
            }
        }
        return TargetLock.holdAll(folders, FileAccess.of(session.settings()), cancellation);
    }
}
