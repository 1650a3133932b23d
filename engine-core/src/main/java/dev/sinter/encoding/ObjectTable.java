package dev.sinter.encoding;

import dev.sinter.SinterException;
import dev.sinter.context.UserCode;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.types.Field;
import dev.sinter.types.ObjectType;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.ObjectVector;
import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.RandomAccess;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The application's objects, as a table with one column that holds them. */
final class ObjectTable implements Table {
    private static final int MAX_MORSEL_ROWS = 32 * ColumnarBatch.ROWS;
    private static final int MIN_MORSELS = 32;
    private static final int MIN_MORSEL_ROWS = 64;
    private static final long ASSUMED_ROWS = 100_000;

    private final Iterable<?> objects;
    private final Encoding encoding;
    private final ObjectType type;
    private final UserCode reading;

    ObjectTable(Iterable<?> objects, Encoding encoding) {
        this.objects = objects;
        this.encoding = encoding;
        this.type = new ObjectType(encoding.javaClass());
        this.reading = new UserCode("reading the " + objects.getClass().getName(), objects.getClass());
    }

    @Override
    public Schema schema() {
        return new Schema(List.of(new Field("obj", type)));
    }

    /** A view of a list fails once the list has grown or shrunk. Other collections give up their references at once. */
    @Override
    public TableSource snapshot() {
        try {
            if (objects instanceof List<?> list
                    && list instanceof RandomAccess
                    && !(list instanceof CopyOnWriteArrayList)) {
                return new Snapshot(list.subList(0, list.size()));
            }
            return new Snapshot(objects instanceof Collection<?> all ? Arrays.asList(all.toArray()) : null);
        } catch (RuntimeException thrown) {
            throw failure(thrown);
        }
    }

    private SinterException failure(RuntimeException thrown) {
        return thrown instanceof ConcurrentModificationException
                ? new SinterException(
                        "55000",
                        "The collection of " + encoding.javaClass().getSimpleName()
                                + " was modified while a query read it: query a copy, or cache the dataset",
                        thrown)
                : reading.failure(thrown);
    }

    private final class Snapshot implements TableSource {
        /** The elements, or null if they can only be iterated. */
        private final @Nullable List<?> list;

        private final int size;

        Snapshot(@Nullable List<?> list) {
            this.list = list;
            this.size = list == null ? 0 : list.size();
        }

        @Override
        public Schema schema() {
            return ObjectTable.this.schema();
        }

        @Override
        public long rowCount() {
            return list == null ? ASSUMED_ROWS : size;
        }

        @Override
        public @Nullable ColumnStatistics statistics(int ordinal) {
            return list == null || encoding.takesNull()
                    ? null
                    : new ColumnStatistics(0, size, null, null, false, false, Long.BYTES);
        }

        @Override
        public String describe() {
            return "objects " + encoding.javaClass().getSimpleName();
        }

        @Override
        public BatchSource scan(ScanRequest request, QueryContext context) {
            List<Integer> ordinals = request.ordinals();
            // Even a short list is divided, since a lambda may take long over each element.
            int morselRows = Math.max(MIN_MORSEL_ROWS, Math.min(MAX_MORSEL_ROWS, size / MIN_MORSELS));
            return new BatchSource() {
                @Override
                public int morsels() {
                    return Math.max(1, (int) (((long) size + morselRows - 1) / morselRows));
                }

                @Override
                public BatchIterator newIterator() {
                    return list == null
                            ? new IterableReader(ordinals.size(), context)
                            : new ListReader(list, size, morselRows, ordinals.size(), context);
                }
            };
        }
    }

    /** Hands out arrays of the elements as batches. */
    private abstract class Reader implements BatchIterator {
        private final ObjectVector vector = new ObjectVector(type, ColumnarBatch.ROWS);
        private final ColumnarBatch batch;
        private final QueryContext context;
        long position;

        Reader(int columns, QueryContext context) {
            this.batch = new ColumnarBatch(columns == 0 ? new ColumnVector[0] : new ColumnVector[] {vector}, 0);
            this.context = context;
        }

        /** The next elements, at most a batch of them, and none at the morsel's end. */
        abstract @Nullable Object[] take();

        @Override
        public final @Nullable ColumnarBatch next() {
            context.cancellation().check();
            @Nullable Object[] elements;
            try {
                elements = take();
                // Rows are checked against their schema, and given its names.
                for (int i = 0; encoding.adopts() && i < elements.length; i++) {
                    elements[i] = elements[i] == null ? null : encoding.adopt(elements[i]);
                }
            } catch (RuntimeException thrown) {
                throw failure(thrown);
            }
            vector.values = elements;
            vector.nulls = null;
            for (int i = 0; i < elements.length; i++) {
                if (elements[i] == null) {
                    markNull(i);
                }
            }
            position += elements.length;
            batch.setSize(elements.length);
            return elements.length == 0 ? null : batch;
        }

        private void markNull(int row) {
            if (!encoding.takesNull()) {
                throw new SinterException(
                        "22004",
                        "The element at index " + (position + row) + " is null, but a "
                                + encoding.javaClass().getSimpleName() + " cannot be null as a whole row");
            }
            vector.setNull(row);
        }
    }

    private final class ListReader extends Reader {
        private final List<?> list;
        private final int size;
        private final int morselRows;
        private int end;

        ListReader(List<?> list, int size, int morselRows, int columns, QueryContext context) {
            super(columns, context);
            this.list = list;
            this.size = size;
            this.morselRows = morselRows;
        }

        @Override
        public void open(int morsel) {
            position = (long) morsel * morselRows;
            end = (int) Math.min(size, position + morselRows);
        }

        /** A new array is filled by one copy, with none of the collector's barriers that a reused one would cost. */
        @Override
        @Nullable
        Object[] take() {
            checkUnchanged();
            int to = (int) Math.min(end, position + ColumnarBatch.ROWS);
            Object[] elements = list.subList((int) position, to).toArray();
            checkUnchanged();
            return elements;
        }

        private void checkUnchanged() {
            if (list.size() != size || (objects instanceof RandomAccess && isResized())) {
                throw new ConcurrentModificationException();
            }
        }

        /** The view of a list that does not count its modifications notices nothing. */
        private boolean isResized() {
            return objects instanceof List<?> whole && !(whole instanceof CopyOnWriteArrayList) && whole.size() != size;
        }
    }

    private final class IterableReader extends Reader {
        private @Nullable Iterator<?> iterator;

        IterableReader(int columns, QueryContext context) {
            super(columns, context);
        }

        @Override
        public void open(int morsel) {
            iterator = null;
            position = 0;
        }

        /** An iterator may refill one bean or array for every element, so each is used up before the next is asked for. */
        @Override
        @Nullable
        Object[] take() {
            if (iterator == null) {
                iterator = objects.iterator();
            }
            @Nullable Object[] elements = new Object[encoding.isImmutable() ? ColumnarBatch.ROWS : 1];
            int count = 0;
            while (count < elements.length && iterator.hasNext()) {
                elements[count++] = iterator.next();
            }
            return count == elements.length ? elements : Arrays.copyOf(elements, count);
        }
    }
}
