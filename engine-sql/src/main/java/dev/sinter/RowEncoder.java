package dev.sinter;

import dev.sinter.result.RowCursor;
import java.util.function.Supplier;

/** Gives the rows of any query as {@link Row}s. */
final class RowEncoder extends Encoder<Row> {
    static final RowEncoder INSTANCE = new RowEncoder();

    private RowEncoder() {}

    @Override
    Class<Row> type() {
        return Row.class;
    }

    @Override
    Supplier<Row> reader(RowCursor cursor) {
        return () -> Actions.row(cursor);
    }
}
