package dev.sinter.table;

import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Primitive;
import java.util.List;

/**
 * Sums and extremes of integers that one worker's {@link FoldingScan} is asked for, and its answers. It may answer only for a
 * morsel in which no term is NULL, and every operation's result fits an int, so that none can overflow.
 *
 * <pre>
 * count(*), sum(price * quantity)     terms: 1, price, quantity, term 1 * term 2     folds: ADD of term 0, ADD of term 3
 * </pre>
 */
public final class ScanFolds {
    /** An integer for each row. */
    public sealed interface Term {}

    /** The column at a position of the scan's batches. */
    public record Column(int position) implements Term {}

    /** The same for all rows. */
    public record Constant(long value) implements Term {}

    /** {@code ADD}, {@code SUBTRACT} or {@code MULTIPLY} of the two earlier terms at these positions. */
    public record Operation(Primitive primitive, int left, int right) implements Term {}

    /** {@code ADD}, which wraps around, {@code MIN} or {@code MAX} over all rows of the term at a position. */
    public record Fold(Primitive primitive, int term) {}

    public final List<Term> terms;
    public final List<Fold> folds;

    /** Stands for the rows of a morsel that has been folded. It has their number, and no columns. */
    public final ColumnarBatch batch = new ColumnarBatch(new ColumnVector[0], 0);

    /** The result of each fold over those rows. */
    public final long[] results;

    public ScanFolds(List<Term> terms, List<Fold> folds) {
        this.terms = terms;
        this.folds = folds;
        this.results = new long[folds.size()];
    }
}
