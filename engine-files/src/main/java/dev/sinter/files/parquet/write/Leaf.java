package dev.sinter.files.parquet.write;

import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.math.BigInteger;
import java.util.List;

/** A column of primitive values in the file, with its greatest definition and repetition levels. */
record Leaf(List<String> path, DataType type, int definition, int repetition) {
    /** How the type is stored. Decimals take the narrowest form, and intervals are plain integers, as in Spark. */
    PhysicalType physicalType() {
        return switch (type.layout()) {
            case BOOLEAN -> PhysicalType.BOOLEAN;
            case INT -> PhysicalType.INT32;
            case LONG -> isSmallDecimal() ? PhysicalType.INT32 : PhysicalType.INT64;
            case FLOAT -> PhysicalType.FLOAT;
            case DOUBLE -> PhysicalType.DOUBLE;
            case WIDE -> PhysicalType.FIXED_LEN_BYTE_ARRAY;
            case BYTES -> PhysicalType.BYTE_ARRAY;
            case NESTED -> throw new IllegalStateException(type + " is no leaf");
        };
    }

    /** The fewest bytes that hold every value of this decimal, with its sign. */
    int fixedLength() {
        return BigInteger.TEN.pow(((DecimalType) type).precision()).bitLength() / Byte.SIZE + 1;
    }

    ValueEncoder newEncoder() {
        return switch (physicalType()) {
            case BOOLEAN -> new BooleanEncoder();
            case INT32, FLOAT -> new NumberEncoder(Integer.BYTES, type.isFloating());
            case BYTE_ARRAY -> new BytesEncoder(type == AtomicType.STRING);
            case FIXED_LEN_BYTE_ARRAY -> new WideDecimalEncoder(fixedLength());
            default -> new NumberEncoder(Long.BYTES, type.isFloating());
        };
    }

    private boolean isSmallDecimal() {
        return type instanceof DecimalType decimal && decimal.precision() <= 9;
    }
}
