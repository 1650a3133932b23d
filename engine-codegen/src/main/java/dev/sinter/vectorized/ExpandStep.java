package dev.sinter.vectorized;

import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.IntVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives each batch several times, with the number of the copy as a last column. */
public final class ExpandStep extends Step {
    private final int copies;
    private final IntVector numbers;
    private final StepContext context;
    private @Nullable ColumnarBatch output;
    private int copy;

    public ExpandStep(BatchIterator input, int copies, DataType numberType, StepContext context) {
        super(input);
        this.copies = copies;
        this.numbers = (IntVector) context.newVector(numberType);
        this.context = context;
    }

    @Override
    public void open(int morsel) {
        super.open(morsel);
        output = null;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        context.query.cancellation().check();
        if (output == null || ++copy == copies) {
            output = null;
            ColumnarBatch batch = pull();
            if (batch == null) {
                return null;
            }
            output = new ColumnarBatch(Arrays.copyOf(batch.columns, batch.columns.length + 1), batch.size);
            output.columns[batch.columns.length] = numbers;
            numbers.ensureCapacity(batch.size);
            numbers.size = batch.size;
            copy = 0;
        }
        Arrays.fill(numbers.values, 0, output.size, copy);
        return output;
    }
}
