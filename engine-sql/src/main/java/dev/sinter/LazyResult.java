package dev.sinter;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A query that starts when its first element is asked for, and runs only a little ahead of its reader. */
final class LazyResult<E> implements Iterator<E> {
    private final Dataset<?> dataset;
    private final LogicalPlan plan;
    private final Predicate<RowCursor> advance;
    private final Function<RowCursor, Supplier<E>> readers;
    private final Cancellation cancellation = new Cancellation();
    private volatile @Nullable RowCursor cursor;
    private @Nullable Supplier<E> reader;
    private boolean waiting;

    /** {@code advance} moves the cursor to the next element, and says whether there is one. */
    LazyResult(
            Dataset<?> dataset,
            LogicalPlan plan,
            Predicate<RowCursor> advance,
            Function<RowCursor, Supplier<E>> readers) {
        this.dataset = dataset;
        this.plan = plan;
        this.advance = advance;
        this.readers = readers;
    }

    Stream<E> stream() {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED), false)
                .onClose(this::close);
    }

    @Override
    public boolean hasNext() {
        RowCursor open = cursor;
        if (open == null) {
            cancellation.check();
            open = dataset.open(plan, cancellation);
            cursor = open;
        }
        waiting = waiting || advance.test(open);
        return waiting;
    }

    @Override
    public E next() {
        if (!hasNext()) {
            throw new NoSuchElementException("The query has no more rows");
        }
        waiting = false;
        try {
            if (reader == null) {
                reader = readers.apply(Objects.requireNonNull(cursor));
            }
            return reader.get();
        } catch (RuntimeException e) {
            throw Objects.requireNonNull(cursor).fail(e);
        }
    }

    private void close() {
        cancellation.cancel();
        RowCursor open = cursor;
        if (open != null) {
            open.close();
        }
    }
}
