package dev.sinter.aggregate.state;

import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.context.Cancellation;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;

/** An aggregate whose code takes all rows of a group at once, NULLs included. Over no rows it is NULL. */
public record WholeGroup(Reduction reduction) implements ImperativeAggregate {
    /** The code. */
    public interface Reduction {
        String name();

        /** Appends one value for some rows. */
        void reduce(ColumnarBatch rows, ColumnVector target, Cancellation cancellation);
    }

    @Override
    public String name() {
        return reduction.name();
    }

    @Override
    public State create(List<DataType> arguments) {
        return new Rows(arguments) {
            @Override
            public void writeResult(ColumnVector column) {
                writeResult(column, new Cancellation());
            }

            @Override
            public void writeResult(ColumnVector column, Cancellation cancellation) {
                if (columns[0].size == 0) {
                    column.appendNull();
                } else {
                    reduction.reduce(new ColumnarBatch(columns, columns[0].size), column, cancellation);
                }
            }
        };
    }

    @Override
    public List<DataType> partialTypes(List<DataType> arguments) {
        return Lists.typesOf(arguments);
    }

    @Override
    public boolean isBatched() {
        return true;
    }

    @Override
    public boolean keepsEveryRow() {
        return true;
    }

    @Override
    public boolean skipsNulls() {
        return false;
    }

    @Override
    public boolean followsInputOrder() {
        return true;
    }
}
