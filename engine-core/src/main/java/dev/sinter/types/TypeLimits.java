package dev.sinter.types;

import dev.sinter.SinterException;

/** How large a type may be. A nested type is checked as it is built, so code can recurse over any type. */
final class TypeLimits {
    static final int MAX_DEPTH = 256;
    static final int MAX_PARTS = 100_000;

    private TypeLimits() {}

    /** Checks a type that is directly inside a new one, and adds the types that it consists of to a count. */
    static int check(DataType inner, int counted) {
        return count(inner, 1, counted);
    }

    private static int count(DataType type, int depth, int counted) {
        if (depth > MAX_DEPTH) {
            throw new SinterException("54001", "A type is nested more than " + MAX_DEPTH + " levels deep");
        }
        int total = counted + 1;
        if (total > MAX_PARTS) {
            throw new SinterException("54011", "A type has more than " + MAX_PARTS + " fields and elements in all");
        }
        if (type instanceof ArrayType array) {
            total = count(array.elementType(), depth + 1, total);
        } else if (type instanceof MapType map) {
            total = count(map.valueType(), depth + 1, count(map.keyType(), depth + 1, total));
        } else if (type instanceof StructType struct) {
            for (Field field : struct.fieldList()) {
                total = count(field.type(), depth + 1, total);
            }
        }
        return total;
    }
}
