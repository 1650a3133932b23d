package dev.sinter.analysis;

import dev.sinter.analysis.unresolved.UnresolvedArithmetic;
import dev.sinter.coercion.Coercion;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.TimeType;
import dev.sinter.types.YearMonthIntervalType;
import org.jspecify.annotations.Nullable;

/** How Spark writes arithmetic on dates, times and intervals in a column's name: as the function that it picks. */
final class TemporalNames {
    private TemporalNames() {}

    /** Null where the operator is written as it is for numbers. */
    static @Nullable String of(UnresolvedArithmetic spelled, DataType left, DataType right) {
        String first = spelled.child(0).sql();
        String second = spelled.child(1).sql();
        return switch (spelled.operator()) {
            case ADD -> {
                String sum = shifted(first, left, true, second, right);
                yield sum != null ? sum : shifted(second, right, true, first, left);
            }
            case SUBTRACT ->
                right instanceof TimeType ? first + " - " + second : shifted(first, left, false, second, right);
            case MULTIPLY ->
                isInterval(right)
                        ? scaled(second, right, first)
                        : isInterval(left) ? scaled(first, left, second) : null;
            case DIVIDE -> left == AtomicType.INTERVAL ? "divide_interval(" + first + ", " + second + ")" : null;
            case INTEGRAL_DIVIDE, REMAINDER -> null;
        };
    }

    private static @Nullable String shifted(String start, DataType from, boolean adds, String step, DataType by) {
        if (from == AtomicType.DATE) {
            if (by.isIntegral() || (adds && by == AtomicType.STRING)) {
                return (adds ? "date_add(" : "date_sub(") + start + ", " + step + ")";
            } else if (by.sql().equals("interval day")) {
                String days = "extractansiintervaldays(" + step + ")";
                return "date_add(" + start + ", " + (adds ? days : "(- " + days + ")") + ")";
            }
        }
        boolean instant = Coercion.isDatetime(from) || from instanceof TimeType;
        boolean shifts =
                isInterval(by) ? instant || from == AtomicType.STRING : adds && instant && by == AtomicType.NULL;
        return shifts ? start + (adds ? " + " : " - ") + step : null;
    }

    private static String scaled(String interval, DataType type, String factor) {
        return type == AtomicType.INTERVAL
                ? "multiply_interval(" + interval + ", " + factor + ")"
                : "(" + interval + " * " + factor + ")";
    }

    private static boolean isInterval(DataType type) {
        return type == AtomicType.INTERVAL
                || type instanceof DayTimeIntervalType
                || type instanceof YearMonthIntervalType;
    }
}
