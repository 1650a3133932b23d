package dev.sinter;

import dev.sinter.session.Extensions;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import java.util.List;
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

/**
 * Gives the application's functions names in one session, for SQL and {@link Functions#call_udf}. A name can be given
 * again. One that a built-in function has hides that function, except in operators and in views that exist already.
 *
 * <pre>{@code
 * session.udf().register("initial", (UDF1<String, String>) s -> s.substring(0, 1), DataTypes.StringType);
 * session.udf().register("twice", (LongUnaryOperator) x -> 2 * x);
 * session.sql("SELECT initial('Oslo'), twice(21)").show();
 * }</pre>
 */
@SuppressWarnings("overloads") // A cast or the lambda's parameter types choose the form.
public final class UDFRegistration {
    private final Extensions extensions;

    UDFRegistration(Extensions extensions) {
        this.extensions = extensions;
    }

    /** Registers what {@link Functions} made, and returns it under its new name. */
    public UserDefinedFunction register(String name, UserDefinedFunction function) {
        UserDefinedFunction named = function.withName(name);
        extensions.register(name, named.function());
        return named;
    }

    /** See {@link Functions#udaf}. */
    public UserDefinedFunction register(String name, UserAggregate<?, ?, ?> aggregate, DataType result) {
        return register(name, Functions.udaf(aggregate, result));
    }

    /** A function for FROM, whose arguments are cast to {@code parameters}, and whose rows have the given columns. */
    public UserDefinedFunction registerTableFunction(
            String name, List<DataType> parameters, StructType columns, UserTableFunction function) {
        return register(name, UserFunctions.table(function, parameters, columns));
    }

    /** See {@link Functions#udf(UDF0, DataType)}. */
    public UserDefinedFunction register(String name, UDF0<?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    /** See {@link Functions#udf(UDF1, DataType)}. */
    public UserDefinedFunction register(String name, UDF1<?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    /** See {@link Functions#udf(UDF2, DataType)}. */
    public UserDefinedFunction register(String name, UDF2<?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    /** See {@link Functions#udf(UDF3, DataType)}. */
    public UserDefinedFunction register(String name, UDF3<?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    /** See {@link Functions#udf(UDF4, DataType)}. */
    public UserDefinedFunction register(String name, UDF4<?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    /** See {@link Functions#udf(UDF5, DataType)}. */
    public UserDefinedFunction register(String name, UDF5<?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    /** See {@link Functions#udf(UDF6, DataType)}. */
    public UserDefinedFunction register(String name, UDF6<?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(String name, UDF7<?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(String name, UDF8<?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(String name, UDF9<?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(String name, UDF10<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(
            String name, UDF11<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(
            String name, UDF12<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(
            String name, UDF13<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(
            String name, UDF14<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(
            String name, UDF15<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(
            String name, UDF16<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(
            String name, UDF17<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(
            String name, UDF18<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(
            String name, UDF19<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(
            String name,
            UDF20<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function,
            DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(
            String name,
            UDF21<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function,
            DataType result) {
        return register(name, Functions.udf(function, result));
    }

    public UserDefinedFunction register(
            String name,
            UDF22<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function,
            DataType result) {
        return register(name, Functions.udf(function, result));
    }

    /** Unboxed, from int to int. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, IntUnaryOperator function) {
        return register(name, Functions.udf(function));
    }

    /** Unboxed, from bigint to bigint. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, LongUnaryOperator function) {
        return register(name, Functions.udf(function));
    }

    /** Unboxed, from double to double. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, DoubleUnaryOperator function) {
        return register(name, Functions.udf(function));
    }

    /** Unboxed, from int and int to int. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, IntBinaryOperator function) {
        return register(name, Functions.udf(function));
    }

    /** Unboxed, from bigint and bigint to bigint. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, LongBinaryOperator function) {
        return register(name, Functions.udf(function));
    }

    /** Unboxed, from double and double to double. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, DoubleBinaryOperator function) {
        return register(name, Functions.udf(function));
    }

    /** Unboxed, from int to boolean. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, IntPredicate function) {
        return register(name, Functions.udf(function));
    }

    /** Unboxed, from bigint to boolean. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, LongPredicate function) {
        return register(name, Functions.udf(function));
    }

    /** Unboxed, from double to boolean. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, DoublePredicate function) {
        return register(name, Functions.udf(function));
    }

    /** Unboxed, from int to bigint. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, IntToLongFunction function) {
        return register(name, Functions.udf(function));
    }

    /** Unboxed, from int to double. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, IntToDoubleFunction function) {
        return register(name, Functions.udf(function));
    }

    /** Unboxed, from bigint to int. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, LongToIntFunction function) {
        return register(name, Functions.udf(function));
    }

    /** Unboxed, from bigint to double. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, LongToDoubleFunction function) {
        return register(name, Functions.udf(function));
    }

    /** Unboxed, from double to int. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, DoubleToIntFunction function) {
        return register(name, Functions.udf(function));
    }

    /** Unboxed, from double to bigint. NULL in gives NULL out. */
    public UserDefinedFunction register(String name, DoubleToLongFunction function) {
        return register(name, Functions.udf(function));
    }
}
