package dev.sinter.types;

import dev.sinter.SinterException;

/** An exact number of {@code precision} digits, {@code scale} of them after the point. */
public record DecimalType(int precision, int scale) implements DataType {
    public static final int MAX_PRECISION = 38;
    /** The most digits that always fit one {@code long}. */
    public static final int MAX_LONG_PRECISION = 18;

    /** Refuses a precision or scale that Spark refuses. */
    public DecimalType {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new SinterException(
                            "22003",
                            "decimal(" + precision + "," + scale
                                    + ") is not a type: the precision is 1 to 38, and the scale 0 to the precision")
                    .named("DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION");
        }
    }

    @Override
    public TypeKind kind() {
        return TypeKind.DECIMAL;
    }

    @Override
    public Layout layout() {
        return precision <= MAX_LONG_PRECISION ? Layout.LONG : Layout.WIDE;
    }

    @Override
    public String sql() {
        return "decimal(" + precision + "," + scale + ")";
    }

    @Override
    public String toString() {
        return "DecimalType(" + precision + "," + scale + ")";
    }
}
