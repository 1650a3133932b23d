package dev.sinter.vectorized;

import dev.sinter.aggregate.Sums;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Invocation;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Layout;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Primitive;
import dev.sinter.vector.WideVector;
import dev.sinter.vector.dictionary.Decoder;
import dev.sinter.vector.dictionary.Dictionary;
import org.jspecify.annotations.Nullable;

/** A column of a projection that loops compute: words, or what they stand for. */
final class OutputColumn {
    private final WordColumn words;
    private final @Nullable WordColumn highs;
    private final ColumnVector vector;
    private final @Nullable Decoder decoder;

    OutputColumn(Expression expression, BatchInterpreter interpreter) {
        boolean isWords = WordColumn.holds(expression.type().layout());
        Dictionary dictionary = dictionaryOf(expression);
        boolean wide = expression.type().layout() == Layout.WIDE;
        words = interpreter.words(isWords ? expression : wide ? Sums.half(expression, false) : expression.child(0));
        highs = wide ? interpreter.words(Sums.half(expression, true)) : null;
        decoder = dictionary == null ? null : new Decoder(dictionary, expression.type());
        vector = interpreter.context.newVector(dictionary == null ? expression.type() : AtomicType.INT);
    }

    static boolean hasLoop(Expression expression) {
        return WordColumn.holds(expression.type().layout())
                || dictionaryOf(expression) != null
                || WideColumn.hasLoop(expression);
    }

    private static @Nullable Dictionary dictionaryOf(Expression expression) {
        return expression instanceof Invocation call
                        && call.implementation().primitive() == Primitive.DECODE
                        && call.implementation().prepared().get(0) instanceof Dictionary dictionary
                        && Decoder.suits(dictionary)
                ? dictionary
                : null;
    }

    /** All rows of the current batch, perhaps in the arrays of its columns. */
    ColumnVector evaluate(int size) {
        words.evaluate();
        long[] values = words.values;
        vector.nulls = null;
        if (vector instanceof LongVector longs) {
            longs.values = values;
        } else if (highs != null && vector instanceof WideVector wides) {
            highs.evaluate();
            wides.lows = values;
            wides.highs = highs.values;
        } else {
            vector.ensureCapacity(size);
            store(values, size);
        }
        vector.nulls = words.nulls;
        vector.size = size;
        return decoder == null ? vector : decoder.decode((IntVector) vector, size);
    }

    private void store(long[] values, int size) {
        if (vector instanceof IntVector ints) {
            WordLoops.store(values, ints.values, size);
        } else if (vector instanceof DoubleVector doubles) {
            WordLoops.store(values, doubles.values, size);
        } else if (vector instanceof FloatVector floats) {
            WordLoops.store(values, floats.values, size);
        } else {
            WordLoops.store(values, ((BooleanVector) vector).values, size);
        }
    }
}
