package dev.sinter.files.parquet.column;

import dev.sinter.files.parquet.decode.ValueDecoder;
import dev.sinter.files.parquet.metadata.Annotation;
import dev.sinter.files.parquet.metadata.Annotation.Kind;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** The SQL type that a leaf's physical and logical types stand for. */
final class LeafTypes {
    private LeafTypes() {}

    /** The type, or null if SQL has none for these values. */
    static @Nullable DataType of(SchemaNode leaf) {
        Annotation annotation = leaf.annotation();
        PhysicalType physical = leaf.physical();
        boolean isInt = physical == PhysicalType.INT32;
        boolean isLong = physical == PhysicalType.INT64;
        boolean isBytes = physical == PhysicalType.FIXED_LEN_BYTE_ARRAY || physical == PhysicalType.BYTE_ARRAY;
        int size = annotation.size();
        return switch (annotation.kind()) {
            case NONE, NULL, OPAQUE ->
                physical == PhysicalType.INT96 ? AtomicType.TIMESTAMP : ValueDecoder.storedType(leaf);
            case STRING, UUID -> AtomicType.STRING;
            case DECIMAL -> isInt || isLong || isBytes ? decimal(size, annotation.scale()) : null;
            case DATE -> isInt ? AtomicType.DATE : null;
            case TIMESTAMP, TIMESTAMP_NTZ -> {
                DataType type = annotation.kind() == Kind.TIMESTAMP ? AtomicType.TIMESTAMP : AtomicType.TIMESTAMP_NTZ;
                yield isLong && (size == 3 || size == 6 || size == 9) ? type : null;
            }
            case SIGNED -> isInt ? integer(size) : isLong ? AtomicType.LONG : null;
            case UNSIGNED -> isInt ? integer(2 * size) : isLong ? new DecimalType(20, 0) : null;
            case INTERVAL -> AtomicType.INTERVAL;
            case FLOAT16 -> AtomicType.FLOAT;
            case TIME, LIST, MAP, MAP_KEY_VALUE, VARIANT -> null;
        };
    }

    /** Words for a leaf's type in the file, such as {@code INT64 (TIME)}. */
    static String describe(SchemaNode leaf) {
        Annotation annotation = leaf.annotation();
        String digits =
                annotation.kind() == Kind.DECIMAL ? "(" + annotation.size() + "," + annotation.scale() + ")" : "";
        return leaf.physical() + (annotation.kind() == Kind.NONE ? "" : " (" + annotation.kind() + digits + ")");
    }

    private static @Nullable DataType decimal(int precision, int scale) {
        boolean valid = precision >= 1 && precision <= DecimalType.MAX_PRECISION && scale >= 0 && scale <= precision;
        return valid ? new DecimalType(precision, scale) : null;
    }

    private static @Nullable DataType integer(int bits) {
        return switch (bits) {
            case 8 -> AtomicType.BYTE;
            case 16 -> AtomicType.SHORT;
            case 32 -> AtomicType.INT;
            case 64 -> AtomicType.LONG;
            default -> null;
        };
    }
}
