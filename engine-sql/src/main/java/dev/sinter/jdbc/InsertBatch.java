package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Gathering;
import dev.sinter.expression.Attribute;
import dev.sinter.plan.LocalRelation;
import dev.sinter.session.ParameterUses;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a batch of {@code INSERT INTO t VALUES (?, ...)}, gathered into columns for one insert. */
final class InsertBatch {
    private final ParameterUses uses;
    private final GatheredColumn[] columns;
    private final Gathering memory;
    private int rows;
    private @Nullable SinterException failure;

    InsertBatch(ParameterUses uses, int width, Gathering memory) {
        this.memory = memory;
        this.uses = uses;
        columns = new GatheredColumn[width];
        Arrays.setAll(columns, parameter -> new GatheredColumn());
    }

    int size() {
        return rows;
    }

    /** A value that has no SQL form fails the batch when it runs, as any other faulty value does. */
    void add(@Nullable Object[] values) {
        for (int i = 0; i < values.length && failure == null; i++) {
            Object value = values[i];
            try {
                // A vector that doubles needs room for both copies.
                memory.add(3 * bytesOf(value));
                if (value != null) {
                    columns[i].set(
                            rows,
                            ArgumentTypes.isAmbiguous(value) ? ArgumentTypes.settled(value, uses.typeOf(i)) : value);
                }
            } catch (RuntimeException | OutOfMemoryError e) {
                SinterException cause = SinterException.from(e);
                String place = "Row " + (rows + 1) + " of the batch, parameter " + (i + 1) + ": ";
                failure = new SinterException(cause.sqlState(), place + cause.reason(), cause);
                Arrays.setAll(columns, parameter -> new GatheredColumn());
                memory.close();
            }
        }
        rows++;
    }

    /** About what a parameter's value takes in a vector. */
    static long bytesOf(@Nullable Object value) {
        if (value instanceof String text) {
            return Long.BYTES + (long) text.length();
        } else if (value instanceof byte[] bytes) {
            return Long.BYTES + (long) bytes.length;
        } else if (value instanceof Object[] elements) {
            return bytesOf(Arrays.asList(elements));
        } else if (value instanceof Map<?, ?> map) {
            return bytesOf(map.keySet()) + bytesOf(map.values());
        } else if (value instanceof Collection<?> elements) {
            long bytes = Long.BYTES;
            for (Object element : elements) {
                bytes += bytesOf(element);
            }
            return bytes;
        }
        return Long.BYTES + 1;
    }

    /** Takes the statement's uses as they are now, since the table may have been replaced since the first row. */
    void insert(ParameterUses current, Cancellation cancellation) {
        if (failure != null) {
            throw failure;
        }
        List<ColumnVector> vectors = new ArrayList<>();
        List<Attribute> attributes = new ArrayList<>();
        List<List<Attribute>> sources = new ArrayList<>();
        for (GatheredColumn column : columns) {
            int first = attributes.size();
            for (ColumnVector vector : column.finish(rows)) {
                vectors.add(vector);
                attributes.add(new Attribute("given" + attributes.size(), vector.type));
            }
            sources.add(List.copyOf(attributes.subList(first, attributes.size())));
        }
        ColumnarBatch batch = new ColumnarBatch(vectors.toArray(new ColumnVector[0]), rows);
        current.insertAll(new LocalRelation(attributes, batch), sources, cancellation);
    }
}
