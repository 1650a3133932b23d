package dev.sinter.jdbc;

import dev.sinter.datetime.JdbcTimes;
import dev.sinter.expression.ParameterUse;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import java.sql.Date;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Timestamp} or a {@link Date} with the zone of its calendar. It stands for an instant or for what that zone
 * shows, as its use demands.
 */
record CalendarValue(Timestamp time, boolean isDay, TimeZone zone) {
    @SuppressWarnings("JavaUtilDate")
    static CalendarValue of(java.util.Date value, TimeZone zone) {
        return value instanceof Timestamp time
                ? new CalendarValue((Timestamp) time.clone(), false, zone)
                : new CalendarValue(new Timestamp(value.getTime()), value instanceof Date, zone);
    }

    /** Whether an argument is or holds one. */
    static boolean occursIn(@Nullable Object argument) {
        // A batch asks this of every value, and tests for classes cost far less than those for interfaces.
        if (argument instanceof CalendarValue || argument instanceof Number || argument instanceof String) {
            return argument instanceof CalendarValue;
        } else if (argument instanceof Map<?, ?> map) {
            return occursIn(map.keySet()) || occursIn(map.values());
        }
        return argument instanceof Collection<?> parts && parts.stream().anyMatch(CalendarValue::occursIn);
    }

    /** An argument with a value of {@code java.time} in the place of each. */
    static @Nullable Object settle(@Nullable Object argument, ParameterUse use) {
        if (argument instanceof CalendarValue value) {
            return value.usedAs(use);
        } else if (argument instanceof List<?> parts && occursIn(parts)) {
            List<@Nullable Object> settled = new ArrayList<>();
            for (Object part : parts) {
                settled.add(settle(part, useOfPart(use, use.type() instanceof StructType ? settled.size() : 0)));
            }
            return settled;
        } else if (argument instanceof Map<?, ?> map && occursIn(map)) {
            Map<@Nullable Object, @Nullable Object> settled = new LinkedHashMap<>();
            map.forEach((key, item) -> settled.put(settle(key, useOfPart(use, 0)), settle(item, useOfPart(use, 1))));
            return settled;
        }
        return argument;
    }

    /** In {@code IN (?)} a list has the use of its elements. */
    private static ParameterUse useOfPart(ParameterUse whole, int part) {
        DataType type = whole.type();
        return type != null && part < type.children().size()
                ? ParameterUse.storedIn(type.children().get(part))
                : whole;
    }

    private Object usedAs(ParameterUse use) {
        if (isDay) {
            return use.type() == AtomicType.TIMESTAMP ? asTimestamp().usedAs(use) : local();
        }
        return use.wallClock() ? local() : JdbcTimes.instant(time, zone);
    }

    /** The day, or the day and time, that the zone shows. */
    Object local() {
        return isDay ? JdbcTimes.day(time, zone) : JdbcTimes.wallClock(time, zone);
    }

    CalendarValue asDay() {
        return new CalendarValue(time, true, zone);
    }

    CalendarValue asTimestamp() {
        return isDay ? of(JdbcTimes.startOf(JdbcTimes.day(time, zone), zone), zone) : this;
    }

    @Override
    public String toString() {
        return isDay ? local().toString() : time.toString();
    }
}
