package dev.sinter.command;

import dev.sinter.context.Cancellation;
import java.util.ArrayList;
import java.util.List;

/** {@code FROM ... INSERT ... INSERT ...}. Every query runs before any table changes, so none sees another's rows. */
public record MultiInsert(List<Insert> inserts) implements Write {
    @Override
    public long write(Environment session, Cancellation cancellation) {
        List<Insert> staged = new ArrayList<>();
        for (Insert insert : inserts) {
            staged.add(insert.computed(session, cancellation));
        }
        long count = 0;
        for (Insert insert : staged) {
            count += insert.write(session, cancellation);
        }
        return count;
    }
}
