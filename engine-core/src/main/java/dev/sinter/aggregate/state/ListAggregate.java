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
import dev.sinter.vector.ShortBytes;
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
        int length = ValueLimits.COLLECTED.grown(0, texts.usedBytes() + gap * (rows.length - 1L), 1);
        column.ensureCapacity(column.size + 1L);
        int end = column.takeBytes(length);
        column.starts[column.size] = end;
        column.lengths[column.size++] = length;
        for (int i = 0; i < rows.length; i++) {
            if (i > 0) {
                System.arraycopy(between.bytes, between.offset, column.data, end, gap);
                end += gap;
            }
            ShortBytes.append(texts.data, texts.starts[rows[i]], column.data, end, texts.lengths[rows[i]]);
            end += texts.lengths[rows[i]];
        }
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
