package dev.sinter.types;

import java.util.Locale;

/** A length of time in microseconds, written with the fields from {@code start} to {@code end}. */
public record DayTimeIntervalType(Unit start, Unit end) implements DataType {
    public static final DayTimeIntervalType DAY_TO_SECOND = new DayTimeIntervalType(Unit.DAY, Unit.SECOND);

    /** The fields, from the largest. */
    public enum Unit {
        DAY,
        HOUR,
        MINUTE,
        SECOND
    }

    @Override
    public TypeKind kind() {
        return TypeKind.DAY_TIME_INTERVAL;
    }

    @Override
    public Layout layout() {
        return Layout.LONG;
    }

    @Override
    public String sql() {
        return ("interval " + start + (start == end ? "" : " to " + end)).toLowerCase(Locale.ROOT);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // Spark numbers the fields in the same order.
    public String toString() {
        return "DayTimeIntervalType(" + start.ordinal() + "," + end.ordinal() + ")";
    }
}
