package dev.sinter.runtime;

import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import dev.sinter.volcano.RowIterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a blocking operator gives when it is fed by plain Java, as opposed to generated code. */
public final class FedOperator implements BatchIterator {
    /** Hands the operator its input. */
    private interface Feed {
        void open(int morsel);

        /** Hands over about a batch of rows, and returns false if the morsel has ended. */
        boolean some();

        void close();
    }

    private final BlockingOperator operator;
    private final Feed feed;

    /** Feeds it a row at a time. */
    public FedOperator(BlockingOperator operator, RowIterator input, Consumer<Value[]> take) {
        this.operator = operator;
        this.feed = new Feed() {
            @Override
            public void open(int morsel) {
                input.open(morsel);
            }

            @Override
            public boolean some() {
                for (int i = 0; i < ColumnarBatch.ROWS; i++) {
                    Value[] row = input.next();
                    if (row == null) {
                        return false;
                    }
                    take.accept(row);
                }
                return true;
            }

            @Override
            public void close() {
                input.close();
            }
        };
    }

    /** Feeds it a batch at a time. */
    public FedOperator(BlockingOperator operator, BatchIterator input, Consumer<ColumnarBatch> take) {
        this.operator = operator;
        this.feed = new Feed() {
            @Override
            public void open(int morsel) {
                input.open(morsel);
            }

            @Override
            public boolean some() {
                ColumnarBatch batch = input.next();
                if (batch != null) {
                    take.accept(batch);
                }
                return batch != null;
            }

            @Override
            public void close() {
                input.close();
            }
        };
    }

    @Override
    public void open(int morsel) {
        operator.open(morsel);
        if (operator.readsMorsel()) {
            feed.open(morsel);
        }
    }

    @Override
    public @Nullable ColumnarBatch next() {
        ColumnarBatch batch;
        do {
            while (operator.needsInput()) {
                if (!feed.some()) {
                    operator.endInput();
                }
            }
            batch = operator.next();
        } while (batch == null && operator.needsInput());
        return batch;
    }

    @Override
    public void close() {
        feed.close();
        operator.close();
    }
}
