package dev.sinter.runtime;

import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import dev.sinter.volcano.RowIterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a blocking operator gives when it is fed by plain Java, as opposed to generated code. */
public final class FedOperator implements BatchIterator {
    private final BlockingOperator operator;
    private final RowIterator input;
    private final Consumer<Value[]> take;

    public FedOperator(BlockingOperator operator, RowIterator input, Consumer<Value[]> take) {
        this.operator = operator;
        this.input = input;
        this.take = take;
    }

    @Override
    public void open(int morsel) {
        operator.open(morsel);
        if (operator.readsMorsel()) {
            input.open(morsel);
        }
    }

    @Override
    public @Nullable ColumnarBatch next() {
        ColumnarBatch batch;
        do {
            while (operator.needsInput()) {
                feedSome();
            }
            batch = operator.next();
        } while (batch == null && operator.needsInput());
        return batch;
    }

    private void feedSome() {
        for (int i = 0; i < ColumnarBatch.ROWS; i++) {
            Value[] row = input.next();
            if (row == null) {
                operator.endInput();
                return;
            }
            take.accept(row);
        }
    }

    @Override
    public void close() {
        input.close();
        operator.close();
    }
}
