package dev.sinter.function.calendar;

import dev.sinter.cast.Casts;
import dev.sinter.datetime.DateArithmetic;
import dev.sinter.datetime.Dates;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.operation.Bounds;
import dev.sinter.expression.operation.DateOperations;
import dev.sinter.expression.operation.Operation;
import dev.sinter.expression.operation.Operation.Notation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.numeric.IntegerArithmetic;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;

/** The functions that move a date, or count the days between two. */
public final class DateShifts {
    public static final String NAMES = "date_add dateadd date_sub datediff date_diff add_months last_day";

    private DateShifts() {}

    @SqlFunction(
            names = "date_add dateadd date_sub",
            takes = "date, any",
            returns = "date",
            description = "The date an int number of days later; for date_sub, earlier.",
            example = "date_add('2024-02-28', 2) => 2024-03-01")
    public static Expression addDays(Arguments call) {
        DataType days = call.type(1);
        if (days.isIntegral() ? days == AtomicType.LONG : days != AtomicType.STRING && days != AtomicType.NULL) {
            throw call.mismatch("the number of days must be a tinyint, a smallint or an int");
        }
        int sign = call.name().equals("date_sub") ? -1 : 1;
        return DateOperations.shift(call.name(), call.get(0), sign, days(call));
    }

    /** Constant text must be a whole number even outside ANSI mode. */
    private static Expression days(Arguments call) {
        return call.get(1).foldable()
                ? Casts.to(call.get(1), AtomicType.INT, call.zone())
                : call.cast(1, AtomicType.INT);
    }

    @SqlFunction(
            names = "datediff date_diff",
            takes = "date, date",
            returns = "int",
            description = "The days from the second date to the first.",
            example = "datediff('2024-03-01', '2024-02-28') => 2")
    public static Expression daysBetween(Arguments call) {
        Implementation method = Implementation.of(IntegerArithmetic.class, "subtractInt");
        return new Operation(call.name(), Notation.CALL, method, Bounds.Derived.DIFFERENCE)
                .call(AtomicType.INT, call.get(0), call.get(1));
    }

    @SqlFunction(
            names = "add_months",
            takes = "date, int",
            returns = "date",
            description = "The same day so many months later, or the last day of that month if it is shorter.",
            example = "add_months('2024-01-31', 1) => 2024-02-29")
    public static Expression addMonths(Arguments call) {
        return call.call(AtomicType.DATE, Implementation.of(DateArithmetic.class, "addMonths", 1));
    }

    @SqlFunction(
            names = "last_day",
            takes = "date",
            returns = "date",
            description = "The last day of a date's month.",
            example = "last_day('2024-02-09') => 2024-02-29")
    public static Expression lastDay(Arguments call) {
        Implementation method = Implementation.of(Dates.class, "lastDay");
        return new Operation(call.name(), Notation.CALL, method, new Bounds.Moved(0, 30))
                .call(AtomicType.DATE, call.get(0));
    }
}
