package dev.sinter.vectorized;

import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;

/** The words of a column. */
final class Loaded extends WordColumn {
    private final int position;

    Loaded(int position, BatchInterpreter owner) {
        super(owner, true);
        this.position = position;
    }

    @Override
    void compute(int[] rows, int count, int size) {
        ColumnVector column = owner.column(position);
        nulls = column.nulls;
        if (column instanceof LongVector longs) {
            values = longs.values;
            return;
        }
        values = owner.context.room(values, size);
        owner.context.looped(size);
        if (column instanceof IntVector ints) {
            WordLoops.load(ints.values, values, size);
        } else if (column instanceof DoubleVector doubles) {
            WordLoops.load(doubles.values, values, size);
        } else if (column instanceof FloatVector floats) {
            WordLoops.load(floats.values, values, size);
        } else {
            WordLoops.load(((BooleanVector) column).values, values, size);
        }
    }
}
