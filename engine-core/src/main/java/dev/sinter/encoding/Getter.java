package dev.sinter.encoding;

import dev.sinter.SinterException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one field of an object. Of the methods for primitives, only the one for the field's own type may be called. */
public abstract class Getter {
    /** The field's value, boxed if it is primitive. */
    public abstract @Nullable Object get(Object owner);

    public boolean getBoolean(Object owner) {
        return (Boolean) Objects.requireNonNull(get(owner));
    }

    /** For a byte or a short too. */
    public int getInt(Object owner) {
        return number(owner).intValue();
    }

    public long getLong(Object owner) {
        return number(owner).longValue();
    }

    public float getFloat(Object owner) {
        return number(owner).floatValue();
    }

    public double getDouble(Object owner) {
        return number(owner).doubleValue();
    }

    private Number number(Object owner) {
        return (Number) Objects.requireNonNull(get(owner));
    }

    /**
     * A getter of a class of its own, in which the handle is a constant, so that the JIT inlines the accessor. Unlike
     * LambdaMetafactory, this needs no lookup from inside the accessor's module.
     */
    public static Getter of(MethodHandle accessor) {
        Class<?> result = accessor.type().returnType();
        Class<?> unboxed = result == byte.class || result == short.class ? int.class : result;
        List<MethodHandle> handles = List.of(
                accessor.asType(MethodType.methodType(Object.class, Object.class)),
                accessor.asType(MethodType.methodType(unboxed, Object.class)));
        try (InputStream template = Getter.class.getResourceAsStream("ConstantGetter.class")) {
            return MethodHandles.lookup()
                    .defineHiddenClassWithClassData(
                            Objects.requireNonNull(template).readAllBytes(), handles, true)
                    .lookupClass()
                    .asSubclass(Getter.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw SinterException.from(e);
        }
    }

    /** Throws an accessor's exception as it is, checked or not. */
    @SuppressWarnings("unchecked")
    static <E extends Throwable> RuntimeException rethrow(Throwable thrown) throws E {
        throw (E) thrown;
    }
}
