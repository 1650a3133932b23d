package dev.sinter;

import dev.sinter.extension.Boundary;
import dev.sinter.extension.BoxedAggregate;
import dev.sinter.extension.BoxedFunction;
import dev.sinter.extension.ParameterClasses;
import dev.sinter.extension.PrimitiveFunction;
import dev.sinter.extension.TableFunction;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Wraps the application's code as functions that the engine can call. */
@SuppressWarnings("unchecked") // Calls check the arguments' classes.
final class UserFunctions {

    private UserFunctions() {}

    static UserDefinedFunction aggregate(UserAggregate<?, ?, ?> aggregate, DataType result) {
        UserAggregate<Object, Object, Object> own = (UserAggregate<Object, Object, Object>) aggregate;
        Class<?> input = ParameterClasses.of(aggregate, "add", 2).get(1);
        return new UserDefinedFunction(
                (name, deterministic) -> new BoxedAggregate(boundary(name, aggregate), own, input, result));
    }

    static UserDefinedFunction table(UserTableFunction function, List<DataType> parameters, StructType columns) {
        List<DataType> types = List.copyOf(parameters);
        return new UserDefinedFunction((name, deterministic) -> new TableFunction(
                boundary(name, function), row -> function.call((Row) row), types, columns, deterministic));
    }

    static UserDefinedFunction scalar(UDF0<?> function, DataType result) {
        UDF0<Object> own = (UDF0<Object>) function;
        return boxed(function, 0, values -> own.call(), result);
    }

    static UserDefinedFunction scalar(UDF1<?, ?> function, DataType result) {
        UDF1<Object, Object> own = (UDF1<Object, Object>) function;
        return boxed(function, 1, values -> own.call(values[0]), result);
    }

    static UserDefinedFunction scalar(UDF2<?, ?, ?> function, DataType result) {
        UDF2<Object, Object, Object> own = (UDF2<Object, Object, Object>) function;
        return boxed(function, 2, values -> own.call(values[0], values[1]), result);
    }

    static UserDefinedFunction scalar(UDF3<?, ?, ?, ?> function, DataType result) {
        UDF3<Object, Object, Object, Object> own = (UDF3<Object, Object, Object, Object>) function;
        return boxed(function, 3, values -> own.call(values[0], values[1], values[2]), result);
    }

    static UserDefinedFunction scalar(UDF4<?, ?, ?, ?, ?> function, DataType result) {
        UDF4<Object, Object, Object, Object, Object> own = (UDF4<Object, Object, Object, Object, Object>) function;
        return boxed(function, 4, values -> own.call(values[0], values[1], values[2], values[3]), result);
    }

    static UserDefinedFunction scalar(UDF5<?, ?, ?, ?, ?, ?> function, DataType result) {
        UDF5<Object, Object, Object, Object, Object, Object> own =
                (UDF5<Object, Object, Object, Object, Object, Object>) function;
        return boxed(function, 5, values -> own.call(values[0], values[1], values[2], values[3], values[4]), result);
    }

    static UserDefinedFunction scalar(UDF6<?, ?, ?, ?, ?, ?, ?> function, DataType result) {
        UDF6<Object, Object, Object, Object, Object, Object, Object> own =
                (UDF6<Object, Object, Object, Object, Object, Object, Object>) function;
        return boxed(
                function,
                6,
                values -> own.call(values[0], values[1], values[2], values[3], values[4], values[5]),
                result);
    }

    /** A function of any of the interfaces from {@link UDF7} on, whose type parameters are its arguments and its result. */
    static UserDefinedFunction scalar(Serializable function, Class<?> form, DataType result) {
        int arity = form.getTypeParameters().length - 1;
        return boxed(function, arity, new SpreadCall(function, form, arity), result);
    }

    /** Calls a function with the elements of an array. A method handle cannot be sent to a cluster, so each JVM makes its own. */
    private static final class SpreadCall implements BoxedFunction.Body {
        private static final long serialVersionUID = 1;

        private final Serializable function;
        private final Class<?> form;
        private final int arity;
        private transient volatile @Nullable MethodHandle spreader;

        SpreadCall(Serializable function, Class<?> form, int arity) {
            this.function = function;
            this.form = form;
            this.arity = arity;
        }

        @Override
        public @Nullable Object call(@Nullable Object[] values) throws Throwable {
            MethodHandle handle = spreader;
            if (handle == null) {
                handle = MethodHandles.lookup()
                        .findVirtual(form, "call", MethodType.genericMethodType(arity))
                        .bindTo(function)
                        .asSpreader(Object[].class, arity);
                spreader = handle;
            }
            return (Object) handle.invokeExact(values);
        }
    }

    private static UserDefinedFunction boxed(Object function, int arity, BoxedFunction.Body body, DataType result) {
        Objects.requireNonNull(result, "result");
        List<Class<?>> parameters = ParameterClasses.of(function, "call", arity);
        return new UserDefinedFunction((name, deterministic) ->
                new BoxedFunction(boundary(name, function), body, parameters, result, deterministic));
    }

    static <F> UserDefinedFunction primitive(F function, Class<F> form) {
        return new UserDefinedFunction((name, deterministic) ->
                new PrimitiveFunction(boundary(name, function), function, form, deterministic));
    }

    private static Boundary boundary(String name, Object code) {
        return UserTables.boundary("the function", name, code);
    }
}
