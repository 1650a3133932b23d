package dev.sinter.interpreter;

import dev.sinter.SinterException;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Invocation;
import dev.sinter.vector.Value;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Calls one scalar method with the values in some holders, and puts the result into another. Each method gets a subclass of a
 * few instructions on first use. Method handles could do the same, but take ten times as long to make, and are slower to call.
 */
abstract class Caller {
    private static final Map<String, Caller> KNOWN = new ConcurrentHashMap<>();

    /** {@code values} has the arguments that are not variadic, and {@code prepared} the method's constants. */
    abstract void call(Value[] values, Value[] variadic, Value result, Object[] prepared);

    static Caller of(Invocation call) {
        Implementation method = call.implementation();
        StringBuilder key =
                new StringBuilder(method.method().getDeclaringClass().getName());
        key.append('.').append(method.method().getName());
        for (int i = 0;
                i < method.passed(call.children())
                        && method.passing(call.children(), i) != Implementation.Passing.VARIADIC;
                i++) {
            key.append(' ').append(call.child(i).type().layout().name());
        }
        Caller caller = KNOWN.get(key.toString());
        if (caller == null) {
            caller = define(new CallerClass(call).toByteArray(), method);
            KNOWN.put(key.toString(), caller);
        }
        return caller;
    }

    private static Caller define(byte[] classFile, Implementation method) {
        Caller.class.getModule().addReads(method.method().getDeclaringClass().getModule());
        try {
            Class<?> type =
                    MethodHandles.lookup().defineHiddenClass(classFile, true).lookupClass();
            return (Caller) type.getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw SinterException.from(e);
        }
    }
}
