package dev.sinter.function.calendar;

import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.operation.Operation.Notation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** The functions that read one field of a date, a timestamp or an interval. */
public final class DateFields {
    public static final String NAMES = "year quarter month weekofyear day dayofmonth dayofweek weekday dayofyear "
            + "hour minute second extract date_part datepart";

    private DateFields() {}

    @SqlFunction(
            names = "year",
            takes = "date",
            returns = "int",
            description = "The year of a date.",
            example = "year('2024-02-09') => 2024")
    public static Expression year(Arguments call) {
        return DateField.YEAR.read(call.name(), Notation.CALL, call.list(), call.zone());
    }

    @SqlFunction(
            names = "quarter",
            takes = "date",
            returns = "int",
            description = "The quarter of the year, from 1 to 4.",
            example = "quarter('2024-02-09') => 1")
    public static Expression quarter(Arguments call) {
        return DateField.QUARTER.read(call.name(), Notation.CALL, call.list(), call.zone());
    }

    @SqlFunction(
            names = "month",
            takes = "date",
            returns = "int",
            description = "The month, from 1 to 12.",
            example = "month('2024-02-09') => 2")
    public static Expression month(Arguments call) {
        return DateField.MONTH.read(call.name(), Notation.CALL, call.list(), call.zone());
    }

    @SqlFunction(
            names = "weekofyear",
            takes = "date",
            returns = "int",
            description = "The ISO 8601 week. Weeks start on Monday, and the first holds 4 January.",
            example = "weekofyear('2024-02-09') => 6")
    public static Expression weekofyear(Arguments call) {
        return DateField.WEEK.read(call.name(), Notation.CALL, call.list(), call.zone());
    }

    @SqlFunction(
            names = "day dayofmonth",
            takes = "date",
            returns = "int",
            description = "The day of the month.",
            example = "day('2024-02-09') => 9")
    public static Expression day(Arguments call) {
        return DateField.DAY.read(call.name(), Notation.CALL, call.list(), call.zone());
    }

    @SqlFunction(
            names = "dayofweek",
            takes = "date",
            returns = "int",
            description = "The day of the week, from 1 for Sunday to 7 for Saturday.",
            example = "dayofweek('2024-02-09') => 6")
    public static Expression dayofweek(Arguments call) {
        return DateField.DAY_OF_WEEK.read(call.name(), Notation.CALL, call.list(), call.zone());
    }

    @SqlFunction(
            names = "weekday",
            takes = "date",
            returns = "int",
            description = "The day of the week, from 0 for Monday to 6 for Sunday.",
            example = "weekday('2024-02-09') => 4")
    public static Expression weekday(Arguments call) {
        return DateField.WEEKDAY.read(call.name(), Notation.CALL, call.list(), call.zone());
    }

    @SqlFunction(
            names = "dayofyear",
            takes = "date",
            returns = "int",
            description = "The day of the year, from 1.",
            example = "dayofyear('2024-02-09') => 40")
    public static Expression dayofyear(Arguments call) {
        return DateField.DAY_OF_YEAR.read(call.name(), Notation.CALL, call.list(), call.zone());
    }

    @SqlFunction(
            names = "hour",
            takes = "timestamp|timestamp_ntz",
            returns = "int",
            description = "The hour in the session's time zone.",
            example = "hour('2024-02-09 10:30:15') => 10")
    public static Expression hour(Arguments call) {
        return DateField.HOUR.read(call.name(), Notation.CALL, call.list(), call.zone());
    }

    @SqlFunction(
            names = "minute",
            takes = "timestamp|timestamp_ntz",
            returns = "int",
            description = "The minute in the session's time zone.",
            example = "minute('2024-02-09 10:30:15') => 30")
    public static Expression minute(Arguments call) {
        return DateField.MINUTE.read(call.name(), Notation.CALL, call.list(), call.zone());
    }

    @SqlFunction(
            names = "second",
            takes = "timestamp|timestamp_ntz",
            returns = "int",
            description = "The second, without its fraction.",
            example = "second('2024-02-09 10:30:15') => 15")
    public static Expression second(Arguments call) {
        return DateField.SECOND.read(call.name(), Notation.CALL, call.list(), call.zone());
    }

    @SqlFunction(
            names = "extract date_part datepart",
            takes = "string, any",
            returns = "any",
            description = "A field of a date, timestamp or interval, by name. Seconds keep their fraction.",
            example = "date_part('doy', '2024-02-09') => 40")
    public static Expression extract(Arguments call) {
        if (!call.get(0).foldable()) {
            throw new SinterException("42K08", "The field in " + call.name() + " must be a constant")
                    .named("NON_FOLDABLE_ARGUMENT");
        }
        Literal name = call.constant(0);
        if (name.isNull()) {
            return Literal.nullOf(AtomicType.DOUBLE);
        }
        DataType source = call.type(1);
        DateField field = DateField.named(name.value().string());
        boolean interval = Coercion.isInterval(source) || source == AtomicType.INTERVAL;
        if (field == null || (interval && !field.isPartOf(source))) {
            throw new SinterException("42601", "There is no field " + name + " in a value of type " + source.sql())
                    .named("INVALID_EXTRACT_FIELD");
        }
        boolean wallClock = source == AtomicType.TIMESTAMP_NTZ && field.source() == AtomicType.TIMESTAMP;
        DataType type = interval || wallClock ? source : field.source();
        if (!Coercion.canImplicitlyCast(source, type)) {
            throw call.mismatch("argument 2 must be a date, a timestamp or an interval");
        }
        Notation notation = call.name().equals("extract") ? Notation.FROM : Notation.REVERSED;
        return field.read(call.name(), notation, List.of(call.cast(1, type), name), call.zone());
    }

    @Scalar
    public static int hourOfDay(long timestamp, Zone zone) {
        return zone.secondOfDay(timestamp) / 3600;
    }

    @Scalar
    public static int minuteOfHour(long timestamp, Zone zone) {
        return zone.secondOfDay(timestamp) / 60 % 60;
    }

    @Scalar
    public static int secondOfMinute(long timestamp, Zone zone) {
        return zone.secondOfDay(timestamp) % 60;
    }

    @Scalar
    public static long microOfMinute(long timestamp, Zone zone) {
        return secondOfMinute(timestamp, zone) * Times.MICROS_PER_SECOND + Times.microOfSecond(timestamp);
    }

    /** The whole units in an interval that do not make up a larger one, with the interval's sign. */
    @Scalar
    public static void intervalPart(long interval, long unit, long perLarger, Value out) {
        out.low = interval / unit % perLarger;
    }
}
