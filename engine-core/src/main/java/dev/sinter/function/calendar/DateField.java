package dev.sinter.function.calendar;

import dev.sinter.coercion.Coercion;
import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.datetime.Dates;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.operation.Bounds;
import dev.sinter.expression.operation.Operation;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.YearMonthIntervalType;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The fields of dates, timestamps and intervals, each with its range and the names that {@code extract} knows it by. */
enum DateField {
    YEAR("year", 0, 0, " year y years yr yrs "),
    YEAR_OF_WEEK("yearOfWeek", Integer.MIN_VALUE, Integer.MAX_VALUE, " yearofweek "),
    QUARTER("quarter", 1, 4, " quarter qtr "),
    MONTH("month", 1, 12, " month mon mons months "),
    WEEK("weekOfYear", 1, 53, " week w weeks "),
    DAY("dayOfMonth", 1, 31, " day d days "),
    DAY_OF_WEEK("dayOfWeek", 1, 7, " dayofweek dow "),
    ISO_DAY_OF_WEEK("isoDayOfWeek", 1, 7, " dayofweek_iso dow_iso "),
    WEEKDAY("weekday", 0, 6, ""),
    DAY_OF_YEAR("dayOfYear", 1, 366, " doy "),
    HOUR("hourOfDay", 0, 23, " hour h hours hr hrs "),
    MINUTE("minuteOfHour", 0, 59, " minute m min mins minutes "),
    SECOND("secondOfMinute", 0, 59, ""),
    SECOND_WITH_FRACTION("microOfMinute", 0, 59_999_999, " second s sec seconds secs ");

    private final String method;
    private final int min;
    private final int max;
    private final String names;

    DateField(String method, int min, int max, String names) {
        this.method = method;
        this.min = min;
        this.max = max;
        this.names = names;
    }

    static @Nullable DateField named(String name) {
        String word = " " + name.toLowerCase(Locale.ROOT) + " ";
        for (DateField field : values()) {
            if (!name.contains(" ") && field.names.contains(word)) {
                return field;
            }
        }
        return null;
    }

    /** The type that the field is read from, unless that is an interval. */
    DataType source() {
        return compareTo(HOUR) >= 0 ? AtomicType.TIMESTAMP : AtomicType.DATE;
    }

    boolean isPartOf(DataType interval) {
        if (interval == AtomicType.INTERVAL) {
            return this == YEAR || this == MONTH || this == DAY || source() == AtomicType.TIMESTAMP;
        }
        return interval instanceof YearMonthIntervalType
                ? this == YEAR || this == MONTH
                : this == DAY || source() == AtomicType.TIMESTAMP;
    }

    /** A call that reads this field of its first argument. */
    Call read(String name, Operation.Notation notation, List<Expression> arguments, ZoneId zone) {
        DataType type = this == SECOND_WITH_FRACTION ? new DecimalType(8, 6) : AtomicType.INT;
        DataType given = arguments.get(0).type();
        if (Coercion.isInterval(given) || given == AtomicType.INTERVAL) {
            boolean small = this == MONTH || this == HOUR || this == MINUTE;
            Operation part =
                    new Operation(name, notation, ofInterval(given == AtomicType.INTERVAL), Bounds.Derived.NONE);
            return new Call(part, arguments, small ? AtomicType.BYTE : type);
        }
        Implementation implementation = source() == AtomicType.DATE
                ? Implementation.of(Dates.class, method)
                : Implementation.of(DateFields.class, method, Zone.of(given, zone));
        Bounds bounds = this == YEAR ? Bounds.Derived.YEAR : new Bounds.Fixed(min, max);
        return new Call(new Operation(name, notation, implementation, bounds), arguments, type);
    }

    private Implementation ofInterval(boolean calendar) {
        return switch (this) {
            case YEAR -> intervalPart(calendar, 12, Long.MAX_VALUE);
            case MONTH -> intervalPart(calendar, 1, 12);
            case DAY ->
                calendar
                        ? Implementation.of(CalendarIntervals.class, "dayPart")
                        : intervalPart(false, Times.MICROS_PER_DAY, Long.MAX_VALUE);
            case HOUR -> intervalPart(calendar, Times.MICROS_PER_HOUR, 24);
            case MINUTE -> intervalPart(calendar, Times.MICROS_PER_MINUTE, 60);
            default -> intervalPart(calendar, 1, Times.MICROS_PER_MINUTE);
        };
    }

    private Implementation intervalPart(boolean calendar, long unit, long perLarger) {
        if (calendar) {
            String part = source() == AtomicType.DATE ? "monthPart" : "timePart";
            return Implementation.of(CalendarIntervals.class, part, unit, perLarger);
        }
        return Implementation.of(DateFields.class, "intervalPart", unit, perLarger);
    }
}
