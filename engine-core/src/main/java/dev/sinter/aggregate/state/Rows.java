package dev.sinter.aggregate.state;

import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A state that keeps the arguments of every row, in the order of their arrival. */
abstract class Rows implements ImperativeAggregate.State {
    private static final int FIRST_ROWS = 4;

    final ColumnVector[] columns;
    /** The column, if there is only one. */
    private final @Nullable ColumnVector only;

    Rows(List<DataType> types) {
        columns = new ColumnVector[types.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = ColumnVector.of(types.get(i), FIRST_ROWS);
            columns[i].growBy(ValueLimits.COLLECTED);
        }
        only = columns.length == 1 ? columns[0] : null;
    }

    @Override
    public void update(Value[] arguments) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].append(arguments[i]);
        }
    }

    /** A number that does not fill its array changes no count. */
    @Override
    public long add(Value[] arguments) {
        Value value = arguments[0];
        if (!value.isNull && only instanceof DoubleVector reals && reals.size + 1 < reals.values.length) {
            reals.values[reals.size++] = value.real;
        } else if (!value.isNull && only instanceof LongVector longs && longs.size + 1 < longs.values.length) {
            longs.values[longs.size++] = value.low;
        } else if (!value.isNull && only instanceof IntVector ints && ints.size + 1 < ints.values.length) {
            ints.values[ints.size++] = (int) value.low;
        } else {
            return ImperativeAggregate.State.super.add(arguments);
        }
        return 0;
    }

    @Override
    public boolean clear() {
        for (ColumnVector column : columns) {
            column.clear();
        }
        return true;
    }

    @Override
    public void merge(Value[] partial) {
        for (int i = 0; i < columns.length; i++) {
            Lists.read(partial[i], columns[i]);
        }
    }

    @Override
    public void writePartial(ColumnVector[] partial) {
        for (int i = 0; i < columns.length; i++) {
            Lists.write(columns[i], partial[i]);
        }
    }

    @Override
    public long retainedBytes() {
        long bytes = 0;
        for (ColumnVector column : columns) {
            bytes += Lists.OVERHEAD + column.retainedBytes();
        }
        return columns[0].size < columns[0].capacity() ? bytes : Lists.counted(bytes, columns[0].size);
    }

    /** The rows' numbers, ordered by the columns after the first. Rows that tie stay as they arrived. */
    int[] sorted(List<Direction> directions) {
        int[] rows = new int[columns[0].size];
        Arrays.setAll(rows, row -> row);
        if (!directions.isEmpty()) {
            sort(rows.clone(), rows, 0, rows.length, directions);
        }
        return rows;
    }

    /** A merge sort into {@code target}. Both arrays hold the same rows in the range. */
    private void sort(int[] source, int[] target, int from, int to, List<Direction> directions) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sort(target, source, from, middle, directions);
        sort(target, source, middle, to, directions);
        int left = from;
        int right = middle;
        for (int i = from; i < to; i++) {
            boolean takeLeft = right == to || (left < middle && compare(source[left], source[right], directions) <= 0);
            target[i] = takeLeft ? source[left++] : source[right++];
        }
    }

    private int compare(int row, int other, List<Direction> directions) {
        int order = 0;
        for (int i = 0; order == 0 && i < directions.size(); i++) {
            order = directions.get(i).compare(columns[i + 1], row, other);
        }
        return order;
    }
}
