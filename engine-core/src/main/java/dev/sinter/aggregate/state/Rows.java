package dev.sinter.aggregate.state;

import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.Arrays;
import java.util.List;

/** A state that keeps the arguments of every row, in the order of their arrival. */
abstract class Rows implements ImperativeAggregate.State {
    final ColumnVector[] columns;

    Rows(List<DataType> types) {
        columns = new ColumnVector[types.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = ColumnVector.of(types.get(i), 2);
            columns[i].growBy(ValueLimits.COLLECTED);
        }
    }

    @Override
    public void update(Value[] arguments) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].append(arguments[i]);
        }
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
        return Lists.counted(bytes, columns[0].size);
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
