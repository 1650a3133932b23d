package dev.sinter.function.calendar;

import dev.sinter.SinterException;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.TimesOfDay;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.operation.Bounds;
import dev.sinter.expression.operation.Operation;
import dev.sinter.expression.operation.Operation.Notation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.text.LastValueCache;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.TimeType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** What the functions on timestamps do with a time of day. */
public final class TimeOverloads {
    public static final String NAMES = "hour minute second extract date_part datepart date_format to_char to_varchar";

    private TimeOverloads() {}

    @SqlFunction(names = "hour", takes = "time", returns = "int")
    public static Expression hour(Arguments call) {
        return part(call.name(), Notation.CALL, call.list(), TimesOfDay.NANOS_PER_HOUR, 24, AtomicType.INT);
    }

    @SqlFunction(names = "minute", takes = "time", returns = "int")
    public static Expression minute(Arguments call) {
        return part(call.name(), Notation.CALL, call.list(), TimesOfDay.NANOS_PER_MINUTE, 60, AtomicType.INT);
    }

    @SqlFunction(names = "second", takes = "time", returns = "int")
    public static Expression second(Arguments call) {
        return part(call.name(), Notation.CALL, call.list(), TimesOfDay.NANOS_PER_SECOND, 60, AtomicType.INT);
    }

    @SqlFunction(names = "extract date_part datepart", takes = "string, time", returns = "int, or a decimal of seconds")
    public static Expression extract(Arguments call) {
        Literal name = call.constant(0);
        if (name.isNull()) {
            return Literal.nullOf(AtomicType.DOUBLE);
        }
        TimeType type = (TimeType) call.type(1);
        Notation notation = call.name().equals("extract") ? Notation.FROM : Notation.REVERSED;
        List<Expression> arguments = List.of(call.get(1), name);
        DateField field = DateField.named(name.value().string());
        if (field == DateField.HOUR) {
            return part(call.name(), notation, arguments, TimesOfDay.NANOS_PER_HOUR, 24, AtomicType.INT);
        } else if (field == DateField.MINUTE) {
            return part(call.name(), notation, arguments, TimesOfDay.NANOS_PER_MINUTE, 60, AtomicType.INT);
        } else if (field != DateField.SECOND_WITH_FRACTION) {
            throw new SinterException("42601", "There is no field " + name + " in a value of type " + type.sql())
                    .named("INVALID_EXTRACT_FIELD");
        }
        long step = TimesOfDay.step(type);
        DecimalType seconds = new DecimalType(2 + type.precision(), type.precision());
        return part(call.name(), notation, arguments, step, TimesOfDay.NANOS_PER_MINUTE / step, seconds);
    }

    /** The whole units in the first argument that do not make up a larger one. */
    private static Call part(
            String name, Notation notation, List<Expression> arguments, long unit, long perLarger, DataType type) {
        Implementation method = Implementation.of(DateFields.class, "intervalPart", unit, perLarger);
        return new Call(new Operation(name, notation, method, new Bounds.Fixed(0, perLarger - 1)), arguments, type);
    }

    @SqlFunction(names = "date_format to_char to_varchar", takes = "time, string", returns = "string")
    public static Expression dateFormat(Arguments call) {
        return call.call(AtomicType.STRING, Implementation.of(TimeOverloads.class, "format"));
    }

    @Scalar(canFail = true)
    public static void format(long time, byte[] pattern, int offset, int length, Value out) {
        LastValueCache.get(out, DatetimePattern.class, pattern, offset, length, DatetimePattern::forFormatting)
                .formatTime(time, out);
    }
}
