package dev.sinter.vectorized;

import dev.sinter.expression.Attribute;
import dev.sinter.interpreter.QueryEvaluationContext;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.GrowthPolicy;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the steps of one worker in one stage share. It also keeps the account by which the stage is compiled at last: the
 * time that its fused class would have saved so far. That is reckoned from counts of rows, since a clock would mostly
 * tell how far the JIT has got.
 */
public final class StepContext implements GrowthPolicy {
    /** The nanoseconds that fused code saves on one value in one loop, which it need not store and load again. */
    static final double LOOP_NANOS = 0.25;

    /** The same for one call of a method on words. */
    static final double CALL_NANOS = 5;

    /** The same for one node of an interpreted expression. */
    static final double INTERPRETED_NANOS = 10;

    /** Smaller arrays are not reserved, like those of any batch. */
    private static final int LARGE_ARRAY_BYTES = 1 << 16;

    public final QueryContext query;
    final QueryEvaluationContext evaluation;
    private final MemoryBudget.Reservation memory;
    private int[] everyRow = {};
    private double forgoneNanos;
    private final boolean warmsLoops;
    private @Nullable InputStep input;

    /** See {@link InputStep} for {@code warmsLoops}. */
    public StepContext(QueryContext query, boolean warmsLoops) {
        this.warmsLoops = warmsLoops;
        this.query = query;
        this.evaluation = new QueryEvaluationContext(query);
        this.memory = query.memory().reservation("a batch of rows");
    }

    /** The numbers from 0, at least so many. They must not be changed. */
    public int[] everyRow(int count) {
        if (everyRow.length < count) {
            everyRow = new int[grown(everyRow.length, count, Integer.BYTES)];
            for (int row = 0; row < everyRow.length; row++) {
                everyRow[row] = row;
            }
        }
        return everyRow;
    }

    /** An array of at least this length: the given one, or a new one without its contents. */
    public int[] room(int[] array, int length) {
        return array.length >= length ? array : new int[grown(array.length, length, Integer.BYTES)];
    }

    public long[] room(long[] array, int length) {
        return array.length >= length ? array : new long[grown(array.length, length, Long.BYTES)];
    }

    public boolean[] room(boolean[] array, int length) {
        return array.length >= length ? array : new boolean[grown(array.length, length, 1)];
    }

    /** An empty vector whose growth is counted. */
    public ColumnVector newVector(DataType type) {
        ColumnVector vector = ColumnVector.of(type, 0);
        vector.growBy(this);
        return vector;
    }

    @Override
    public int grown(int length, long needed, int width) {
        int next = ColumnVector.grown(length, needed);
        if ((long) next * width > LARGE_ARRAY_BYTES) {
            memory.grow((long) (next - length) * width);
        }
        return next;
    }

    /** Counts values that went through a loop. */
    public void looped(long values) {
        forgoneNanos += values * LOOP_NANOS;
    }

    void called(long calls) {
        forgoneNanos += calls * CALL_NANOS;
    }

    /** Counts the nodes that were interpreted, summed over rows. */
    public void interpreted(long nodes) {
        forgoneNanos += nodes * INTERPRETED_NANOS;
    }

    /** The time that fused code would have saved since this was last called. */
    public double takeForgoneNanos() {
        double nanos = forgoneNanos;
        forgoneNanos = 0;
        return nanos;
    }

    /** Says which batches are the stage's input, and returns them as the steps are to read them. */
    public BatchIterator input(BatchIterator batches, List<Attribute> columns, Set<Attribute> wanted) {
        input = new InputStep(batches, columns, wanted, warmsLoops, this);
        return input;
    }

    /** The batches that {@link #input} was given. */
    public @Nullable BatchIterator source() {
        return input == null ? null : input.input;
    }

    public long inputRows() {
        return input == null ? 0 : input.rows();
    }

    public void release() {
        evaluation.release();
        memory.release();
    }
}
