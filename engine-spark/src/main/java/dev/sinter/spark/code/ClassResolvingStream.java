package dev.sinter.spark.code;

import dev.sinter.SinterException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what Sinter itself serialized, with the task's class loader, which has the application's jars. */
class ClassResolvingStream extends ObjectInputStream {
    private static final List<Class<?>> PRIMITIVES = List.of(
            boolean.class,
            byte.class,
            char.class,
            short.class,
            int.class,
            long.class,
            float.class,
            double.class,
            void.class);

    private @Nullable String missing;

    ClassResolvingStream(byte[] bytes, int offset, int length) throws IOException {
        super(new ByteArrayInputStream(bytes, offset, length));
    }

    /** The one object in the stream, which errors call {@code description}. */
    final @Nullable Object read(String description) throws IOException {
        try {
            return readObject();
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError thrown) {
            // Serialization carries on without a class, and may fail later on something that does not name it.
            String absent = missing;
            for (Throwable cause = thrown; absent == null && cause != null; cause = cause.getCause()) {
                if (cause instanceof NoClassDefFoundError || cause instanceof ClassNotFoundException) {
                    absent = String.valueOf(cause.getMessage()).replace('/', '.');
                }
            }
            if (absent == null) {
                throw new IOException(thrown);
            }
            throw new SinterException(
                    "42883",
                    "An executor lacks the class " + absent + ", which " + description
                            + " needs: list the jar that has it in spark.jars, or pass it to spark-submit",
                    thrown);
        }
    }

    @Override
    protected final Class<?> resolveClass(ObjectStreamClass descriptor) throws ClassNotFoundException {
        return load(descriptor.getName());
    }

    final Class<?> load(String name) throws ClassNotFoundException {
        for (Class<?> primitive : PRIMITIVES) {
            if (primitive.getName().equals(name)) {
                return primitive;
            }
        }
        try {
            return find(name);
        } catch (ClassNotFoundException absent) {
            missing = missing == null ? name : missing;
            throw absent;
        }
    }

    static Class<?> find(String name) throws ClassNotFoundException {
        try {
            return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException elsewhere) {
            return Class.forName(name, false, ClassResolvingStream.class.getClassLoader());
        }
    }
}
