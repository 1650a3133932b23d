package dev.sinter.arithmetic;

import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.context.Dialect;
import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.datetime.DateArithmetic;
import dev.sinter.datetime.TimesOfDay;
import dev.sinter.datetime.WrappingIntervals;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.Arithmetic.Operator;
import dev.sinter.expression.ArithmeticRules;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.operation.DateOperations;
import dev.sinter.expression.operation.Operation;
import dev.sinter.expression.operation.Operation.Notation;
import dev.sinter.numeric.IntegerArithmetic;
import dev.sinter.numeric.IntervalArithmetic;
import dev.sinter.numeric.WrappingArithmetic;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.TimeType;
import dev.sinter.types.YearMonthIntervalType;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators where an operand is a date, a time, a timestamp or an interval. */
final class TemporalOperators {
    private static final DayTimeIntervalType DAYS =
            new DayTimeIntervalType(DayTimeIntervalType.Unit.DAY, DayTimeIntervalType.Unit.DAY);

    private final Dialect dialect;
    private final ZoneId zone;

    TemporalOperators(Dialect dialect) {
        this.dialect = dialect;
        this.zone = dialect.zone();
    }

    /** The class whose methods add, negate and scale the type {@code interval}. */
    static Class<?> calendarOperators(Dialect dialect) {
        return dialect.ansi() ? CalendarIntervals.class : WrappingIntervals.class;
    }

    /** Whether an operand of this type makes the operator one of these. */
    static boolean takes(DataType type) {
        return switch (type.kind()) {
            case DATE, TIME, TIMESTAMP, TIMESTAMP_NTZ, CALENDAR_INTERVAL, DAY_TIME_INTERVAL, YEAR_MONTH_INTERVAL ->
                true;
            case NULL,
                    BOOLEAN,
                    BYTE,
                    SHORT,
                    INT,
                    LONG,
                    FLOAT,
                    DOUBLE,
                    DECIMAL,
                    STRING,
                    BINARY,
                    VARIANT,
                    ARRAY,
                    MAP,
                    STRUCT,
                    OBJECT -> false;
        };
    }

    /** The operator as a call, or null if it does not take these types. */
    @Nullable
    Expression resolve(Operator operator, Expression left, Expression right) {
        return switch (operator) {
            case ADD -> {
                Expression sum = shift(left, 1, right);
                yield sum != null ? sum : shift(right, 1, left);
            }
            case SUBTRACT -> {
                Expression span = span(left, right);
                yield span != null ? span : shift(left, -1, right);
            }
            case MULTIPLY ->
                Coercion.isInterval(left.type()) || left.type() == AtomicType.INTERVAL
                        ? scale(left, operator, right)
                        : scale(right, operator, left);
            case DIVIDE -> scale(left, operator, right);
            case INTEGRAL_DIVIDE -> quotient(left, right);
            case REMAINDER -> null;
        };
    }

    /** A point in time or an interval, moved forward or back by an amount. */
    private @Nullable Expression shift(Expression start, int sign, Expression amount) {
        DataType from = start.type();
        DataType by = amount.type();
        String symbol = sign > 0 ? "+" : "-";
        DataType common = Coercion.commonType(from, by);
        if (common != null && Coercion.isInterval(common)) {
            Implementation method = Implementation.of(
                    IntervalArithmetic.class,
                    sign > 0 ? "add" : "subtract",
                    Domain.of(common).max());
            return Operation.call(symbol, Notation.INFIX, method, common, cast(start, common), cast(amount, common));
        }
        if (common == AtomicType.INTERVAL) {
            Implementation method = Implementation.of(calendarOperators(dialect), "add", sign);
            return Operation.call(symbol, Notation.INFIX, method, common, cast(start, common), cast(amount, common));
        }
        if (from instanceof TimeType time && (by instanceof DayTimeIntervalType || by == AtomicType.NULL)) {
            DayTimeIntervalType length =
                    by instanceof DayTimeIntervalType given ? given : DayTimeIntervalType.DAY_TO_SECOND;
            boolean finer =
                    length.end() == DayTimeIntervalType.Unit.SECOND && time.precision() < TimeType.DEFAULT.precision();
            Implementation method = Implementation.of(TimesOfDay.class, "add", sign);
            return Operation.call(
                    symbol, Notation.BARE_INFIX, method, finer ? TimeType.DEFAULT : time, start, cast(amount, length));
        }
        if (from == AtomicType.DATE && by == AtomicType.INTERVAL) {
            Implementation method = dialect.ansi()
                    ? Implementation.of(CalendarIntervals.class, "addToDate", sign)
                    : Implementation.of(WrappingIntervals.class, "addToDate", sign, Zone.of(zone));
            return Operation.call(symbol, Notation.BARE_INFIX, method, from, start, amount);
        }
        if (from == AtomicType.DATE && by.isIntegral() && by != AtomicType.LONG) {
            return DateOperations.shift(sign > 0 ? "date_add" : "date_sub", start, sign, cast(amount, AtomicType.INT));
        }
        if (from == AtomicType.DATE && (by.equals(DAYS) || by instanceof YearMonthIntervalType)) {
            Implementation method =
                    Implementation.of(DateArithmetic.class, by.equals(DAYS) ? "addDayInterval" : "addMonths", sign);
            return Operation.call(symbol, Notation.BARE_INFIX, method, from, start, amount);
        }
        boolean dayTime = by instanceof DayTimeIntervalType || by == AtomicType.INTERVAL;
        if (Coercion.isDatetime(from)
                ? dayTime || by instanceof YearMonthIntervalType || by == AtomicType.NULL
                : from == AtomicType.STRING && dayTime) {
            DataType type = from == AtomicType.TIMESTAMP_NTZ ? from : AtomicType.TIMESTAMP;
            Zone clock = Zone.of(type, zone);
            Implementation method = by == AtomicType.INTERVAL
                    ? Implementation.of(CalendarIntervals.class, "addToTimestamp", sign, clock)
                    : Implementation.of(
                            DateArithmetic.class, dayTime ? "addMicros" : "addMonthsToTimestamp", sign, clock);
            Expression interval = by == AtomicType.NULL ? cast(amount, YearMonthIntervalType.YEAR_TO_MONTH) : amount;
            Expression moved = Operation.call(symbol, Notation.BARE_INFIX, method, type, cast(start, type), interval);
            return from == AtomicType.STRING ? cast(moved, from) : moved;
        }
        return null;
    }

    /** The interval from one point in time to another. */
    private @Nullable Expression span(Expression end, Expression start) {
        DataType common = Coercion.commonType(end.type(), start.type());
        if (common instanceof TimeType) {
            // Text keeps all its digits, however few the other operand has.
            DataType finest = new TimeType(TimeType.MAX_PRECISION);
            DataType hours = new DayTimeIntervalType(DayTimeIntervalType.Unit.HOUR, DayTimeIntervalType.Unit.SECOND);
            Implementation method = Implementation.of(TimesOfDay.class, "subtract");
            return Operation.call("-", Notation.BARE_INFIX, method, hours, cast(end, finest), cast(start, finest));
        }
        if (common == AtomicType.DATE) {
            Implementation method = Implementation.of(DateArithmetic.class, "subtractDates");
            return Operation.call("-", Notation.INFIX, method, DAYS, cast(end, common), cast(start, common));
        }
        if (common == AtomicType.TIMESTAMP || common == AtomicType.TIMESTAMP_NTZ) {
            Implementation method =
                    Implementation.of(DateArithmetic.class, "subtractTimestamps", Zone.of(common, zone));
            return Operation.call(
                    "-",
                    Notation.INFIX,
                    method,
                    DayTimeIntervalType.DAY_TO_SECOND,
                    cast(end, common),
                    cast(start, common));
        }
        return null;
    }

    private @Nullable Expression scale(Expression interval, Operator operator, Expression number) {
        DataType by = number.type();
        String name = operator == Operator.MULTIPLY ? "multiply" : "divide";
        if (interval.type() == AtomicType.INTERVAL && Coercion.canImplicitlyCast(by, AtomicType.DOUBLE)) {
            Implementation method = Implementation.of(calendarOperators(dialect), name);
            Expression factor = cast(number, AtomicType.DOUBLE);
            return Operation.call(name + "_interval", Notation.CALL, method, AtomicType.INTERVAL, interval, factor);
        }
        if (!Coercion.isInterval(interval.type()) || !Coercion.canImplicitlyCast(by, AtomicType.DOUBLE)) {
            return null;
        }
        DataType result = interval.type() instanceof DayTimeIntervalType
                ? DayTimeIntervalType.DAY_TO_SECOND
                : YearMonthIntervalType.YEAR_TO_MONTH;
        long max = Domain.of(result).max();
        Implementation method;
        DataType factor;
        if (by instanceof DecimalType decimal) {
            DecimalType whole = new DecimalType(DecimalType.MAX_PRECISION, 0);
            DecimalType wide = new DecimalType(DecimalType.MAX_PRECISION, decimal.scale());
            factor = wide;
            method = Implementation.of(
                    IntervalArithmetic.class,
                    name + "ByDecimal",
                    ArithmeticRules.scaling(operator, whole, wide, whole),
                    max);
        } else {
            factor = by.isIntegral() ? AtomicType.LONG : AtomicType.DOUBLE;
            method = Implementation.of(IntervalArithmetic.class, name + (by.isIntegral() ? "ByLong" : "ByDouble"), max);
        }
        return Operation.call(operator.symbol(), Notation.INFIX, method, result, interval, cast(number, factor));
    }

    private @Nullable Expression quotient(Expression left, Expression right) {
        DataType common = Coercion.commonType(left.type(), right.type());
        if (common == null || !Coercion.isInterval(common)) {
            return null;
        }
        Implementation method =
                Implementation.of(dialect.ansi() ? IntegerArithmetic.class : WrappingArithmetic.class, "quotientLong");
        return Operation.call("div", Notation.INFIX, method, AtomicType.LONG, cast(left, common), cast(right, common));
    }

    private Expression cast(Expression value, DataType type) {
        return Casts.to(value, type, dialect);
    }
}
