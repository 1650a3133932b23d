package dev.sinter;

import dev.sinter.context.UserCode;
import dev.sinter.encoding.ObjectReader;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query, which the application's code pulls as objects. A failure of the query passes through that code,
 * and is kept in case the code swallows it.
 */
final class PulledRows implements AutoCloseable {
    private final Supplier<BatchIterator> query;
    private final Value holder = new Value();
    private @Nullable BatchIterator batches;
    private @Nullable ColumnarBatch batch;
    private int row;
    private boolean ended;
    private boolean closed;
    private @Nullable SinterException failure;

    /** The query starts at the first read. */
    PulledRows(Supplier<BatchIterator> query) {
        this.query = query;
    }

    /** Whether there is a current row. */
    synchronized boolean hasRow() {
        check();
        try {
            if (closed) {
                throw new SinterException("55000", "An iterator was read after its query had ended");
            }
            if (!ended && (batch == null || row == batch.size)) {
                batches = batches != null ? batches : query.get();
                batch = batches.next();
                row = 0;
                ended = batch == null;
            }
            return !ended;
        } catch (RuntimeException e) {
            throw failed(e);
        }
    }

    ColumnVector column(int ordinal) {
        return Objects.requireNonNull(batch).columns[ordinal];
    }

    /** The position of the current row in {@link #column}. */
    int row() {
        return row;
    }

    void skip() {
        row++;
    }

    /** The object that the current row's columns make, from {@code first} on. */
    @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"}) // A scalar is null for NULL.
    <T> T read(ObjectReader reader, int first) {
        try {
            return (T) reader.read(ordinal -> column(first + ordinal).read(row, holder));
        } catch (SinterException e) {
            throw failed(e);
        }
    }

    /** The objects from the current row on, for as long as a row is one that is wanted. */
    <T> Iterator<T> objects(ObjectReader reader, int first, BooleanSupplier wanted) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return hasRow() && wanted.getAsBoolean();
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException("There are no more rows");
                }
                T object = read(reader, first);
                skip();
                return object;
            }
        };
    }

    /** Throws the query's failure, if there was one. */
    void check() {
        if (failure != null) {
            throw new UserCode.Misfit(failure);
        }
    }

    private UserCode.Misfit failed(RuntimeException cause) {
        failure = SinterException.from(cause);
        return new UserCode.Misfit(failure);
    }

    @Override
    public synchronized void close() {
        if (!closed && batches != null) {
            batches.close();
        }
        closed = true;
    }
}
