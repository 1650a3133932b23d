package dev.sinter.spark.code;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.function.text.LimitedText;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.spark.convert.ToSpark;
import dev.sinter.types.AtomicType;
import dev.sinter.types.TextLimit;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The check that a text fits the {@code char(n)} or {@code varchar(n)} column that it goes into, which SQL cannot ask for. */
record RemoteLengthCheck(int length, boolean padded, String column) implements RemoteFunction {
    /** Null unless the expression is that check. */
    static @Nullable RemoteLengthCheck of(Expression expression) {
        if (!(expression instanceof Call call && call.function() instanceof ScalarFunction.Fixed fixed)) {
            return null;
        }
        Implementation check = fixed.implementation();
        return check.method().getDeclaringClass() == LimitedText.class
                        && check.prepared().get(0) instanceof TextLimit limit
                ? new RemoteLengthCheck(limit.length(), limit.padded(), (String)
                        check.prepared().get(1))
                : null;
    }

    @Override
    public Function<Value[], @Nullable Object> bind() {
        List<Attribute> input = RemoteFunction.attributesOf(List.of(AtomicType.STRING));
        Evaluator stored =
                new Interpreter(input).bind(LimitedText.stored(input.get(0), new TextLimit(length, padded), column));
        return row -> ToSpark.value(stored.evaluate(row), AtomicType.STRING);
    }
}
