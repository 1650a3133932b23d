package dev.sinter.database;

import dev.sinter.database.log.LogContents;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** The entries of the log's records. Each begins with a table's number, or with 0 for a change of the catalog. */
final class LogEntries {
    static final long CATALOG = 0;

    /** Takes an entry, and the number of its record. */
    @FunctionalInterface
    interface Reader {
        void accept(long position, long table, byte[] change);
    }

    private LogEntries() {}

    static byte[] entry(long table, byte[] change) {
        return ByteBuffer.allocate(Long.BYTES + change.length)
                .putLong(table)
                .put(change)
                .array();
    }

    /** Reads the entries after a checkpoint. */
    static LogContents read(Path log, long checkpoint, Reader reader) throws IOException {
        return new LogContents(log, checkpoint, (position, body) -> {
            while (body.hasRemaining()) {
                byte[] change = new byte[body.getInt() - Long.BYTES];
                long table = body.getLong();
                body.get(change);
                reader.accept(position, table, change);
            }
        });
    }
}
