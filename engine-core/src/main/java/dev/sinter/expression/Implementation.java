package dev.sinter.expression;

import dev.sinter.SinterException;
import dev.sinter.context.UserCode;
import dev.sinter.types.Layout;
import dev.sinter.vector.Primitive;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A public static {@link Scalar} method, with the constants prepared for one call site. The calling convention is that
 * the method's parameters are, in order:
 *
 * <ol>
 *   <li>The arguments. Each is unboxed as its {@link Layout} says, and then a NULL makes the result NULL without a call
 *       (and without evaluating later arguments). Or it is one {@link Value}, which may be NULL and of any type; or a
 *       {@code Value[]} takes all that remain. Trailing arguments for which there are no parameters are not evaluated:
 *       they are literals, which have been prepared.
 *   <li>The prepared constants: primitives, or objects of public classes that all workers share.
 *   <li>The result holder, a {@link Value}, if the method returns void or is marked {@code returnsNull}. Its
 *       {@code isNull} is false on entry. A void method puts its result there, which may point into an argument.
 * </ol>
 *
 * Methods must have different names within their class, and must not change their arguments.
 */
public final class Implementation {
    /** How one argument reaches the method. */
    public enum Passing {
        UNBOXED,
        HOLDER,
        /** As an element of the trailing array of holders. */
        VARIADIC
    }

    private record Signature(Method method, List<Class<?>> parameters, Scalar traits, Primitive primitive) {}

    private static final ClassValue<Map<String, Signature>> SIGNATURES = new ClassValue<>() {
        @Override
        protected Map<String, Signature> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    private final Signature signature;
    private final List<Object> prepared;
    private final boolean canFail;
    private final boolean failsToNull;
    private final String source;
    private final String nulls;
    private final @Nullable UserCode userCode;

    private Implementation(Signature signature, List<Object> prepared, boolean canFail, boolean failsToNull) {
        this(
                signature,
                prepared,
                canFail,
                failsToNull,
                signature.traits().source(),
                null,
                signature.traits().nulls());
    }

    private Implementation(
            Signature signature,
            List<Object> prepared,
            boolean canFail,
            boolean failsToNull,
            String source,
            @Nullable UserCode userCode,
            String nulls) {
        this.nulls = nulls;
        this.source = source;
        this.userCode = userCode;
        this.signature = signature;
        this.prepared = prepared;
        this.canFail = canFail;
        this.failsToNull = failsToNull;
    }

    public static Implementation of(Class<?> owner, String methodName, Object... prepared) {
        Map<String, Signature> known = SIGNATURES.get(owner);
        Signature signature = known.get(methodName);
        if (signature == null) {
            signature = find(owner, methodName);
            known.put(methodName, signature);
        }
        return new Implementation(
                signature, List.of(prepared), signature.traits().canFail(), false);
    }

    /**
     * The same method, as one that runs the application's code, which is among its prepared constants. Whatever it
     * throws becomes {@code UserCode.failure}, so conversions that raise errors of their own belong in other nodes.
     *
     * <p>Give the method a {@link Scalar#source()}: the call then stands in a generated class that serves only this
     * class of code, where the JIT inlines it. That source may write {@code $owner} for the method's class, and may use
     * the result holder, which is the last parameter. For a void method it is a statement without its semicolon.
     */
    public Implementation calling(UserCode code) {
        return calling(code, source);
    }

    /** As {@link #calling(UserCode)}, with a source that is written for this call site. */
    public Implementation calling(UserCode code, String callSource) {
        return new Implementation(signature, prepared, true, false, callSource, code, nulls);
    }

    public @Nullable UserCode userCode() {
        return userCode;
    }

    /** The same method, known not to fail at this call site if the arguments' types or constants prove it. */
    public Implementation safeIf(boolean proven) {
        return proven && userCode == null
                ? new Implementation(signature, prepared, false, failsToNull, source, null, nulls)
                : this;
    }

    /** The same method, with NULL for its result when it raises a data error. See {@link Try}. */
    public Implementation orNull() {
        return canFail && userCode == null
                ? new Implementation(signature, prepared, false, true, source, null, nulls)
                : this;
    }

    /** Whether the caller catches the method's data errors, and makes the result NULL. */
    public boolean failsToNull() {
        return failsToNull;
    }

    private static Signature find(Class<?> owner, String name) {
        for (Method method : owner.getDeclaredMethods()) {
            Scalar traits = method.getName().equals(name) ? method.getAnnotation(Scalar.class) : null;
            if (traits != null) {
                return new Signature(method, List.of(method.getParameterTypes()), traits, traits.primitive());
            }
        }
        throw SinterException.internal(owner.getSimpleName() + " has no @Scalar method " + name);
    }

    public Method method() {
        return signature.method();
    }

    public List<Class<?>> parameters() {
        return signature.parameters();
    }

    public List<Object> prepared() {
        return prepared;
    }

    public boolean canFail() {
        return canFail;
    }

    public boolean returnsNull() {
        return signature.traits().returnsNull();
    }

    /** See {@link Scalar#nulls()}. */
    public String nulls() {
        return nulls;
    }

    /** The same method, with the rule for {@link #nulls()} that holds at this call site. */
    public Implementation withNulls(String rule) {
        return new Implementation(signature, prepared, canFail, failsToNull, source, userCode, rule);
    }

    /** As {@link #withNulls}, if a condition holds. */
    public Implementation nullsIf(boolean condition, String rule) {
        return condition ? withNulls(rule) : this;
    }

    public boolean deterministic() {
        return signature.traits().deterministic();
    }

    public boolean picksElement() {
        return signature.traits().picksElement();
    }

    public boolean inlinesLiteral() {
        return signature.traits().inlinesLiteral();
    }

    /** See {@link Scalar#primitive()}. */
    public Primitive primitive() {
        return failsToNull ? Primitive.NONE : signature.primitive();
    }

    /** See {@link Scalar#source()}. */
    public String source() {
        return source;
    }

    /** Whether the result, and not just whether it is NULL, comes back in the holder. */
    public boolean resultInHolder() {
        return method().getReturnType() == void.class;
    }

    public boolean takesHolder() {
        return resultInHolder() || returnsNull();
    }

    /** The number of leading parameters that carry arguments. */
    public int argumentParameters() {
        return parameters().size() - prepared.size() - (takesHolder() ? 1 : 0);
    }

    /** Whether the last parameter for arguments is an array of holders. */
    public boolean isVariadic() {
        return argumentParameters() > 0 && parameters().get(argumentParameters() - 1) == Value[].class;
    }

    /** How many of these arguments the method receives. */
    public int passed(List<Expression> arguments) {
        if (isVariadic()) {
            return arguments.size();
        }
        int count = 0;
        for (int parameter = 0; parameter < argumentParameters(); count++) {
            parameter += width(parameter, arguments.get(count));
        }
        return count;
    }

    /** How the argument at an index, which the method receives, is passed. */
    public Passing passing(List<Expression> arguments, int index) {
        int parameter = 0;
        for (int i = 0; i < index && parameters().get(parameter) != Value[].class; i++) {
            parameter += width(parameter, arguments.get(i));
        }
        Class<?> type = parameters().get(parameter);
        return type == Value[].class ? Passing.VARIADIC : type == Value.class ? Passing.HOLDER : Passing.UNBOXED;
    }

    private int width(int parameter, Expression argument) {
        if (parameters().get(parameter) == Value.class) {
            return 1;
        }
        return switch (argument.type().layout()) {
            case BYTES -> 3;
            case WIDE, NESTED -> 2;
            default -> 1;
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Implementation that
                && method().equals(that.method())
                && prepared.equals(that.prepared)
                && failsToNull == that.failsToNull;
    }

    @Override
    public int hashCode() {
        return method().hashCode() * 31 + prepared.hashCode();
    }
}
