package dev.sinter.spark.code;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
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
import org.objenesis.ObjenesisStd;
import org.objenesis.instantiator.ObjectInstantiator;

/** Is serialized in the place of an optional, or of an object of the application's that is not serializable. */
final class ObjectParts implements Serializable {
    private static final long serialVersionUID = 1;

    /**
     * How a class's objects are taken apart and made.
     *
     * @param fields in an order that every JVM agrees on, which for a record is its constructor's
     * @param blanks makes an object without calling a constructor
     */
    private record Shape(List<Field> fields, ObjectInstantiator<?> blanks) {}

    private static final ClassValue<Optional<Shape>> SHAPES = new ClassValue<>() {
        @Override
        protected Optional<Shape> computeValue(Class<?> type) {
            // Objenesis's own cache goes by name, and so would mix up the classes of different loaders.
            return Optional.ofNullable(fieldsOf(type))
                    .map(fields -> new Shape(fields, new ObjenesisStd(false).getInstantiatorOf(type)));
        }
    };

    private static final List<Object> EMPTIES =
            List.of(Optional.empty(), OptionalInt.empty(), OptionalLong.empty(), OptionalDouble.empty());

    private final Class<?> type;
    private transient @Nullable Object[] values;
    private transient @Nullable Object made;

    private ObjectParts(Class<?> type, @Nullable Object[] values) {
        this.type = type;
        this.values = values;
    }

    /** Null if the object's class keeps its fields to itself. */
    static @Nullable ObjectParts of(Object object) {
        Class<?> type = object.getClass();
        if (object instanceof Optional<?> optional) {
            return new ObjectParts(type, optional.stream().toArray());
        } else if (object instanceof OptionalInt optional) {
            return new ObjectParts(type, optional.stream().boxed().toArray());
        } else if (object instanceof OptionalLong optional) {
            return new ObjectParts(type, optional.stream().boxed().toArray());
        } else if (object instanceof OptionalDouble optional) {
            return new ObjectParts(type, optional.stream().boxed().toArray());
        }
        Shape shape = SHAPES.get(type).orElse(null);
        if (shape == null) {
            return null;
        }
        @Nullable Object[] values = new Object[shape.fields().size()];
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = shape.fields().get(i).get(object);
            }
        } catch (IllegalAccessException closed) {
            return null;
        }
        return new ObjectParts(type, values);
    }

    /** The JDK's classes have none to offer, even where Spark has opened them: a copy of a socket means nothing. */
    private static @Nullable List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> level = type; level != Object.class && level != Record.class; level = level.getSuperclass()) {
            if (level.getClassLoader() == null || level.getClassLoader().equals(ClassLoader.getPlatformClassLoader())) {
                return null;
            }
            for (Field field : level.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                    if (!field.trySetAccessible()) {
                        return null;
                    }
                    fields.add(field);
                }
            }
        }
        List<String> components = type.isRecord()
                ? Stream.of(type.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList()
                : List.of();
        fields.sort(Comparator.<Field>comparingInt(field -> components.indexOf(field.getName()))
                .thenComparing(Field::getName));
        return fields;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeObject(values);
    }

    /** An ordinary object exists before its fields are read, since they may lead back to it. */
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        if (!type.isRecord()) {
            made = SHAPES.get(type)
                    .map(shape -> (Object) shape.blanks().newInstance())
                    .orElse(null);
        }
        values = (Object[]) in.readObject();
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof ObjectParts owner) {
                if (owner.made == null) {
                    throw new InvalidObjectException("a " + owner.type.getName() + " contains itself");
                }
                values[i] = owner.made;
            }
        }
    }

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
                return values.length == 0 ? empty : present(Objects.requireNonNull(values[0]));
            }
        }
        List<Field> fields = SHAPES.get(type).orElseThrow().fields();
        if (made == null) {
            Constructor<?> canonical = type.getDeclaredConstructor(
                    fields.stream().map(Field::getType).toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            return canonical.newInstance(values);
        }
        for (int i = 0; i < values.length; i++) {
            fields.get(i).set(made, values[i]);
        }
        return made;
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
