package dev.sinter.aggregate.state;

import dev.sinter.aggregate.AggregateBuffer;
import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.expression.Expression;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.List;

/** {@code min_by} and {@code max_by} with a count: the values of the rows with the best keys, the best first. */
public record TopNBy(String name, boolean greatest, int count) implements ImperativeAggregate {
    private static final int SPARE_ROWS = 16;

    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        return buffer.accumulate(this, arguments, buffer.present(arguments.subList(1, 2)), result);
    }

    @Override
    public List<DataType> partialTypes(List<DataType> arguments) {
        return Lists.typesOf(arguments);
    }

    @Override
    public State create(List<DataType> arguments) {
        return new Rows(arguments) {
            private final Value last = new Value();

            /** Whether the first rows are sorted, so that a row has to beat the last of them. */
            private boolean full;

            @Override
            public void update(Value[] row) {
                if (!full || beatsLast(row[1])) {
                    super.update(row);
                    keepBest(2 * count + SPARE_ROWS);
                }
            }

            @Override
            public boolean clear() {
                full = false;
                return super.clear();
            }

            private boolean beatsLast(Value key) {
                int order = Ordering.compare(columns[1].type.layout(), key, columns[1].read(count - 1, last));
                return greatest ? order > 0 : order < 0;
            }

            @Override
            public void merge(Value[] partial) {
                super.merge(partial);
                keepBest(2 * count + SPARE_ROWS);
            }

            @Override
            public void writeResult(ColumnVector column) {
                if (columns[0].size == 0) {
                    column.appendNull();
                } else {
                    keepBest(0);
                    Lists.write(columns[0], column);
                }
            }

            /** If there are more than so many rows, sorts them and drops those that cannot be in the result. */
            private void keepBest(int tolerated) {
                if (columns[0].size > tolerated) {
                    int[] rows = sorted(List.of(new Direction(!greatest, false)));
                    full = rows.length >= count;
                    for (int i = 0; i < columns.length; i++) {
                        ColumnVector best = ColumnVector.of(columns[i].type, 0);
                        best.growBy(ValueLimits.COLLECTED);
                        best.appendRows(columns[i], rows, 0, Math.min(count, rows.length));
                        columns[i] = best;
                    }
                }
            }
        };
    }
}
