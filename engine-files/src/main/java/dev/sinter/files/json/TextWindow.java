package dev.sinter.files.json;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;

/** The array through which one worker reads range after range. It is larger, for fewer reads, where memory is plentiful. */
final class TextWindow {
    private static final int LARGE_BYTES = 256 << 10;
    private static final long PLENTY_BYTES = 8 << 20;

    private final MemoryBudget budget;
    private final MemoryBudget.Reservation memory;
    private byte[] bytes = {};

    TextWindow(QueryContext context) {
        budget = context.memory();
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

    void release() {
        bytes = new byte[0];
        memory.release();
    }
}
