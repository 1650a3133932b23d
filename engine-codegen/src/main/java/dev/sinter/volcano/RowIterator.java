package dev.sinter.volcano;

import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/** One worker's Volcano iterator over an operator. It is opened once for each morsel that the worker takes. */
public interface RowIterator {
    void open(int morsel);

    /** The next row, which is valid until the next call and must not be changed, or null at the morsel's end. */
    Value @Nullable [] next();

    void close();

    /** An iterator that opens and closes with its only input. */
    abstract class Unary implements RowIterator {
        protected final RowIterator input;

        protected Unary(RowIterator input) {
            this.input = input;
        }

        @Override
        public void open(int morsel) {
            input.open(morsel);
        }

        @Override
        public void close() {
            input.close();
        }
    }
}
