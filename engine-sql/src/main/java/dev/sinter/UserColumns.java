package dev.sinter;

import dev.sinter.extension.Aggregator;
import dev.sinter.extension.Boundary;
import dev.sinter.extension.BoxedFunction;
import dev.sinter.extension.ParameterClasses;
import dev.sinter.extension.PrimitiveFunction;
import dev.sinter.extension.TableFunction;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;

/** The part of {@link Functions} that makes functions of the application's code. */
@SuppressWarnings({"overloads", "unchecked"
}) // A cast or the lambda's parameter types choose the form; calls check the arguments' classes.
public abstract class UserColumns {
    UserColumns() {}

    /** Calls a function that is registered in the session. */
    public static Column call_udf(String name, Column... arguments) {
        return Calls.asInSql(name, arguments);
    }

    /** The same as {@link #call_udf}. */
    public static Column callUDF(String name, Column... arguments) {
        return call_udf(name, arguments);
    }

    /** An aggregate of one argument, whose NULLs it leaves out, or of several, which it gets as a {@link Row}. */
    public static UserDefinedFunction udaf(UserAggregate<?, ?, ?> aggregate, DataType result) {
        UserAggregate<Object, Object, Object> own = (UserAggregate<Object, Object, Object>) aggregate;
        Class<?> input = ParameterClasses.of(aggregate, "add", 2).get(1);
        return new UserDefinedFunction(
                (name, deterministic) -> new Aggregator(boundary(name, aggregate), own, input, result));
    }

    static UserDefinedFunction table(UserTableFunction function, List<DataType> parameters, StructType columns) {
        List<DataType> types = List.copyOf(parameters);
        return new UserDefinedFunction((name, deterministic) -> new TableFunction(
                boundary(name, function), row -> function.call((Row) row), types, columns, deterministic));
    }

    /** A function of no arguments. A result that its type cannot hold exactly is an error. */
    public static UserDefinedFunction udf(UDF0<?> function, DataType result) {
        UDF0<Object> own = (UDF0<Object>) function;
        return boxed(function, 0, values -> own.call(), result);
    }

    /** A function of one argument. A result that its type cannot hold exactly is an error. */
    public static UserDefinedFunction udf(UDF1<?, ?> function, DataType result) {
        UDF1<Object, Object> own = (UDF1<Object, Object>) function;
        return boxed(function, 1, values -> own.call(values[0]), result);
    }

    /** A function of two arguments. A result that its type cannot hold exactly is an error. */
    public static UserDefinedFunction udf(UDF2<?, ?, ?> function, DataType result) {
        UDF2<Object, Object, Object> own = (UDF2<Object, Object, Object>) function;
        return boxed(function, 2, values -> own.call(values[0], values[1]), result);
    }

    /** A function of three arguments. A result that its type cannot hold exactly is an error. */
    public static UserDefinedFunction udf(UDF3<?, ?, ?, ?> function, DataType result) {
        UDF3<Object, Object, Object, Object> own = (UDF3<Object, Object, Object, Object>) function;
        return boxed(function, 3, values -> own.call(values[0], values[1], values[2]), result);
    }

    /** A function of four arguments. A result that its type cannot hold exactly is an error. */
    public static UserDefinedFunction udf(UDF4<?, ?, ?, ?, ?> function, DataType result) {
        UDF4<Object, Object, Object, Object, Object> own = (UDF4<Object, Object, Object, Object, Object>) function;
        return boxed(function, 4, values -> own.call(values[0], values[1], values[2], values[3]), result);
    }

    /** A function of five arguments. A result that its type cannot hold exactly is an error. */
    public static UserDefinedFunction udf(UDF5<?, ?, ?, ?, ?, ?> function, DataType result) {
        UDF5<Object, Object, Object, Object, Object, Object> own =
                (UDF5<Object, Object, Object, Object, Object, Object>) function;
        return boxed(function, 5, values -> own.call(values[0], values[1], values[2], values[3], values[4]), result);
    }

    /** A function of six arguments. A result that its type cannot hold exactly is an error. */
    public static UserDefinedFunction udf(UDF6<?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        UDF6<Object, Object, Object, Object, Object, Object, Object> own =
                (UDF6<Object, Object, Object, Object, Object, Object, Object>) function;
        return boxed(
                function,
                6,
                values -> own.call(values[0], values[1], values[2], values[3], values[4], values[5]),
                result);
    }

    /** Unboxed, from int to int. NULL in gives NULL out. */
    public static UserDefinedFunction udf(IntUnaryOperator function) {
        return primitive(function, IntUnaryOperator.class);
    }

    /** Unboxed, from bigint to bigint. NULL in gives NULL out. */
    public static UserDefinedFunction udf(LongUnaryOperator function) {
        return primitive(function, LongUnaryOperator.class);
    }

    /** Unboxed, from double to double. NULL in gives NULL out. */
    public static UserDefinedFunction udf(DoubleUnaryOperator function) {
        return primitive(function, DoubleUnaryOperator.class);
    }

    /** Unboxed, from int and int to int. NULL in gives NULL out. */
    public static UserDefinedFunction udf(IntBinaryOperator function) {
        return primitive(function, IntBinaryOperator.class);
    }

    /** Unboxed, from bigint and bigint to bigint. NULL in gives NULL out. */
    public static UserDefinedFunction udf(LongBinaryOperator function) {
        return primitive(function, LongBinaryOperator.class);
    }

    /** Unboxed, from double and double to double. NULL in gives NULL out. */
    public static UserDefinedFunction udf(DoubleBinaryOperator function) {
        return primitive(function, DoubleBinaryOperator.class);
    }

    /** Unboxed, from int to boolean. NULL in gives NULL out. */
    public static UserDefinedFunction udf(IntPredicate function) {
        return primitive(function, IntPredicate.class);
    }

    /** Unboxed, from bigint to boolean. NULL in gives NULL out. */
    public static UserDefinedFunction udf(LongPredicate function) {
        return primitive(function, LongPredicate.class);
    }

    /** Unboxed, from double to boolean. NULL in gives NULL out. */
    public static UserDefinedFunction udf(DoublePredicate function) {
        return primitive(function, DoublePredicate.class);
    }

    /** Unboxed, from int to bigint. NULL in gives NULL out. */
    public static UserDefinedFunction udf(IntToLongFunction function) {
        return primitive(function, IntToLongFunction.class);
    }

    /** Unboxed, from int to double. NULL in gives NULL out. */
    public static UserDefinedFunction udf(IntToDoubleFunction function) {
        return primitive(function, IntToDoubleFunction.class);
    }

    /** Unboxed, from bigint to int. NULL in gives NULL out. */
    public static UserDefinedFunction udf(LongToIntFunction function) {
        return primitive(function, LongToIntFunction.class);
    }

    /** Unboxed, from bigint to double. NULL in gives NULL out. */
    public static UserDefinedFunction udf(LongToDoubleFunction function) {
        return primitive(function, LongToDoubleFunction.class);
    }

    /** Unboxed, from double to int. NULL in gives NULL out. */
    public static UserDefinedFunction udf(DoubleToIntFunction function) {
        return primitive(function, DoubleToIntFunction.class);
    }

    /** Unboxed, from double to bigint. NULL in gives NULL out. */
    public static UserDefinedFunction udf(DoubleToLongFunction function) {
        return primitive(function, DoubleToLongFunction.class);
    }

    private static UserDefinedFunction boxed(Object function, int arity, BoxedFunction.Body body, DataType result) {
        Objects.requireNonNull(result, "result");
        List<Class<?>> parameters = ParameterClasses.of(function, "call", arity);
        return new UserDefinedFunction((name, deterministic) ->
                new BoxedFunction(boundary(name, function), body, parameters, result, deterministic));
    }

    private static <F> UserDefinedFunction primitive(F function, Class<F> form) {
        return new UserDefinedFunction((name, deterministic) ->
                new PrimitiveFunction(boundary(name, function), function, form, deterministic));
    }

    private static Boundary boundary(String name, Object code) {
        return UserTables.boundary("the function", name, code);
    }
}
