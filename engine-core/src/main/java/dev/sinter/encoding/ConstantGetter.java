package dev.sinter.encoding;

import dev.sinter.SinterException;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The template that {@link Getter#of} defines anew for each accessor. It is never loaded under its own name. */
final class ConstantGetter extends Getter {
    private static final MethodHandle BOXED = handle(0);
    private static final MethodHandle UNBOXED = handle(1);

    private static MethodHandle handle(int index) {
        try {
            return MethodHandles.classDataAt(
                    MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, MethodHandle.class, index);
        } catch (IllegalAccessException e) {
            throw SinterException.from(e);
        }
    }

    @Override
    public @Nullable Object get(Object owner) {
        try {
            return (Object) BOXED.invokeExact(owner);
        } catch (Throwable thrown) {
            throw Getter.<RuntimeException>rethrow(thrown);
        }
    }

    @Override
    public boolean getBoolean(Object owner) {
        try {
            return (boolean) UNBOXED.invokeExact(owner);
        } catch (Throwable thrown) {
            throw Getter.<RuntimeException>rethrow(thrown);
        }
    }

    @Override
    public int getInt(Object owner) {
        try {
            return (int) UNBOXED.invokeExact(owner);
        } catch (Throwable thrown) {
            throw Getter.<RuntimeException>rethrow(thrown);
        }
    }

    @Override
    public long getLong(Object owner) {
        try {
            return (long) UNBOXED.invokeExact(owner);
        } catch (Throwable thrown) {
            throw Getter.<RuntimeException>rethrow(thrown);
        }
    }

    @Override
    public float getFloat(Object owner) {
        try {
            return (float) UNBOXED.invokeExact(owner);
        } catch (Throwable thrown) {
            throw Getter.<RuntimeException>rethrow(thrown);
        }
    }

    @Override
    public double getDouble(Object owner) {
        try {
            return (double) UNBOXED.invokeExact(owner);
        } catch (Throwable thrown) {
            throw Getter.<RuntimeException>rethrow(thrown);
        }
    }
}
