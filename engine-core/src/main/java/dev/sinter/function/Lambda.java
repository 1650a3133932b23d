package dev.sinter.function;

import dev.sinter.SinterException;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.expression.lambda.WrittenLambda;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A lambda as the hook of a higher-order function gets it. Only the function knows the types of the parameters, so
 * the body is not resolved until the hook asks. It never stays in a plan.
 */
public final class Lambda extends Expression {
    private final List<String> parameters;
    private final Function<List<Attribute>, Expression> resolver;
    private @Nullable WrittenLambda written;

    /** The resolver gives the body over a variable for each parameter. */
    public Lambda(List<String> parameters, Function<List<Attribute>, Expression> resolver) {
        super(List.of());
        this.parameters = parameters;
        this.resolver = resolver;
    }

    /**
     * The body of an argument over variables of these types, of which a lambda must name at least {@code required}. An
     * argument that is not a lambda is a body that uses none.
     */
    public static Binder.Body bodyOf(Expression argument, int required, DataType... types) {
        List<String> names = argument instanceof Lambda lambda ? lambda.parameters : List.of();
        if (argument instanceof Lambda && (names.size() < required || names.size() > types.length)) {
            String wanted = required == types.length ? "" + required : required + " or " + types.length;
            throw new SinterException(
                            "42K0D",
                            "The number of this lambda's parameters must be " + wanted + ", not " + names.size())
                    .named("INVALID_LAMBDA_FUNCTION_CALL.NUM_ARGS_MISMATCH")
                    .at(argument.origin());
        }
        List<Attribute> variables = new ArrayList<>();
        for (int i = 0; i < types.length; i++) {
            variables.add(new Attribute(i < names.size() ? names.get(i) : "_", types[i]));
        }
        if (!(argument instanceof Lambda lambda)) {
            return new Binder.Body(variables, argument);
        }
        List<Attribute> named = variables.subList(0, names.size());
        Expression body = lambda.resolver.apply(named);
        lambda.written = new WrittenLambda(named, body);
        return new Binder.Body(variables, body);
    }

    /** An argument after its function was applied: for a lambda, the variables and the body that it was given. */
    public static Expression asWritten(Expression argument) {
        return argument instanceof Lambda lambda && lambda.written != null ? lambda.written : argument;
    }

    @Override
    public DataType type() {
        return AtomicType.NULL;
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected List<?> properties() {
        return List.of(resolver);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "lambda";
    }
}
