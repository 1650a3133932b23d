package dev.sinter.encoding;

import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.lang.reflect.Array;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Java arrays, lists and sets. */
public final class ArrayCodec extends NestedCodec {
    private final Codec element;

    /** The class is an array's, or one for which {@link #supports} holds. */
    public ArrayCodec(Class<?> javaClass, Codec element, String place) {
        super(new ArrayType(element.type()), javaClass, place);
        this.element = element;
    }

    /** Whether a class is a collection that can be made when values are read. */
    public static boolean supports(Class<?> javaClass) {
        return Iterable.class.isAssignableFrom(javaClass) && newCollection(javaClass) != null;
    }

    @SuppressWarnings("JdkObsolete") // A field may be declared as a LinkedList.
    private static @Nullable Collection<@Nullable Object> newCollection(Class<?> javaClass) {
        if (javaClass.isAssignableFrom(ArrayList.class)) {
            return new ArrayList<>();
        } else if (javaClass.isAssignableFrom(LinkedHashSet.class)) {
            return new LinkedHashSet<>();
        } else if (javaClass.isAssignableFrom(TreeSet.class)) {
            return new TreeSet<>();
        }
        return javaClass.isAssignableFrom(LinkedList.class) ? new LinkedList<>() : null;
    }

    @Override
    void appendParts(Object object, ColumnVector[] children, Value scratch) {
        if (object instanceof Iterable<?> elements) {
            for (Object each : elements) {
                element.append(each, children[0], scratch);
            }
        } else if (object.getClass().isArray()) {
            int length = Array.getLength(object);
            for (int i = 0; i < length; i++) {
                element.append(Array.get(object, i), children[0], scratch);
            }
        } else {
            throw wrongClass(object);
        }
    }

    @Override
    @Nullable
    Reader presentReader(DataType source, ZoneId zone) {
        if (!(source instanceof ArrayType array)) {
            return null;
        }
        Reader elements = element.reader(array.element(), zone);
        return value -> read((NestedVector) value.vector, value.position, elements);
    }

    private Object read(NestedVector vector, int row, Reader elements) {
        Value part = new Value();
        int start = vector.start(row);
        int length = vector.length(row);
        if (javaClass().isArray()) {
            Object array = Array.newInstance(javaClass().componentType(), length);
            for (int i = 0; i < length; i++) {
                Array.set(array, i, elements.read(vector.children[0].read(start + i, part)));
            }
            return array;
        }
        Collection<@Nullable Object> collection = Objects.requireNonNull(newCollection(javaClass()));
        for (int i = 0; i < length; i++) {
            collection.add(elements.read(vector.children[0].read(start + i, part)));
        }
        return collection;
    }
}
