package dev.sinter.coercion;

import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The rules for arrays, maps and structs, which apply a rule for single values to each part. */
public final class NestedCoercion {
    private NestedCoercion() {}

    /** Whether the types are nested in the same way, and each part of one converts to that of the other. */
    public static boolean partsConvert(DataType from, DataType to, BiPredicate<DataType, DataType> converts) {
        if (!sameShape(from, to)) {
            return false;
        }
        List<DataType> sources = from.children();
        List<DataType> targets = to.children();
        for (int i = 0; i < sources.size(); i++) {
            if (!converts.test(sources.get(i), targets.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** The type in which two nested types meet. Their fields must have the same names, whatever the case. */
    static @Nullable DataType commonType(
            DataType left, DataType right, BiFunction<DataType, DataType, @Nullable DataType> ofParts) {
        if (!sameShape(left, right)) {
            return null;
        }
        List<DataType> lefts = left.children();
        List<DataType> rights = right.children();
        List<DataType> parts = new ArrayList<>();
        for (int i = 0; i < lefts.size(); i++) {
            DataType part = ofParts.apply(lefts.get(i), rights.get(i));
            if (part == null
                    || (left instanceof StructType a
                            && right instanceof StructType b
                            && !a.field(i).name().equalsIgnoreCase(b.field(i).name()))) {
                return null;
            }
            parts.add(part);
        }
        if (left instanceof MapType
                && !(keepsKeys(lefts.get(0), parts.get(0)) && keepsKeys(rights.get(0), parts.get(0)))) {
            return null;
        }
        return withParts(left, parts);
    }

    /** A type with its fields named as in a model of the same shape, since comparisons match fields by position. */
    public static DataType namedLike(DataType type, DataType model) {
        if (!sameShape(type, model)) {
            return type;
        }
        List<DataType> parts = new ArrayList<>(type.children());
        List<DataType> models = model.children();
        for (int i = 0; i < parts.size(); i++) {
            parts.set(i, namedLike(parts.get(i), models.get(i)));
        }
        return withParts(model, parts);
    }

    /** Whether every key is sure to have a value in the wider type. */
    private static boolean keepsKeys(DataType from, DataType to) {
        if (from == AtomicType.STRING) {
            return to.layout() == Layout.BYTES;
        }
        return !(from instanceof DecimalType narrow && to instanceof DecimalType wide && wide.scale() < narrow.scale());
    }

    private static boolean sameShape(DataType left, DataType right) {
        return left.layout() == Layout.NESTED
                && left.getClass() == right.getClass()
                && left.children().size() == right.children().size();
    }

    private static DataType withParts(DataType shape, List<DataType> parts) {
        if (shape instanceof StructType struct) {
            List<Field> fields = new ArrayList<>();
            for (int i = 0; i < parts.size(); i++) {
                fields.add(new Field(struct.field(i).name(), parts.get(i)));
            }
            return new StructType(fields);
        }
        return shape instanceof MapType ? new MapType(parts.get(0), parts.get(1)) : new ArrayType(parts.get(0));
    }
}
