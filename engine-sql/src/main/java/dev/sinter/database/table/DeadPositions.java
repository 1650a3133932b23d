package dev.sinter.database.table;

import dev.sinter.files.format.RowMask;
import java.util.function.LongConsumer;

/** The dead rows of a file whose ids have no gaps, which are looked up only where a scan comes. */
record DeadPositions(StoredFile file, IdBitmap live, long cardinality) implements RowMask {
    @Override
    public void forEach(long from, long to, LongConsumer positions) {
        long first = file.firstId();
        live.forEachAbsent(first + from, first + Math.min(to, file.rows()), first, positions);
    }
}
