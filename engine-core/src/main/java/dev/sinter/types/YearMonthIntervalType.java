package dev.sinter.types;

import java.util.Locale;

/** A number of months, written with the fields from {@code start} to {@code end}. */
public record YearMonthIntervalType(Unit start, Unit end) implements DataType {
    public static final YearMonthIntervalType YEAR_TO_MONTH = new YearMonthIntervalType(Unit.YEAR, Unit.MONTH);

    /** The fields, from the largest. */
    public enum Unit {
        YEAR,
        MONTH
    }

    @Override
    public TypeKind kind() {
        return TypeKind.YEAR_MONTH_INTERVAL;
    }

    @Override
    public Layout layout() {
        return Layout.INT;
    }

    @Override
    public String sql() {
        return ("interval " + start + (start == end ? "" : " to " + end)).toLowerCase(Locale.ROOT);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // Spark numbers the fields in the same order.
    public String toString() {
        return "YearMonthIntervalType(" + start.ordinal() + "," + end.ordinal() + ")";
    }
}
