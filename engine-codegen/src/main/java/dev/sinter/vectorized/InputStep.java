package dev.sinter.vectorized;

import dev.sinter.expression.Attribute;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A stage's input, which is counted, and polled for cancellation.
 *
 * <p>HotSpot compiles a method after some 200 calls, but a loop only after 60,000 turns, which take its interpreter
 * milliseconds. So a stage of a new shape, which may need loops that have not run yet, gets its first rows a few at a time.
 */
final class InputStep extends Step {
    private static final int SLICES = 300;
    private static final int SLICE_ROWS = 6;

    private final StepContext context;
    private final Gather gather;
    private final ColumnarBatch slice;
    private int[] rows = {};
    private int slicesLeft;
    private @Nullable ColumnarBatch sliced;
    private int position;
    private long count;

    InputStep(
            BatchIterator input, List<Attribute> columns, Set<Attribute> wanted, boolean slices, StepContext context) {
        super(input);
        this.context = context;
        gather = new Gather(slices ? columns : List.of(), wanted, context);
        slice = gather.newBatch(0);
        slicesLeft = slices ? SLICES : 0;
    }

    long rows() {
        return count;
    }

    @Override
    public void open(int morsel) {
        super.open(morsel);
        sliced = null;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        if (sliced != null && position < sliced.size) {
            return slice(sliced);
        }
        context.query.cancellation().check();
        sliced = null;
        ColumnarBatch batch = pull();
        if (batch == null) {
            return null;
        }
        count += batch.size;
        if (slicesLeft <= 0 || batch.columns.length == 0) {
            return batch;
        }
        sliced = batch;
        position = 0;
        return slice(batch);
    }

    private ColumnarBatch slice(ColumnarBatch batch) {
        int size = Math.min(batch.size - position, slicesLeft-- > 0 ? SLICE_ROWS : batch.size);
        rows = context.room(rows, size);
        System.arraycopy(context.everyRow(batch.size), position, rows, 0, size);
        position += size;
        gather.some(batch, rows, size, slice);
        return slice;
    }
}
