package dev.sinter.vectorized;

import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rows from one position up to another, counted over all morsels. */
public final class LimitStep extends Step {
    private final long offset;
    private final long end;
    private final Gather gather;
    private final ColumnarBatch part;
    private final StepContext context;
    private long seen;

    public LimitStep(BatchIterator input, long offset, long end, Gather gather, StepContext context) {
        super(input);
        this.offset = offset;
        this.end = end;
        this.gather = gather;
        this.part = gather.newBatch(0);
        this.context = context;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        while (seen < end) {
            ColumnarBatch batch = pull();
            if (batch == null) {
                return null;
            }
            int from = (int) Math.min(batch.size, Math.max(0, offset - seen));
            int to = (int) Math.min(batch.size, end - seen);
            seen += batch.size;
            if (to - from == batch.size) {
                return batch;
            }
            if (to > from) {
                gather.some(batch, Arrays.copyOfRange(context.everyRow(to), from, to), to - from, part);
                return part;
            }
        }
        return null;
    }
}
