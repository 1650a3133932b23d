package dev.sinter.spark.code;

import dev.sinter.expression.Scalar;
import dev.sinter.vector.ObjectVector;
import dev.sinter.vector.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisHelper;

/**
 * Turns a dataset's elements and an aggregate's states into bytes, and back. Nothing asks them to be serializable in one
 * JVM, so those of the application's classes that are not are copied field by field.
 */
public final class ObjectCopies {
    private static final List<Object> EMPTIES =
            List.of(Optional.empty(), OptionalInt.empty(), OptionalLong.empty(), OptionalDouble.empty());

    private ObjectCopies() {}

    /** An object as a binary value. */
    @Scalar(canFail = true)
    public static void pack(Value object, String description, Value out) {
        byte[] bytes = write(ObjectVector.in(object), description);
        out.setBytes(bytes, 0, bytes.length);
    }

    /** {@code description} is what errors call the object. */
    static byte[] write(@Nullable Object object, String description) {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new Writer(buffer)) {
            out.writeObject(object);
        } catch (IOException | RuntimeException | StackOverflowError thrown) {
            throw Parcel.refusal(description, thrown);
        }
        return buffer.toByteArray();
    }

    static @Nullable Object read(byte[] bytes, int offset, int length, String description) {
        try (Reader in = new Reader(bytes, offset, length)) {
            return in.read(description);
        } catch (IOException thrown) {
            throw Parcel.unreadable(description, thrown);
        }
    }

    /** Both ends have the same classes, so a name describes one. Its fields would take more room than most objects. */
    private static final class Writer extends ObjectOutputStream {
        Writer(OutputStream target) throws IOException {
            super(target);
            enableReplaceObject(true);
        }

        @Override
        protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
            writeUTF(descriptor.getName());
        }

        @Override
        protected Object replaceObject(Object object) throws IOException {
            if (object instanceof Serializable) {
                return object;
            }
            Class<?> type = object.getClass();
            if (type.isHidden()) {
                return Objects.requireNonNullElse(PlainLambda.of(object), object);
            }
            List<@Nullable Object> parts = partsOf(object);
            if (parts == null) {
                throw new NotSerializableException(type.getName());
            }
            return new Parts(type, parts);
        }
    }

    private static final class Reader extends ClassResolvingStream {
        Reader(byte[] bytes, int offset, int length) throws IOException {
            super(bytes, offset, length);
        }

        @Override
        protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
            return ObjectStreamClass.lookupAny(load(readUTF()));
        }
    }

    /** Null if the object's class keeps them to itself. */
    private static @Nullable List<@Nullable Object> partsOf(Object object) {
        if (object instanceof Optional<?> optional) {
            return new ArrayList<>(optional.stream().toList());
        } else if (object instanceof OptionalInt optional) {
            return new ArrayList<>(optional.stream().boxed().toList());
        } else if (object instanceof OptionalLong optional) {
            return new ArrayList<>(optional.stream().boxed().toList());
        } else if (object instanceof OptionalDouble optional) {
            return new ArrayList<>(optional.stream().boxed().toList());
        }
        List<Field> fields = FIELDS.get(object.getClass()).orElse(null);
        if (fields == null) {
            return null;
        }
        List<@Nullable Object> parts = new ArrayList<>();
        try {
            for (Field field : fields) {
                parts.add(field.get(object));
            }
        } catch (IllegalAccessException closed) {
            return null;
        }
        return parts;
    }

    /**
     * A class's fields, in an order that every JVM agrees on. The JDK's classes have none to offer, even where Spark
     * has opened them: a copy of a thread or a socket means nothing.
     */
    private static final ClassValue<Optional<List<Field>>> FIELDS = new ClassValue<>() {
        @Override
        protected Optional<List<Field>> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> level = type; level != Object.class && level != Record.class; level = level.getSuperclass()) {
                if (level.getClassLoader() == null || level.getClassLoader() == ClassLoader.getPlatformClassLoader()) {
                    return Optional.empty();
                }
                for (Field field : level.getDeclaredFields()) {
                    if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                        if (!field.trySetAccessible()) {
                            return Optional.empty();
                        }
                        fields.add(field);
                    }
                }
            }
            List<String> components = type.isRecord()
                    ? Stream.of(type.getRecordComponents()).map(RecordComponent::getName).toList()
                    : List.of();
            fields.sort(Comparator.<Field>comparingInt(field -> components.indexOf(field.getName()))
                    .thenComparing(Field::getName));
            return Optional.of(fields);
        }
    };

    /** What is serialized in the place of an object that is not serializable. */
    private record Parts(Class<?> type, List<@Nullable Object> values) implements Serializable {
        private Object readResolve() throws InvalidObjectException {
            try {
                return assemble();
            } catch (ReflectiveOperationException e) {
                throw (InvalidObjectException) new InvalidObjectException(e.toString()).initCause(e);
            }
        }

        private Object assemble() throws ReflectiveOperationException {
            for (Object empty : EMPTIES) {
                if (type.isInstance(empty)) {
                    return values.isEmpty() ? empty : present(Objects.requireNonNull(values.get(0)));
                }
            }
            List<Field> fields = FIELDS.get(type).orElseThrow();
            if (type.isRecord()) {
                Constructor<?> canonical = type.getDeclaredConstructor(
                        fields.stream().map(Field::getType).toArray(Class<?>[]::new));
                canonical.setAccessible(true);
                return canonical.newInstance(values.toArray());
            }
            Object object = ObjenesisHelper.newInstance(type);
            for (int i = 0; i < fields.size(); i++) {
                fields.get(i).set(object, values.get(i));
            }
            return object;
        }

        private Object present(Object content) {
            if (type == OptionalInt.class) {
                return OptionalInt.of((Integer) content);
            } else if (type == OptionalLong.class) {
                return OptionalLong.of((Long) content);
            }
            return type == OptionalDouble.class ? OptionalDouble.of((Double) content) : Optional.of(content);
        }
    }
}
