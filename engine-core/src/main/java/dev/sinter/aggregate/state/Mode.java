package dev.sinter.aggregate.state;

import dev.sinter.SinterException;
import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.aggregate.SlidingState;
import dev.sinter.expression.Expression;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.List;

/** {@code mode}. Of values that are equally frequent it gives the least, or the greatest. */
public record Mode(String name, boolean greatest) implements ImperativeAggregate {
    @Override
    public String nulls() {
        return "$0";
    }

    @Override
    public State create(List<DataType> arguments) {
        return new Frequencies(arguments.get(0)) {
            /** Kept up to date, so that a growing window frame need not search for it. */
            private int best = -1;

            @Override
            public void update(Value[] row) {
                count(set.add(row[0]), 1);
            }

            @Override
            void count(int number, long times) {
                super.count(number, times);
                if (best < 0 || (number != best && beatsBest(number))) {
                    best = number;
                }
            }

            private boolean beatsBest(int number) {
                if (counts.values[number] != counts.values[best]) {
                    return counts.values[number] > counts.values[best];
                }
                return greatest == (set.values.compare(number, set.values, best) > 0);
            }

            @Override
            public void writeResult(ColumnVector column) {
                if (best < 0) {
                    column.appendNull();
                } else {
                    column.appendRange(set.values, best, 1);
                }
            }
        };
    }

    @Override
    public SlidingState createSliding(List<DataType> arguments) {
        return new SlidingFrequencies(arguments.get(0)) {
            @Override
            boolean precedes(int number, int other) {
                return counts[number] != counts[other]
                        ? counts[number] > counts[other]
                        : greatest == (set.values.compare(number, set.values, other) > 0);
            }

            @Override
            public void writeResult(ColumnVector column) {
                if (distinct == 0) {
                    column.appendNull();
                } else {
                    column.appendRange(set.values, heap[0], 1);
                }
            }
        };
    }

    @Override
    public List<DataType> partialTypes(List<DataType> arguments) {
        return Frequencies.partialTypes(arguments.get(0));
    }

    @Override
    public void checkDistinct(List<Expression> arguments) {
        throw new SinterException("42K0K", name + " cannot take DISTINCT");
    }
}
