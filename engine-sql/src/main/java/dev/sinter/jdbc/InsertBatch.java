package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.ParameterUse;
import dev.sinter.memory.MemoryTracker;
import dev.sinter.parser.ParsedStatement;
import dev.sinter.plan.LocalRelation;
import dev.sinter.session.RowInsert;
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
    private final RowInsert statement;
    private final BatchColumn[] columns;
    private final MemoryTracker memory;
    private int rows;

    /** The uses of the parameters, once a value has depended on them. */
    private @Nullable List<ParameterUse> uses;

    private @Nullable SinterException failure;

    InsertBatch(RowInsert statement, int width, MemoryTracker memory) {
        this.memory = memory;
        this.statement = statement;
        columns = new BatchColumn[width];
        Arrays.setAll(columns, parameter -> new BatchColumn());
    }

    ParsedStatement statement() {
        return statement.statement();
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
                Object settled = CalendarValue.occursIn(value) ? CalendarValue.settle(value, useOf(i)) : value;
                if (settled != null) {
                    columns[i].set(rows, settled);
                }
            } catch (RuntimeException | OutOfMemoryError e) {
                SinterException cause = SinterException.from(e);
                String place = "Row " + (rows + 1) + " of the batch, parameter " + (i + 1) + ": ";
                failure = new SinterException(cause.sqlState(), place + cause.reason(), cause).namedAs(cause);
                Arrays.setAll(columns, parameter -> new BatchColumn());
                memory.close();
            }
        }
        rows++;
    }

    private ParameterUse useOf(int parameter) {
        if (uses == null) {
            uses = currentUses();
        }
        return uses.get(parameter);
    }

    private List<ParameterUse> currentUses() {
        return statement.columnTypes().stream().map(ParameterUse::storedIn).toList();
    }

    /** About what a parameter's value takes in a vector. */
    static long bytesOf(@Nullable Object value) {
        if (value instanceof Number || value instanceof CalendarValue) {
            return Long.BYTES + 1;
        } else if (value instanceof String text) {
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

    void insert(Cancellation cancellation) {
        if (failure != null) {
            throw failure;
        } else if (uses != null && !uses.equals(currentUses())) {
            throw new SinterException("40001", "The table's columns changed while the batch was gathered");
        }
        List<ColumnVector> vectors = new ArrayList<>();
        List<Attribute> attributes = new ArrayList<>();
        List<List<Attribute>> sources = new ArrayList<>();
        for (BatchColumn column : columns) {
            int first = attributes.size();
            for (ColumnVector vector : column.finish(rows)) {
                vectors.add(vector);
                attributes.add(new Attribute("given" + attributes.size(), vector.type));
            }
            sources.add(List.copyOf(attributes.subList(first, attributes.size())));
        }
        ColumnarBatch batch = new ColumnarBatch(vectors.toArray(new ColumnVector[0]), rows);
        statement.insertAll(new LocalRelation(attributes, batch), sources, cancellation);
    }
}
