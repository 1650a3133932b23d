package dev.sinter.coercion;

import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types that hold all values of two others exactly, which is stricter than {@link Coercion}. */
public final class Widening {
    private Widening() {}

    /** Whether every value of one type is a value of another. */
    public static boolean fits(DataType narrow, DataType wide) {
        return wide.equals(of(wide, narrow));
    }

    /** The narrowest such type, or null. The fields of structs are matched by name, and the left's come first. */
    public static @Nullable DataType of(DataType left, DataType right) {
        return of(left, right, false);
    }

    /**
     * As {@link #of(DataType, DataType)}.
     *
     * @param checked whether a value that does not fit is an error when it is read. Then a {@code bigint} may become a
     *     {@code double}, as pandas makes it in a file that has a NULL
     */
    public static @Nullable DataType of(DataType left, DataType right, boolean checked) {
        if (left.equals(right) || right == AtomicType.NULL) {
            return left;
        }
        if (left == AtomicType.NULL) {
            return right;
        }
        if (left.isNumeric() && right.isNumeric()) {
            return ofNumbers(left, right, checked);
        }
        if (left instanceof ArrayType a && right instanceof ArrayType b) {
            DataType element = of(a.element(), b.element(), checked);
            return element == null ? null : new ArrayType(element);
        }
        if (left instanceof MapType a && right instanceof MapType b) {
            DataType key = of(a.key(), b.key(), checked);
            DataType value = of(a.value(), b.value(), checked);
            return key == null || value == null ? null : new MapType(key, value);
        }
        if (left instanceof StructType a && right instanceof StructType b) {
            return ofStructs(a, b, checked);
        }
        if (left.kind() == right.kind()) {
            return Coercion.commonType(left, right);
        }
        boolean dateAndTime = (left == AtomicType.DATE && right == AtomicType.TIMESTAMP_NTZ)
                || (right == AtomicType.DATE && left == AtomicType.TIMESTAMP_NTZ);
        return dateAndTime ? AtomicType.TIMESTAMP_NTZ : null;
    }

    /** The position of the field with this name, or else of one that has it in another case, or -1. */
    public static int indexOf(List<Field> fields, String name) {
        int found = -1;
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(name)) {
                return i;
            }
            if (found < 0 && fields.get(i).name().equalsIgnoreCase(name)) {
                found = i;
            }
        }
        return found;
    }

    private static @Nullable DataType ofStructs(StructType left, StructType right, boolean checked) {
        List<Field> fields = new ArrayList<>(left.fieldList());
        for (Field field : right.fieldList()) {
            int index = indexOf(left.fieldList(), field.name());
            if (index < 0) {
                fields.add(new Field(field.name(), field.type()));
                continue;
            }
            DataType type = of(fields.get(index).type(), field.type(), checked);
            if (type == null) {
                return null;
            }
            if (!type.equals(fields.get(index).type())) {
                fields.set(index, new Field(fields.get(index).name(), type));
            }
        }
        return new StructType(fields);
    }

    private static @Nullable DataType ofNumbers(DataType left, DataType right, boolean checked) {
        if (left.isFloating() || right.isFloating()) {
            return isExactAsDouble(left, checked) && isExactAsDouble(right, checked) ? AtomicType.DOUBLE : null;
        }
        DecimalType a = Coercion.asDecimal(left);
        DecimalType b = Coercion.asDecimal(right);
        if (left.isIntegral() && right.isIntegral()) {
            return a.precision() > b.precision() ? left : right;
        }
        int scale = Math.max(a.scale(), b.scale());
        int precision = scale + Math.max(a.precision() - a.scale(), b.precision() - b.scale());
        return precision > DecimalType.MAX_PRECISION ? null : new DecimalType(precision, scale);
    }

    private static boolean isExactAsDouble(DataType type, boolean checked) {
        return type.isFloating() || (type.isIntegral() && (checked || type != AtomicType.LONG));
    }
}
