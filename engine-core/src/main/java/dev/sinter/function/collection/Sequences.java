package dev.sinter.function.collection;

import dev.sinter.SinterException;
import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.datetime.Dates;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.time.ZoneOffset;
import java.util.List;

/** Arrays of evenly spaced integers, dates and timestamps. */
public final class Sequences {
    public static final String NAMES = "sequence";

    /** The average, for the direction of a step and for an estimate of the length. */
    private static final double DAYS_PER_MONTH = 30.436875;

    private Sequences() {}

    @SqlFunction(
            names = "sequence",
            takes = "any, any, any?",
            returns = "an array",
            description = "The integers, dates or timestamps from a start up to a stop, at most 50 million. The step is"
                    + " an integer or an interval; by default it is 1, or one day, towards the stop.",
            example = "sequence(1, 7, 3) => [1,4,7]")
    public static Expression sequence(Arguments call) {
        DataType type = commonType(call, call.type(0), call.type(1));
        if (call.size() == 3 && !Coercion.isDatetime(type)) {
            type = commonType(call, type, call.type(2));
        }
        if (!type.isIntegral() && !Coercion.isDatetime(type)) {
            throw call.mismatch("it takes integers, or dates or timestamps and an interval");
        }
        DataType result = new ArrayType(type);
        Expression start = call.cast(0, type);
        Expression stop = call.cast(1, type);
        return Binder.let(start, first -> Binder.let(stop, last -> build(call, first, last, result)));
    }

    /** Unlike the other array functions, this one reads text as a number or a date. */
    private static DataType commonType(Arguments call, DataType left, DataType right) {
        DataType common = Coercion.commonType(left, right);
        if (common == null) {
            throw call.mismatch(left.sql() + " and " + right.sql() + " have no type in common");
        }
        return common;
    }

    private static Expression build(Arguments call, Expression start, Expression stop, DataType result) {
        DataType type = start.type();
        Expression step = call.size() == 3 ? call.get(2) : defaultStep(start, stop);
        if (type.isIntegral()) {
            return call.call(result, method("integers", result), List.of(start, stop, Casts.to(step, type)));
        }
        if (!Coercion.isInterval(step.type()) && step.type() != AtomicType.INTERVAL) {
            throw call.mismatch("the step between dates or timestamps must be an interval");
        }
        boolean zoned = type == AtomicType.TIMESTAMP || type == AtomicType.DATE;
        Zone zone = Zone.of(zoned ? call.zone() : ZoneOffset.UTC);
        String name = step.type() == AtomicType.INTERVAL
                ? "byInterval"
                : step.type() instanceof YearMonthIntervalType ? "byMonths" : "byMicros";
        return call.call(result, method(name, zone, result), List.of(start, stop, step));
    }

    private static Expression defaultStep(Expression start, Expression stop) {
        boolean integers = start.type().isIntegral();
        DataType type = integers ? start.type() : DayTimeIntervalType.DAY_TO_SECOND;
        long unit = integers ? 1 : Times.MICROS_PER_DAY;
        Expression rising = new Comparison(Comparison.Operator.LESS_OR_EQUAL, start, stop);
        return new CaseWhen(List.of(rising, Literal.of(unit, type), Literal.of(-unit, type)));
    }

    @Scalar(canFail = true, nulls = "present")
    public static void integers(long start, long stop, long step, DataType type, Value out) {
        requireProgress(start, stop, step);
        long steps = start == stop ? 0 : Long.divideUnsigned(step > 0 ? stop - start : start - stop, Math.abs(step));
        int count = Elements.checkedLength(steps < 0 ? steps : steps + 1);
        ColumnVector result = Elements.begin(type, out);
        result.ensureCapacity(count);
        if (result instanceof IntVector ints) {
            for (int i = 0; i < count; i++) {
                ints.values[i] = (int) (start + i * step);
            }
        } else {
            long[] longs = ((LongVector) result).values;
            for (int i = 0; i < count; i++) {
                longs[i] = start + i * step;
            }
        }
        result.size = count;
        Elements.finish(out);
    }

    @Scalar(canFail = true, nulls = "present")
    public static void byMonths(long start, long stop, int months, Zone zone, ArrayType type, Value out) {
        times(start, stop, months, 0, 0, zone, type, out);
    }

    @Scalar(canFail = true, nulls = "present")
    public static void byMicros(long start, long stop, long micros, Zone zone, ArrayType type, Value out) {
        times(start, stop, 0, micros / Times.MICROS_PER_DAY, micros % Times.MICROS_PER_DAY, zone, type, out);
    }

    @Scalar(canFail = true, nulls = "present")
    public static void byInterval(long start, long stop, long high, long low, Zone zone, ArrayType type, Value out) {
        times(start, stop, CalendarIntervals.months(high), CalendarIntervals.days(high), low, zone, type, out);
    }

    /** Each element is the start plus a multiple of the step, so a short month does not shift those after it. */
    private static void times(
            long start, long stop, long months, long days, long micros, Zone zone, ArrayType type, Value out) {
        boolean dates = type.element() == AtomicType.DATE;
        if (dates && months == 0 && days == 0) {
            throw new SinterException("22023", "The step of a sequence of dates must be at least a day");
        }
        if (months == 0 && (dates ? micros : days) == 0) {
            integers(start, stop, dates ? days : micros, type, out);
            return;
        }
        double step = (months * DAYS_PER_MONTH + (double) days) * (double) Times.MICROS_PER_DAY + (double) micros;
        requireProgress(start, stop, (long) Math.signum(step));
        long first = dates ? zone.startOfDay(start) : start;
        long last = dates ? zone.startOfDay(stop) : stop;
        Elements.checkedLength((long) (((double) last - (double) first) / step));
        ColumnVector result = Elements.begin(type, out);
        int date = zone.date(first);
        long time = first;
        while (step < 0 ? time >= last : time <= last) {
            result.append(out.setLong(dates ? zone.date(time) : time));
            out.spend(16);
            long steps = Elements.checkedLength(result.size);
            try {
                long moved = zone.addDays(first, Dates.addMonths(date, steps * months) - date + steps * days);
                time = Math.addExact(moved, Math.multiplyExact(steps, micros));
            } catch (ArithmeticException e) {
                throw Times.overflow();
            }
        }
        Elements.finish(out);
    }

    private static void requireProgress(long start, long stop, long step) {
        if (start != stop && Long.signum(step) != Long.signum(Long.compare(stop, start))) {
            throw new SinterException("22023", "The step of a sequence must lead from its start towards its stop");
        }
    }

    private static Implementation method(String name, Object... prepared) {
        return Implementation.of(Sequences.class, name, prepared);
    }
}
