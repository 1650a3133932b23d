package dev.sinter.database.log;

import dev.sinter.SinterException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets threads append at once. Those that come while the disk is busy share the next record, and so its force. */
public final class GroupCommit {
    /** A group takes no more once it has this much, so that it stays far below the limit of a record. */
    private static final int FULL_BYTES = 1 << 20;

    private final WriteAheadLog log;
    private final Object writing = new Object();
    private @Nullable Group open;

    private static final class Group {
        final List<byte[]> entries = new ArrayList<>();
        long bytes;
        boolean done;

        @Nullable
        SinterException failure;
    }

    public GroupCommit(WriteAheadLog log) {
        this.log = log;
    }

    /** Returns once the entries are forced, all in one record. An interrupt does not stop it. */
    public void append(List<byte[]> entries) {
        Group group = join(entries);
        synchronized (writing) {
            if (!group.done) {
                close(group);
                try {
                    log.append(group.entries);
                } catch (RuntimeException | Error e) {
                    group.failure = SinterException.from(e);
                }
                group.done = true;
            }
            if (group.failure != null) {
                throw new SinterException(group.failure.sqlState(), group.failure.reason(), group.failure.getCause());
            }
        }
    }

    private synchronized Group join(List<byte[]> entries) {
        long bytes = 0;
        for (byte[] entry : entries) {
            bytes += entry.length;
        }
        if (open == null || open.bytes + bytes > FULL_BYTES) {
            open = new Group();
        }
        open.entries.addAll(entries);
        open.bytes += bytes;
        return open;
    }

    private synchronized void close(Group group) {
        if (group.equals(open)) {
            open = null;
        }
    }
}
