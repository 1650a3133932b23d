package dev.sinter.database.table;

import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.types.Layout;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Guesses what a table's columns would take in memory, so that a load that cannot fit is seldom begun. Not thread-safe. */
final class ColumnWeights {
    /** A table whose parts take so small a share of the room is loaded without a look at its values. */
    private static final int SMALL_SHARE = 64;

    final TableShape shape;

    /** The bytes for each row, or 0 if the column has not been sampled. */
    private final double[] widths;

    private long sampledAt;

    ColumnWeights(TableShape shape) {
        this.shape = shape;
        widths = new double[shape.schema.size()];
    }

    long bytesOf(TableStore store, TableState state, List<Integer> ordinals, long room, QueryContext context) {
        long rows = state.live().size();
        if (rows > 2 * sampledAt || 2 * rows < sampledAt) {
            Arrays.fill(widths, 0);
            sampledAt = rows;
        }
        List<Integer> unknown = new ArrayList<>(ordinals);
        unknown.removeIf(ordinal -> widths[ordinal] > 0);
        if (!unknown.isEmpty()) {
            long stored = Long.BYTES * rows * ordinals.size();
            for (StoredPart part : state.parts().since(0)) {
                stored += part.bytes();
            }
            if (stored < room / SMALL_SHARE) {
                return stored;
            }
            sample(store.scan(state, 0, unknown, List.of(), context), unknown);
        }
        double width = 0;
        for (int ordinal : ordinals) {
            width += widths[ordinal];
        }
        return (long) (width * (double) rows);
    }

    /** Notes that some columns did not fit in so many bytes. */
    void exceeded(List<Integer> ordinals, long rows, long room) {
        double least = 1.25 * (double) room / (double) Math.max(1, rows);
        double guessed = 0;
        for (int ordinal : ordinals) {
            widths[ordinal] = Math.max(widths[ordinal], 1);
            guessed += widths[ordinal];
        }
        for (int ordinal : ordinals) {
            widths[ordinal] *= Math.max(1.25, least / guessed);
        }
    }

    private void sample(BatchSource source, List<Integer> ordinals) {
        try (BatchIterator rows = source.newIterator()) {
            ColumnarBatch batch = null;
            for (int morsel = source.morsels() / 2; batch == null && morsel < source.morsels(); morsel++) {
                rows.open(morsel);
                batch = rows.next();
            }
            for (int i = 0; i < ordinals.size(); i++) {
                widths[ordinals.get(i)] = batch == null ? Long.BYTES : width(batch.columns[i], batch.size);
            }
        }
    }

    /** Values that repeat are stored as codes or small distances, and integers seldom need more than four bytes. */
    private static double width(ColumnVector column, int rows) {
        Layout layout = column.type.layout();
        double plain = (double) column.weigh(0, rows) / rows;
        if (layout != Layout.BYTES && !layout.isInteger()) {
            return plain;
        }
        Set<Long> hashes = new HashSet<>();
        for (int row = 0; row < rows; row++) {
            hashes.add(column.isNull(row) ? 0 : column.hash(row));
        }
        if (hashes.size() <= rows / 2) {
            return Math.min(plain, 2);
        }
        return layout == Layout.BYTES ? plain - Integer.BYTES : Integer.BYTES;
    }
}
