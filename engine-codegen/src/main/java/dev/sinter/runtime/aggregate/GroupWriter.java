package dev.sinter.runtime.aggregate;

import dev.sinter.expression.Expression;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns a table's groups into the rows that a step of the aggregation gives, in batches of bounded size. */
final class GroupWriter {
    private static final long BATCH_BYTES = 1 << 20;

    private final GroupTable table;
    private final boolean partial;
    private final ColumnarBatch batch;
    private final ColumnVector[][] objectColumns;
    private final MemoryBudget.Reservation memory;
    private final long batchBytes;
    private final Value scratch = new Value();

    GroupWriter(GroupTable table, AggregationSpec step, QueryContext context) {
        this.table = table;
        this.partial = step.mode() == AggregationSpec.Mode.PARTIAL;
        this.batch = ColumnarBatch.of(Expression.typesOf(step.output()), 0);
        this.memory = context.memory().reservation(table.memory.holder);
        this.batchBytes = Math.min(BATCH_BYTES, table.memory.smallBytes);
        this.objectColumns = new ColumnVector[step.objects().size()][];
        int column = table.keys.columns.length + table.layout.places.size();
        for (int i = 0; i < objectColumns.length; i++) {
            int end = column + step.columnsOf(step.objects().get(i)).size();
            objectColumns[i] = Arrays.copyOfRange(batch.columns, column, end);
            column = end;
        }
    }

    /**
     * At least one of some groups, from the first on. Their imperative states are forgotten.
     *
     * @param order the groups' numbers, of which the range is meant; or null if it is a range of the numbers themselves
     */
    ColumnarBatch write(int @Nullable [] order, int from, int to) {
        table.keys.setSize(table.size());
        int count = fitting(order, from, Math.min(to - from, ColumnarBatch.ROWS));
        if (batch.retainedBytes() > 4 * batchBytes) {
            release();
        }
        batch.clear();
        int column = 0;
        for (ColumnVector key : table.keys.columns) {
            if (order == null) {
                batch.columns[column++].appendRange(key, from, count);
            } else {
                batch.columns[column++].appendRows(key, order, from, count);
            }
        }
        for (GroupLayout.Place place : table.layout.places) {
            appendSlot(place, order, from, count, batch.columns[column++]);
        }
        for (int object = 0; object < objectColumns.length; object++) {
            for (int i = from; i < from + count; i++) {
                table.objects[object].write(order == null ? i : order[i], objectColumns[object], partial);
            }
        }
        batch.setSize(count);
        if (table.valueBytes() > 0) {
            table.settle();
            memory.resize(batch.retainedBytes());
        }
        return batch;
    }

    void close() {
        memory.release();
    }

    /** Gives up the memory of the last batch. */
    void release() {
        for (ColumnVector column : batch.columns) {
            column.release();
        }
        memory.release();
    }

    private int fitting(int @Nullable [] order, int from, int count) {
        long fixed = table.keys.retainedBytes() / table.size() + 8L * table.layout.stride;
        if (fixed * count + table.valueBytes() <= batchBytes) {
            return count;
        }
        long bytes = 0;
        int fitting = 0;
        while (fitting < count && (fitting == 0 || bytes < batchBytes)) {
            bytes += fixed + valueBytesOf(order == null ? from + fitting : order[from + fitting]);
            fitting++;
        }
        return fitting;
    }

    private long valueBytesOf(int group) {
        long bytes = 0;
        for (int i = 0; i < table.layout.holders; i++) {
            Value holder = table.holders[group * table.layout.holders + i];
            bytes += holder.length + holder.vector.retainedBytes();
        }
        for (ObjectStates states : table.objects) {
            bytes += states.bytesOf(group);
        }
        return bytes;
    }

    private void appendSlot(GroupLayout.Place place, int @Nullable [] order, int from, int count, ColumnVector column) {
        column.ensureCapacity(count);
        long[] rows = table.rows;
        int stride = table.layout.stride;
        int first = from * stride + place.index();
        if (order == null && column instanceof LongVector longs) {
            for (int i = 0; i < count; i++) {
                longs.values[i] = rows[first + i * stride];
            }
        } else if (order == null && column instanceof IntVector ints) {
            for (int i = 0; i < count; i++) {
                ints.values[i] = (int) rows[first + i * stride];
            }
        } else if (order == null && column instanceof DoubleVector reals) {
            for (int i = 0; i < count; i++) {
                reals.values[i] = Double.longBitsToDouble(rows[first + i * stride]);
            }
        } else {
            for (int i = from; i < from + count; i++) {
                column.append(table.load(place, order == null ? i : order[i], scratch));
            }
            return;
        }
        for (int i = 0; place.flag() >= 0 && i < count; i++) {
            if (rows[(from + i) * stride + place.flag()] != 0) {
                column.setNull(i);
            }
        }
    }
}
