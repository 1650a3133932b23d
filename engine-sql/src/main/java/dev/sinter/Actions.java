package dev.sinter;

import dev.sinter.context.Cancellation;
import dev.sinter.context.UserCode;
import dev.sinter.memory.MemoryTracker;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.JavaValues;
import dev.sinter.result.RowCursor;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.StructType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs an analyzed plan and hands its rows to the application. */
final class Actions {
    /** About what a boxed number takes, or the header of an array, with the reference to it. */
    private static final int OBJECT_BYTES = 24;

    private Actions() {}

    private interface Gathering<T> {
        List<T> gather(RowCursor cursor, Supplier<T> reader, MemoryTracker memory);
    }

    static <T> List<T> collect(Dataset<T> dataset, LogicalPlan plan) {
        return gather(dataset, plan, Actions::drain);
    }

    private static <T> List<T> gather(Dataset<T> dataset, LogicalPlan plan, Gathering<T> how) {
        Session session = dataset.session;
        Encoder<T> encoder = dataset.encoder;
        // The rows outlive the query, so they are counted apart from its operators.
        try (MemoryTracker memory = new MemoryTracker(
                        "the collected result", session.state().settings().memoryLimit());
                RowCursor cursor = dataset.open(encoder.readable(session, plan), new Cancellation())) {
            try {
                return how.gather(cursor, encoder.reader(cursor), memory);
            } catch (SinterException | OutOfMemoryError e) {
                throw cursor.fail(e);
            }
        } catch (OutOfMemoryError e) {
            throw SinterException.from(e);
        }
    }

    static <T> List<T> tail(Dataset<T> dataset, int rows) {
        if (rows < 0) {
            throw new SinterException("42K0E", "tail takes a number that is not negative, not " + rows);
        }
        return rows == 0
                ? new ArrayList<>()
                : gather(dataset, dataset.plan, (cursor, reader, memory) -> last(rows, cursor, reader, memory));
    }

    private static <T> List<T> last(int rows, RowCursor cursor, Supplier<T> reader, MemoryTracker memory) {
        // The slots are reused in a ring.
        List<T> last = new ArrayList<>();
        List<Long> weights = new ArrayList<>();
        long count = 0;
        for (; cursor.next(); count++) {
            T next = reader.get();
            long weight = OBJECT_BYTES + weigh(next, cursor);
            if (count < rows) {
                memory.add(weight);
                weights.add(weight);
                last.add(next);
            } else {
                int slot = (int) (count % rows);
                memory.add(weight - weights.set(slot, weight));
                last.set(slot, next);
            }
        }
        Collections.rotate(last, (int) -(count % rows));
        return last;
    }

    static <T> T reduce(Dataset<T> dataset, ReduceFunction<T> function) {
        List<T> result = new ArrayList<>(1);
        visit(dataset, "reduce", next -> {
            if (result.isEmpty()) {
                result.add(next);
            } else {
                result.set(0, function.call(result.get(0), next));
            }
        });
        if (result.isEmpty()) {
            throw new SinterException("02000", "The dataset has no rows to reduce");
        }
        return result.get(0);
    }

    /** Hands each object to a function. {@code method} is the one that an error names. */
    static <T> void visit(Dataset<T> dataset, String method, ForeachFunction<T> function) {
        try (RowCursor cursor =
                dataset.open(dataset.encoder.readable(dataset.session, dataset.plan), new Cancellation())) {
            Supplier<T> reader = dataset.encoder.reader(cursor);
            while (cursor.next()) {
                T next = reader.get();
                try {
                    function.call(next);
                } catch (Throwable thrown) {
                    throw cursor.fail(
                            new UserCode("the function given to " + method, function.getClass()).failure(thrown));
                }
            }
        }
    }

    /** A value as {@link Row} holds it. */
    static @Nullable Object object(Value value, DataType type, boolean javaTime) {
        return JavaValues.of(value, type, Actions::struct, javaTime);
    }

    /** The cursor's current row. */
    static Row row(RowCursor cursor) {
        @Nullable Object[] values = new Object[cursor.schema().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = object(cursor.value(i), cursor.schema().field(i).type(), cursor.javaTime());
        }
        return new Row(cursor.schema(), values, cursor.zone());
    }

    private static <T> List<T> drain(RowCursor cursor, Supplier<T> reader, MemoryTracker memory) {
        List<T> rows = new ArrayList<>();
        while (cursor.next()) {
            T next = reader.get();
            memory.add(weigh(next, cursor));
            rows.add(next);
        }
        return rows;
    }

    /** The application's objects cannot be looked into, so the values that they were made of stand for them. */
    private static long weigh(@Nullable Object current, RowCursor cursor) {
        return OBJECT_BYTES / 2 + heapBytes(current instanceof Row ? current : row(cursor));
    }

    private static Row struct(StructType type, List<@Nullable Object> fields) {
        return new GenericRowWithSchema(fields.toArray(), type);
    }

    private static long heapBytes(@Nullable Object value) {
        if (value instanceof Row struct) {
            long bytes = 2L * OBJECT_BYTES;
            for (int i = 0; i < struct.size(); i++) {
                bytes += heapBytes(struct.get(i));
            }
            return bytes;
        }
        if (value instanceof Map<?, ?> map) {
            long bytes = 4L * OBJECT_BYTES;
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                bytes += 2L * OBJECT_BYTES + heapBytes(entry.getKey()) + heapBytes(entry.getValue());
            }
            return bytes;
        }
        if (value instanceof List<?> list) {
            long bytes = 3L * OBJECT_BYTES;
            for (Object element : list) {
                bytes += heapBytes(element);
            }
            return bytes;
        } else if (value instanceof String text) {
            return 2L * OBJECT_BYTES + 2L * text.length();
        } else if (value instanceof byte[] bytes) {
            return (long) OBJECT_BYTES + bytes.length;
        } else if (value instanceof BigDecimal decimal) {
            return OBJECT_BYTES * (decimal.precision() > DecimalType.MAX_LONG_PRECISION ? 5L : 2L);
        }
        return value == null ? Long.BYTES : OBJECT_BYTES;
    }
}
