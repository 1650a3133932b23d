package dev.sinter.extension;

import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.function.Arguments;
import dev.sinter.function.CustomFunction;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scalar function on objects, which also sees NULLs. */
public final class BoxedFunction implements CustomFunction, ScalarFunction, Serializable {
    private static final long serialVersionUID = 1;

    /** The application's code. */
    public interface Body extends Serializable {
        @Nullable
        Object call(@Nullable Object[] arguments) throws Throwable;
    }

    /** One call site, whose arguments have these types. */
    public record Site(BoxedFunction function, List<DataType> types) {}

    private final Boundary boundary;
    private transient @Nullable BoxedFunction twin;
    private final Body body;
    private final Class<?>[] parameters;
    private final DataType result;
    private final boolean deterministic;

    public BoxedFunction(
            Boundary boundary, Body body, List<Class<?>> parameters, DataType result, boolean deterministic) {
        this.boundary = boundary;
        this.body = body;
        this.parameters = parameters.toArray(new Class<?>[0]);
        this.result = result;
        this.deterministic = deterministic;
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void call(Value[] arguments, Site site, Value out) {
        BoxedFunction function = site.function();
        Boundary boundary = function.boundary;
        @Nullable Object[] objects = new Object[arguments.length];
        for (int i = 0; i < objects.length; i++) {
            objects[i] = boundary.toJava(arguments[i], site.types().get(i), function.parameters[i]);
        }
        Object returned;
        try {
            returned = function.body.call(objects);
        } catch (Throwable thrown) {
            throw boundary.code().failure(thrown);
        }
        boundary.hold(returned, function.result, out);
    }

    @Override
    public Kind kind() {
        return Kind.SCALAR;
    }

    @Override
    public String signature() {
        return ArgumentCasts.signature(List.of(parameters), result);
    }

    @Override
    public Expression resolve(Arguments call) {
        if (boundary.javaTime() && !call.dialect().javaTime()) {
            return withoutJavaTime().resolve(call);
        }
        return new Call(this, ArgumentCasts.toClasses(call, boundary, List.of(parameters)), result);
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
    public boolean isCostly() {
        return true;
    }

    /** A function of nothing is nearly always meant to run for each row, whatever it declares. */
    @Override
    public boolean folds() {
        return parameters.length > 0;
    }

    @Override
    public Implementation implement(List<Expression> arguments, DataType type) {
        return Implementation.of(BoxedFunction.class, "call", new Site(this, Expression.typesOf(arguments)));
    }

    /** Kept, since only calls of one instance are equal. */
    private synchronized BoxedFunction withoutJavaTime() {
        if (twin == null) {
            twin = new BoxedFunction(boundary.withoutJavaTime(), body, List.of(parameters), result, deterministic);
        }
        return twin;
    }
}
