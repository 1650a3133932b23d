package dev.sinter.types;

import dev.sinter.SinterException;

/**
 * A time of day without a zone, with {@code precision} digits of a second. It is stored as nanoseconds since midnight,
 * with zeros for the digits that it lacks.
 */
public record TimeType(int precision) implements DataType {
    public static final int MAX_PRECISION = 9;

    /** What {@code TIME} means by itself: microseconds. */
    public static final TimeType DEFAULT = new TimeType(6);

    /** Refuses a precision that Spark refuses. */
    public TimeType {
        if (precision < 0 || precision > MAX_PRECISION) {
            throw SinterException.unsupported(
                    "the type time(" + precision + "): the precision is 0 to " + MAX_PRECISION);
        }
    }

    @Override
    public TypeKind kind() {
        return TypeKind.TIME;
    }

    @Override
    public Layout layout() {
        return Layout.LONG;
    }

    @Override
    public String sql() {
        return "time(" + precision + ")";
    }

    @Override
    public String toString() {
        return "TimeType(" + precision + ")";
    }
}
