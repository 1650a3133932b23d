package dev.sinter.encoding;

import dev.sinter.SinterException;
import dev.sinter.context.UserCode;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.lang.invoke.MethodHandle;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Objects that have named fields: records, beans and rows. */
public final class StructCodec extends NestedCodec {
    /**
     * One field.
     *
     * @param name its name
     * @param codec the codec of what it holds
     * @param getter reads it
     * @param settable whether making an object takes its value. One that does not needs no column
     */
    public record Property(String name, Codec codec, Getter getter, boolean settable) {}

    /** Makes the objects. */
    public interface Maker {
        /** An object from the values of all its properties, in order. */
        Object make(@Nullable Object[] values) throws Throwable;

        /** The error to raise if the class offers no way to make its objects, and otherwise null. */
        default @Nullable SinterException obstacle() {
            return null;
        }

        /** A handle that takes the properties' values as objects and does what {@link #make} does, if there is one. */
        default @Nullable MethodHandle canonicalConstructor() {
            return null;
        }

        /** Whether as many columns as there are properties fill them in order, if their names do not say otherwise. */
        default boolean matchesByPosition() {
            return false;
        }

        /** Whether {@link #adopt} does anything. */
        default boolean adopts() {
            return false;
        }

        /** The object as it would be after a trip through columns, as far as a lambda could tell. */
        default Object adopt(Object object) {
            return object;
        }
    }

    private final List<Property> properties;
    private final Maker maker;
    private final boolean constructible;

    public StructCodec(Class<?> javaClass, List<Property> properties, Maker maker, String place) {
        super(typeOf(properties), javaClass, place);
        this.properties = List.copyOf(properties);
        this.maker = maker;
        this.constructible = maker.obstacle() == null;
    }

    private static StructType typeOf(List<Property> properties) {
        List<Field> fields = new ArrayList<>();
        for (Property property : properties) {
            fields.add(new Field(property.name(), property.codec().type()));
        }
        return new StructType(fields);
    }

    List<Property> properties() {
        return properties;
    }

    Maker maker() {
        return maker;
    }

    @Override
    void appendParts(Object object, ColumnVector[] children, Value scratch) {
        if (!javaClass().isInstance(object)) {
            throw wrongClass(object);
        }
        Object adopted = maker.adopt(object);
        for (int i = 0; i < children.length; i++) {
            Property property = properties.get(i);
            property.codec().append(property.getter().get(adopted), children[i], scratch);
        }
    }

    @Override
    @Nullable
    Reader presentReader(DataType source, ZoneId zone) {
        if (!(source instanceof StructType struct)) {
            return null;
        }
        int[] positions = positionsIn(struct.fieldList());
        Reader[] readers = readers(struct.fieldList(), positions, zone);
        return value -> {
            ColumnVector[] fields = ((StructVector) value.vector).fields;
            Value part = new Value();
            @Nullable Object[] values = new Object[readers.length];
            for (int i = 0; i < values.length; i++) {
                if (positions[i] >= 0) {
                    values[i] = readers[i].read(fields[positions[i]].read(value.position, part));
                }
            }
            return make(values);
        };
    }

    Object make(@Nullable Object[] values) {
        if (!constructible) {
            throw new UserCode.Misfit(Objects.requireNonNull(maker.obstacle()));
        }
        try {
            return maker.make(values);
        } catch (Throwable thrown) {
            throw new UserCode.Misfit(
                    new UserCode("making a " + javaClass().getSimpleName(), javaClass()).failure(thrown));
        }
    }

    /** For each property the position of the column of its name, or -1 if there is none and it needs none. */
    int[] positionsIn(List<Field> columns) {
        boolean inOrder = columns.size() == properties.size();
        for (int i = 0; inOrder && i < columns.size(); i++) {
            inOrder = columns.get(i).name().equals(properties.get(i).name());
        }
        if (!inOrder && maker.matchesByPosition() && columns.size() == properties.size()) {
            List<String> names = columns.stream().map(Field::name).toList();
            inOrder = !properties.stream().map(Property::name).allMatch(names::contains);
        }
        int[] positions = new int[properties.size()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = inOrder ? i : positionOf(properties.get(i), columns);
        }
        return positions;
    }

    private int positionOf(Property property, List<Field> columns) {
        int found = -1;
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equalsIgnoreCase(property.name())) {
                if (found >= 0) {
                    throw new SinterException(
                            "42702", "Several columns could fill `" + place() + "." + property.name() + "`");
                }
                found = i;
            }
        }
        // Kotlin calls the property behind isActive() isActive, where a bean's is active.
        for (int i = 0; found < 0 && property.codec().type() == AtomicType.BOOLEAN && i < columns.size(); i++) {
            found = property.settable() && columns.get(i).name().equalsIgnoreCase("is" + property.name()) ? i : -1;
        }
        if (found < 0 && property.settable()) {
            throw new SinterException(
                    "42703",
                    "There is no column `" + property.name() + "` for `" + place() + "." + property.name()
                            + "`. The columns are "
                            + columns.stream().map(Field::name).toList());
        }
        return found;
    }

    Reader[] readers(List<Field> columns, int[] positions, ZoneId zone) {
        Reader[] readers = new Reader[positions.length];
        for (int i = 0; i < readers.length; i++) {
            Property property = properties.get(i);
            readers[i] = positions[i] >= 0 && property.settable()
                    ? property.codec().reader(columns.get(positions[i]).type(), zone)
                    : value -> null;
        }
        return readers;
    }
}
