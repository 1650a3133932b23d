package dev.sinter.aggregate.state;

import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.expression.Literal;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import java.util.List;

/** {@code collect_list}. */
public record CollectList(String name, boolean skipsNulls) implements ImperativeAggregate {
    @Override
    public String nulls() {
        return skipsNulls ? "of($0!)" : "of($0)";
    }

    @Override
    public State create(List<DataType> arguments) {
        return new Rows(arguments) {
            @Override
            public void writeResult(ColumnVector column) {
                Lists.write(columns[0], column);
            }
        };
    }

    @Override
    public boolean keepsEveryRow() {
        return true;
    }

    @Override
    public List<DataType> partialTypes(List<DataType> arguments) {
        return Lists.typesOf(arguments);
    }

    @Override
    public boolean followsInputOrder() {
        return true;
    }

    @Override
    public Literal emptyResult(DataType result) {
        return Lists.empty(result);
    }
}
