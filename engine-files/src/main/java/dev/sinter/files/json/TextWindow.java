package dev.sinter.files.json;

import dev.sinter.context.Workers;
import dev.sinter.files.compression.ReadAhead;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import java.io.InputStream;

/** The array through which one worker reads range after range. It is larger, for fewer reads, where memory is plentiful. */
final class TextWindow {
    private static final int LARGE_BYTES = 256 << 10;
    private static final long PLENTY_BYTES = 8 << 20;
    private static final int PIECES_AHEAD = 16;

    private final Workers workers;
    private final MemoryBudget.Reservation ahead;
    private final MemoryBudget budget;
    private final MemoryBudget.Reservation memory;
    private byte[] bytes = {};

    TextWindow(QueryContext context) {
        workers = context.workers();
        budget = context.memory();
        ahead = budget.reservation("the unpacked text of JSON records");
        memory = budget.reservation("the text of JSON records");
    }

    /** A window for a {@link Utf8Stream} over a file. */
    byte[] of(JsonFile file) {
        long wanted = file.windowBytes();
        if (bytes.length < Math.min(wanted, Utf8Stream.BUFFER_BYTES)) {
            int size = (int) Math.min(wanted, LARGE_BYTES);
            boolean large = size > Utf8Stream.BUFFER_BYTES && budget.share() >= PLENTY_BYTES && memory.tryResize(size);
            bytes = Utf8Stream.window(large ? size : Math.min(size, Utf8Stream.BUFFER_BYTES));
        }
        return bytes;
    }

    /** The same text, which a spare thread unpacks in pieces beforehand if there is much of it, and memory to spare. */
    InputStream ahead(InputStream unpacked, int pieceBytes) {
        boolean spare = workers.threads() > 1
                && pieceBytes == Utf8Stream.BUFFER_BYTES
                && budget.share() >= PLENTY_BYTES
                && ahead.tryResize((long) PIECES_AHEAD * pieceBytes);
        return new ReadAhead(unpacked, pieceBytes, spare ? PIECES_AHEAD : 1, workers);
    }

    void release() {
        ahead.release();
        bytes = new byte[0];
        memory.release();
    }
}
