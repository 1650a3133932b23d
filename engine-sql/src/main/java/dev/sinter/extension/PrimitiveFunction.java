package dev.sinter.extension;

import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.function.Arguments;
import dev.sinter.function.CustomFunction;
import dev.sinter.types.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/** A scalar function on primitives. Generated code calls it directly, so the JIT inlines it into the loop. */
public final class PrimitiveFunction implements CustomFunction, ScalarFunction, Serializable {
    private static final long serialVersionUID = 1;

    /** What is serialized in a function's place, since its implementation holds a method. */
    private record Parts(Boundary boundary, Object function, Class<?> form, boolean deterministic)
            implements Serializable {
        private Object readResolve() {
            return new PrimitiveFunction(boundary, function, form, deterministic);
        }
    }

    private final Boundary boundary;
    private final Class<?> form;
    private final transient Implementation implementation;
    private final transient List<Class<?>> parameters;
    private final DataType result;
    private final boolean deterministic;

    /** {@code form} is the function's interface, for which {@link PrimitiveCalls} has a method. */
    public PrimitiveFunction(Boundary boundary, Object function, Class<?> form, boolean deterministic) {
        this.boundary = boundary;
        this.form = form;
        this.deterministic = deterministic;
        implementation = Implementation.of(PrimitiveCalls.class, "call" + form.getSimpleName(), function)
                .calling(boundary.code());
        parameters = implementation.parameters().subList(0, implementation.argumentParameters());
        result = Objects.requireNonNull(
                ArgumentCasts.typeOf(implementation.method().getReturnType()));
    }

    private Object writeReplace() {
        return new Parts(boundary, implementation.prepared().get(0), form, deterministic);
    }

    @Override
    public Kind kind() {
        return Kind.SCALAR;
    }

    @Override
    public String signature() {
        return ArgumentCasts.signature(parameters, result);
    }

    @Override
    public Expression resolve(Arguments call) {
        return new Call(this, ArgumentCasts.toClasses(call, boundary, parameters), result);
    }

    @Override
    public String name() {
        return boundary.name();
    }

    @Override
    public boolean deterministic() {
        return deterministic;
    }

    @Override
    public Implementation implement(List<Expression> arguments, DataType type) {
        return implementation;
    }
}
