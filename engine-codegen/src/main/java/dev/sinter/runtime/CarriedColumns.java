package dev.sinter.runtime;

import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a stage's output that are those of its input, row for row, as in {@code SELECT *, a + b}. The loop writes
 * only the others, and the input's own vectors are put beside them, with any dictionary codes that they have.
 */
final class CarriedColumns {
    /** For each output column, its position in the input, or -1 if the loop writes it. */
    private final int[] positions;

    private final ColumnarBatch joined;
    private @Nullable ColumnarBatch input;

    /** The input row that belongs to the next written one. */
    private int next;

    CarriedColumns(int[] positions) {
        this.positions = positions;
        this.joined = new ColumnarBatch(new ColumnVector[positions.length], 0);
    }

    /** Notes where the written rows start, unless there are some already. */
    void startAt(ColumnarBatch batch, int row) {
        if (input == null) {
            input = batch;
            next = row;
        }
    }

    void clear() {
        input = null;
    }

    /** The next written rows with all their columns. Values are copied only if these are just part of the input's batch. */
    ColumnarBatch beside(ColumnarBatch written) {
        ColumnarBatch source = Objects.requireNonNull(input);
        for (int i = 0; i < positions.length; i++) {
            ColumnVector column = positions[i] < 0 ? written.columns[i] : source.columns[positions[i]];
            joined.columns[i] = positions[i] < 0 || written.size == source.size ? column : part(column, written.size);
        }
        joined.size = written.size;
        next += written.size;
        return joined;
    }

    private ColumnVector part(ColumnVector column, int count) {
        ColumnVector part = ColumnVector.of(column.type, count);
        part.appendRange(column, next, count);
        return part;
    }
}
