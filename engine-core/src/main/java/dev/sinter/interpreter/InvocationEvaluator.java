package dev.sinter.interpreter;

import dev.sinter.SinterException;
import dev.sinter.context.UserCode;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Invocation;
import dev.sinter.types.Layout;
import dev.sinter.vector.EvaluationContext;
import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/** Evaluates the arguments of a scalar method, and calls it. */
public final class InvocationEvaluator implements Evaluator {
    private final Invocation call;
    private final Evaluator[] arguments;
    private final boolean[] unboxed;
    private final Value[] values;
    private final Value[] variadic;
    private final Object[] prepared;
    private final Value result;
    private final EvaluationContext evaluation;

    /** Whether a call may be slow: it runs user code, or its values may be of any size. */
    private final boolean polls;

    private @Nullable Caller caller;

    InvocationEvaluator(Invocation call, Evaluator[] arguments, EvaluationContext evaluation) {
        Implementation implementation = call.implementation();
        this.evaluation = evaluation;
        this.result = new Value(evaluation);
        this.polls = implementation.userCode() != null
                || implementation.isVariadic()
                || hasAnySize(call)
                || (arguments.length > 0 && hasAnySize(call.child(0)));
        this.call = call;
        this.arguments = arguments;
        this.unboxed = new boolean[arguments.length];
        int fixed = 0;
        for (int i = 0; i < arguments.length; i++) {
            Implementation.Passing passing = implementation.passing(call.children(), i);
            unboxed[i] = passing == Implementation.Passing.UNBOXED;
            fixed += passing == Implementation.Passing.VARIADIC ? 0 : 1;
        }
        prepared = implementation.prepared().toArray();
        values = new Value[fixed];
        variadic = new Value[arguments.length - fixed];
    }

    /** For a method that takes all its arguments unboxed, which its user puts into these holders before each {@link #call}. */
    public static InvocationEvaluator over(Invocation call, Value[] holders, EvaluationContext evaluation) {
        InvocationEvaluator evaluator = new InvocationEvaluator(call, new Evaluator[holders.length], evaluation);
        System.arraycopy(holders, 0, evaluator.values, 0, holders.length);
        return evaluator;
    }

    @Override
    public Value evaluate(Value[] row) {
        for (int i = 0; i < arguments.length; i++) {
            Value value = arguments[i].evaluate(row);
            if (value.isNull && unboxed[i]) {
                return result.setNull();
            }
            if (i >= values.length) {
                variadic[i - values.length] = value;
            } else if (values[i] != value) {
                values[i] = value;
            }
        }
        return call();
    }

    /** Calls the method with the arguments as they are. */
    public Value call() {
        if (polls) {
            evaluation.poll();
        }
        if (caller == null) {
            caller = Caller.of(call);
        }
        result.isNull = false;
        try {
            caller.call(values, variadic, result, prepared);
        } catch (Throwable failure) {
            return afterFailure(failure);
        }
        return result;
    }

    private Value afterFailure(Throwable failure) {
        UserCode code = call.implementation().userCode();
        if (code != null) {
            throw code.failure(failure).at(call.origin());
        }
        if (call.implementation().failsToNull() && failure instanceof SinterException known && known.isDataError()) {
            return result.setNull();
        }
        throw SinterException.from(failure).at(call.origin());
    }

    private static boolean hasAnySize(Expression value) {
        return value.type().layout() == Layout.BYTES || value.type().layout() == Layout.NESTED;
    }
}
