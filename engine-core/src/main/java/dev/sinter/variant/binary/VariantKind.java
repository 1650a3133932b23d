package dev.sinter.variant.binary;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.TimeType;

/** What one value in a variant is, whatever the width in which it is stored. */
public enum VariantKind {
    NULL,
    BOOLEAN,
    BIGINT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    STRING,
    BINARY,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMP_NTZ,
    UUID,
    ARRAY,
    OBJECT;

    public boolean isContainer() {
        return this == ARRAY || this == OBJECT;
    }

    /** The type of what {@link Variant#scalar} gives. A decimal's depends on its value. */
    public DataType type() {
        return switch (this) {
            case NULL -> AtomicType.NULL;
            case BOOLEAN -> AtomicType.BOOLEAN;
            case BIGINT -> AtomicType.LONG;
            case FLOAT -> AtomicType.FLOAT;
            case DOUBLE -> AtomicType.DOUBLE;
            case STRING, UUID -> AtomicType.STRING;
            case BINARY -> AtomicType.BINARY;
            case DATE -> AtomicType.DATE;
            case TIME -> TimeType.DEFAULT;
            case TIMESTAMP -> AtomicType.TIMESTAMP;
            case TIMESTAMP_NTZ -> AtomicType.TIMESTAMP_NTZ;
            case DECIMAL, ARRAY, OBJECT -> AtomicType.VARIANT;
        };
    }
}
