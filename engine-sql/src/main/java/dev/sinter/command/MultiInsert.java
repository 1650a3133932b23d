package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.storage.MemoryTable;
import java.util.ArrayList;
import java.util.List;

/** {@code FROM ... INSERT ... INSERT ...}. Every query runs before any table changes, so none sees another's rows. */
public record MultiInsert(List<Insert> inserts) implements Write {
    /** Each insert computes its rows, and later copies them. */
    public int queries() {
        return 2 * inserts.size();
    }

    @Override
    public long write(Environment session, Cancellation cancellation) {
        List<MemoryTable> scratch = new ArrayList<>();
        try {
            List<Insert> staged = new ArrayList<>();
            for (Insert insert : inserts) {
                staged.add(insert.computed(session, cancellation, scratch));
            }
            long count = 0;
            for (Insert insert : staged) {
                count += insert.write(session, cancellation);
            }
            return count;
        } finally {
            scratch.forEach(MemoryTable::truncate);
        }
    }
}
