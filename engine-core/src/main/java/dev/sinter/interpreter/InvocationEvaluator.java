package dev.sinter.interpreter;

import dev.sinter.SinterException;
import dev.sinter.context.UserCode;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Invocation;
import dev.sinter.types.Layout;
import dev.sinter.vector.EvaluationContext;
import dev.sinter.vector.Value;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Calls a scalar method. Its first calls go through reflection, which costs nothing to set up and so suits constant
 * folding; the rest through a method handle that reads the arguments from their holders without boxing.
 */
final class InvocationEvaluator implements Evaluator {
    private static final int REFLECTIVE_CALLS = 100;

    /** Evaluators share their handles, since the JVM spins a class for each handle that is called often. */
    private static final Map<Shape, MethodHandle> HANDLES = new ConcurrentHashMap<>();

    private final Invocation call;
    private final Implementation implementation;
    private final Evaluator[] arguments;
    private final boolean[] unboxed;
    private final Value[] values;
    private final Value[] variadic;
    private final Object[] prepared;
    private final Value result;
    private final EvaluationContext evaluation;

    /** Whether a call may be slow: it runs user code, or its values may be of any size. */
    private final boolean polls;
    /** Where each parameter that carries an argument comes from. */
    private final List<Parameter> parameters = new ArrayList<>();

    private @Nullable MethodHandle handle;
    private int calls;

    InvocationEvaluator(Invocation call, Evaluator[] arguments, EvaluationContext evaluation) {
        this.evaluation = evaluation;
        this.result = new Value(evaluation);
        this.polls = call.implementation().userCode() != null
                || call.implementation().isVariadic()
                || hasAnySize(call)
                || (arguments.length > 0 && hasAnySize(call.child(0)));
        this.call = call;
        this.implementation = call.implementation();
        this.arguments = arguments;
        this.unboxed = new boolean[arguments.length];
        int fixed = 0;
        for (int i = 0; i < arguments.length; i++) {
            Implementation.Passing passing = implementation.passing(call.children(), i);
            unboxed[i] = passing == Implementation.Passing.UNBOXED;
            if (passing != Implementation.Passing.VARIADIC) {
                fixed++;
                for (Part part : unboxed[i] ? Part.of(call.child(i).type().layout()) : List.of(Part.HOLDER)) {
                    parameters.add(new Parameter(i, part));
                }
            }
        }
        prepared = implementation.prepared().toArray();
        values = new Value[fixed];
        variadic = new Value[arguments.length - fixed];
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
        if (polls) {
            evaluation.poll();
        }
        result.isNull = false;
        try {
            if (handle != null) {
                handle.invokeExact(values, variadic, result, prepared);
            } else {
                reflect();
            }
        } catch (Throwable failure) {
            Throwable cause =
                    handle == null && failure instanceof InvocationTargetException ? failure.getCause() : null;
            Throwable thrown = cause == null ? failure : cause;
            UserCode code = implementation.userCode();
            if (code != null) {
                throw code.failure(thrown).at(call.origin());
            }
            if (implementation.failsToNull() && thrown instanceof SinterException known && known.isDataError()) {
                return result.setNull();
            }
            throw SinterException.from(thrown).at(call.origin());
        }
        return result;
    }

    private static boolean hasAnySize(Expression value) {
        return value.type().layout() == Layout.BYTES || value.type().layout() == Layout.NESTED;
    }

    private void reflect() throws ReflectiveOperationException {
        List<Object> boxed = new ArrayList<>();
        for (Parameter parameter : parameters) {
            boxed.add(parameter.part().box(values[parameter.argument()]));
        }
        if (implementation.isVariadic()) {
            boxed.add(variadic);
        }
        boxed.addAll(implementation.prepared());
        if (implementation.takesHolder()) {
            boxed.add(result);
        }
        Object returned = implementation.method().invoke(null, boxed.toArray());
        if (returned instanceof Boolean truth) {
            result.low = truth ? 1 : 0;
        } else if (returned instanceof Double || returned instanceof Float) {
            result.real = ((Number) returned).doubleValue();
        } else if (returned instanceof Number number) {
            result.low = number.longValue();
        }
        if (++calls == 2 || calls == REFLECTIVE_CALLS) {
            Shape shape =
                    new Shape(implementation.method(), parameters, call.type().layout());
            if (calls == REFLECTIVE_CALLS) {
                HANDLES.putIfAbsent(shape, adapt());
            }
            handle = HANDLES.get(shape);
        }
    }

    /** The method as {@code (Value[] values, Value[] variadic, Value result, Object[] prepared) -> void}. */
    private MethodHandle adapt() throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle target = lookup.unreflect(implementation.method());
        List<Integer> sources = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            Parameter parameter = parameters.get(i);
            MethodHandle read = MethodHandles.insertArguments(
                    MethodHandles.arrayElementGetter(Value[].class), 1, parameter.argument());
            if (parameter.part() != Part.HOLDER) {
                read = MethodHandles.filterReturnValue(
                        read, lookup.unreflectGetter(parameter.part().field()));
            }
            MethodType narrowed = read.type().changeReturnType(target.type().parameterType(i));
            target = MethodHandles.filterArguments(target, i, MethodHandles.explicitCastArguments(read, narrowed));
            sources.add(0);
        }
        if (implementation.isVariadic()) {
            sources.add(1);
        }
        for (int i = 0; i < prepared.length; i++) {
            int position = implementation.argumentParameters() + i;
            MethodHandle read = MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, i);
            MethodType cast = read.type().changeReturnType(target.type().parameterType(position));
            target = MethodHandles.filterArguments(target, position, read.asType(cast));
            sources.add(3);
        }
        if (implementation.takesHolder()) {
            sources.add(2);
        }
        if (!implementation.resultInHolder()) {
            MethodHandle store =
                    lookup.unreflectSetter(Part.of(call.type().layout()).get(0).field());
            MethodType widened =
                    store.type().changeParameterType(1, target.type().returnType());
            target = MethodHandles.collectArguments(MethodHandles.explicitCastArguments(store, widened), 1, target);
            sources.add(0, 2);
        }
        return MethodHandles.permuteArguments(
                target,
                MethodType.methodType(void.class, Value[].class, Value[].class, Value.class, Object[].class),
                sources.stream().mapToInt(Integer::intValue).toArray());
    }

    private record Shape(Method method, List<Parameter> parameters, Layout result) {}

    private record Parameter(int argument, Part part) {}

    /** The piece of a holder that one Java parameter carries. */
    private enum Part {
        BOOLEAN("low"),
        INT("low"),
        LOW("low"),
        HIGH("high"),
        FLOAT("real"),
        DOUBLE("real"),
        BYTES("bytes"),
        OFFSET("offset"),
        LENGTH("length"),
        VECTOR("vector"),
        POSITION("position"),
        HOLDER("");

        private final String field;

        Part(String field) {
            this.field = field;
        }

        static List<Part> of(Layout layout) {
            return switch (layout) {
                case BOOLEAN -> List.of(BOOLEAN);
                case INT -> List.of(INT);
                case LONG -> List.of(LOW);
                case FLOAT -> List.of(FLOAT);
                case DOUBLE -> List.of(DOUBLE);
                case WIDE -> List.of(HIGH, LOW);
                case BYTES -> List.of(BYTES, OFFSET, LENGTH);
                case NESTED -> List.of(VECTOR, POSITION);
            };
        }

        java.lang.reflect.Field field() throws NoSuchFieldException {
            return Value.class.getField(field);
        }

        Object box(Value value) {
            return switch (this) {
                case BOOLEAN -> value.low != 0;
                case INT -> (int) value.low;
                case LOW -> value.low;
                case HIGH -> value.high;
                case FLOAT -> (float) value.real;
                case DOUBLE -> value.real;
                case BYTES -> value.bytes;
                case OFFSET -> value.offset;
                case LENGTH -> value.length;
                case VECTOR -> value.vector;
                case POSITION -> value.position;
                case HOLDER -> value;
            };
        }
    }
}
