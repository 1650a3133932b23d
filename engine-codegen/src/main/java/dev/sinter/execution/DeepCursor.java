package dev.sinter.execution;

import dev.sinter.context.DeepStack;
import dev.sinter.vector.ColumnarBatch;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of a deep plan, whose iterators and expressions recurse further than the reader's stack may allow. */
record DeepCursor(ResultCursor rows) implements ResultCursor {
    @Override
    public @Nullable ColumnarBatch next() {
        return DeepStack.call(() -> Optional.ofNullable(rows.next())).orElse(null);
    }

    @Override
    public void close() {
        DeepStack.perform(rows::close);
    }
}
