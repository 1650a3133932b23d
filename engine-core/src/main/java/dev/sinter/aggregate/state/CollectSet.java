package dev.sinter.aggregate.state;

import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.aggregate.SlidingState;
import dev.sinter.expression.Literal;
import dev.sinter.types.DataType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.List;

/** {@code collect_set}, whose values stand in the order in which each first arrived, except in a wide sliding frame. */
public record CollectSet(String name, boolean skipsNulls) implements ImperativeAggregate {
    @Override
    public String nulls() {
        return skipsNulls ? "of($0!)" : "of($0)";
    }

    @Override
    public State create(List<DataType> arguments) {
        ValueSet set = new ValueSet(arguments.get(0));
        return new State() {
            @Override
            public void update(Value[] row) {
                set.add(row[0]);
            }

            @Override
            public boolean clear() {
                set.clear();
                return true;
            }

            @Override
            public void merge(Value[] partial) {
                for (int i = 0; i < Lists.length(partial[0]); i++) {
                    set.add(Lists.elements(partial[0]), Lists.start(partial[0]) + i);
                }
            }

            @Override
            public void writePartial(ColumnVector[] columns) {
                writeResult(columns[0]);
            }

            @Override
            public void writeResult(ColumnVector column) {
                Lists.write(set.values, column);
            }

            @Override
            public long retainedBytes() {
                return set.retainedBytes();
            }
        };
    }

    @Override
    public SlidingState createSliding(List<DataType> arguments) {
        return new SlidingFrequencies(arguments.get(0)) {
            @Override
            public void writeResult(ColumnVector column) {
                ArrayVector arrays = (ArrayVector) column;
                int start = arrays.elements.size;
                arrays.elements.appendRows(set.values, heap, 0, distinct);
                arrays.appendArray(start);
            }
        };
    }

    @Override
    public List<DataType> partialTypes(List<DataType> arguments) {
        return Lists.typesOf(arguments);
    }

    @Override
    public boolean ignoresDuplicates() {
        return true;
    }

    @Override
    public Literal emptyResult(DataType result) {
        return Lists.empty(result);
    }
}
