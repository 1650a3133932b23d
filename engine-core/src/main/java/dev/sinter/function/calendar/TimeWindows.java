package dev.sinter.function.calendar;

import dev.sinter.SinterException;
import dev.sinter.arithmetic.Operators;
import dev.sinter.cast.Casts;
import dev.sinter.context.Dialect;
import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.datetime.Times;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.collection.StructFunctions;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import dev.sinter.vector.Value;
import java.util.List;

/**
 * The functions that put rows into periods of time. Two of them repeat and drop rows, so the analyzer replaces their calls
 * by operators. What is left for this class is their arguments, and the calls that stand where that cannot be done.
 */
public final class TimeWindows {
    public static final String NAMES = "window session_window window_time";

    private TimeWindows() {}

    @SuppressWarnings("DoNotCallSuggester") // Only the registry calls it.
    @SqlFunction(
            names = "window",
            takes = "any, any, any?, any?",
            returns = "struct",
            description = "The start and end of each window that holds a time, given the windows' size, how far each "
                    + "slides from the last, and their offset from 1970-01-01 00:00 UTC. The row is repeated for each.",
            example = "window(TIMESTAMP '2024-02-09 10:32:00', '5 minutes').start => 2024-02-09 10:30:00")
    public static Expression window(Arguments call) {
        throw misplaced(call);
    }

    @SuppressWarnings("DoNotCallSuggester")
    @SqlFunction(
            names = "session_window",
            takes = "any, any",
            returns = "struct",
            description = "The period from a time until a gap has passed. As a key of GROUP BY, periods that touch are "
                    + "joined into one session.",
            example = "session_window(TIMESTAMP '2024-02-09 10:32:00', '5 minutes').end => 2024-02-09 10:37:00")
    public static Expression sessionWindow(Arguments call) {
        throw misplaced(call);
    }

    private static SinterException misplaced(Arguments call) {
        return new SinterException(
                "42K0E", call.name() + " repeats or drops rows, so it must stand in a select list, GROUP BY or WHERE");
    }

    @SqlFunction(
            names = "window_time",
            takes = "struct",
            returns = "timestamp",
            description = "The last microsecond of a time window or a session.",
            example =
                    "window_time(named_struct('start', TIMESTAMP '2024-02-09 10:30:00', 'end', TIMESTAMP '2024-02-09 10:35:00')) => 2024-02-09 10:34:59.999999")
    public static Expression windowTime(Arguments call) {
        if (!isPeriod(call.type(0))) {
            throw call.mismatch("the struct must be a time window, with the timestamps start and end");
        }
        // Printed as a subtraction, since Spark's own function takes only the columns that its own windows made.
        Expression end = StructFunctions.field(call.get(0), 1);
        Expression step = Literal.of(1, DayTimeIntervalType.DAY_TO_SECOND);
        Dialect dialect = call.context().dialect();
        return Operators.arithmetic(Arithmetic.Operator.SUBTRACT, end, step, dialect)
                .writtenAs("-", List.of(end, step), dialect);
    }

    /** Whether a type is that of a window or a session. */
    public static boolean isPeriod(DataType type) {
        return type.equals(typeOf(AtomicType.TIMESTAMP)) || type.equals(typeOf(AtomicType.TIMESTAMP_NTZ));
    }

    /** The type of a window over times of a type. */
    private static StructType typeOf(DataType time) {
        return new StructType(List.of(new Field("start", time), new Field("end", time)));
    }

    /** The first argument as a timestamp of either kind. A window stands for its last microsecond. */
    public static Expression time(Arguments call) {
        DataType type = call.type(0);
        if (type instanceof StructType) {
            return windowTime(call);
        }
        if (type == AtomicType.TIMESTAMP || type == AtomicType.TIMESTAMP_NTZ) {
            return call.get(0);
        }
        if (type != AtomicType.DATE && type != AtomicType.STRING && type != AtomicType.NULL) {
            throw call.mismatch("the first argument must be a timestamp or a window");
        }
        return call.cast(0, AtomicType.TIMESTAMP);
    }

    /** The microseconds of a constant such as {@code '5 minutes'}, in which a day has 24 hours. */
    public static long duration(Arguments call, int index) {
        DataType type = call.type(index);
        Literal given = call.constant(index);
        if (given.isNull()
                || !(type == AtomicType.STRING || type.isIntegral() || type instanceof DayTimeIntervalType)) {
            throw call.mismatch("argument " + (index + 1) + " must be a duration, such as '5 minutes'");
        }
        if (type != AtomicType.STRING) {
            return given.value().low;
        }
        Value interval = parse(given, call);
        if (CalendarIntervals.months(interval.high) != 0) {
            throw call.mismatch(
                    "a window cannot be measured in months or years, which vary in length; use time_bucket");
        }
        try {
            return Math.addExact(
                    Math.multiplyExact(CalendarIntervals.days(interval.high), Times.MICROS_PER_DAY), interval.low);
        } catch (ArithmeticException e) {
            throw CalendarIntervals.overflow();
        }
    }

    /** The second argument as an interval. It may differ from row to row. */
    public static Expression gap(Arguments call) {
        DataType type = call.type(1);
        if (type == AtomicType.STRING) {
            if (call.get(1).foldable() && !call.constant(1).isNull()) {
                // A cast would give NULL for a misspelt gap, and so drop every row.
                parse(call.constant(1), call);
            }
            return call.cast(1, AtomicType.INTERVAL);
        }
        if (type != AtomicType.INTERVAL && !(type instanceof DayTimeIntervalType)) {
            throw call.mismatch("the gap must be a duration, such as '5 minutes'");
        }
        return call.get(1);
    }

    private static Value parse(Literal text, Arguments call) {
        Literal interval = Interpreter.fold(
                Casts.to(text, AtomicType.INTERVAL, call.zone()), call.context().cancellation());
        if (interval.isNull()) {
            throw new SinterException("22006", text.sql() + " is not a duration, such as '5 minutes'")
                    .named("CANNOT_PARSE_INTERVAL");
        }
        return interval.value();
    }
}
