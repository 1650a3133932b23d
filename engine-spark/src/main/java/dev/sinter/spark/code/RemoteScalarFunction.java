package dev.sinter.spark.code;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.spark.convert.ToSpark;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A scalar function, or a table function as one that gives an array of rows. */
record RemoteScalarFunction(SerializedClosure<Serializable> function, List<DataType> arguments, DataType result)
        implements RemoteFunction {
    @Override
    public Function<Value[], @Nullable Object> bind() {
        List<Attribute> input = RemoteFunction.attributesOf(arguments);
        Evaluator call = new Interpreter(input).bind(new Call((ScalarFunction) function.open(), input, result));
        return row -> ToSpark.value(call.evaluate(row), result);
    }
}
