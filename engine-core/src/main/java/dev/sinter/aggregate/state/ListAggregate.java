package dev.sinter.aggregate.state;

import dev.sinter.SinterException;
import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.List;

/** {@code listagg}. Its arguments are the text and then one key for each direction. */
public record ListAggregate(String name, Literal separator, List<Direction> directions) implements ImperativeAggregate {
    @Override
    public State create(List<DataType> arguments) {
        return new Rows(arguments) {
            @Override
            public void writeResult(ColumnVector column) {
                join((BytesVector) columns[0], sorted(directions), (BytesVector) column);
            }
        };
    }

    private void join(BytesVector texts, int[] rows, BytesVector column) {
        if (rows.length == 0) {
            column.appendNull();
            return;
        }
        Value between = separator.value();
        int gap = between.isNull ? 0 : between.length;
        byte[] joined = new byte[ValueLimits.COLLECTED.grown(0, texts.usedBytes() + (long) gap * rows.length, 1)];
        int end = 0;
        for (int row : rows) {
            System.arraycopy(texts.data, texts.starts[row], joined, end, texts.lengths[row]);
            end += texts.lengths[row];
            System.arraycopy(between.bytes, between.offset, joined, end, gap);
            end += gap;
        }
        column.append(joined, 0, end - gap);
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
    public boolean needsWholePartition() {
        return !directions.isEmpty();
    }

    /** Equal texts must have equal keys, or it is open where a text belongs. */
    @Override
    public void checkDistinct(List<Expression> arguments) {
        Expression text = arguments.get(0);
        for (Expression key : arguments.subList(1, arguments.size())) {
            boolean printed = text instanceof Cast && text.child(0).equals(key) && printsOneToOne(key.type());
            if (!printed && !key.equals(text)) {
                throw new SinterException(
                        "42K0K",
                        name
                                + " with DISTINCT can only be ordered by its argument, or by a value that has exactly that text");
            }
        }
    }

    /** The two zeros are equal and print differently; the hour that daylight saving repeats does the opposite. */
    private static boolean printsOneToOne(DataType type) {
        return !type.isFloating() && type != AtomicType.TIMESTAMP && type.layout() != Layout.NESTED;
    }
}
