package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.datetime.JdbcTimes;
import dev.sinter.numeric.Numerals;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The objects that setters take, as values that cannot change afterwards. */
final class ParameterObjects {
    private ParameterObjects() {}

    static @Nullable Object of(@Nullable Object value) throws SQLException {
        if (value == null
                || value instanceof String
                || value instanceof Long
                || value instanceof Integer
                || value instanceof Double
                || value instanceof BigDecimal
                || value instanceof LocalDate) {
            return value;
        } else if (value instanceof java.util.Date time) {
            return inZone(time, TimeZone.getDefault());
        } else if (value instanceof Calendar calendar) {
            return inCalendar(calendar.getTime(), calendar);
        } else if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        } else if (value instanceof ZonedDateTime time) {
            return time.toInstant();
        } else if (value instanceof BigInteger number) {
            return new BigDecimal(number);
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof CharSequence
                || value instanceof Character
                || value instanceof UUID
                || value instanceof URL) {
            return value.toString();
        } else if (value instanceof Optional<?> optional) {
            return of(optional.orElse(null));
        }
        return contents(value);
    }

    /** A date, time or timestamp as the calendar's zone shows it. */
    static Object inCalendar(java.util.Date value, Calendar calendar) throws SQLException {
        return inZone(value, (TimeZone) calendar.getTimeZone().clone());
    }

    private static Object inZone(java.util.Date value, TimeZone zone) throws SQLException {
        if (value instanceof Time) {
            return JdbcTimes.timeOfDay(value, zone);
        }
        CalendarValue zoned = CalendarValue.of(value, zone);
        try {
            // A day that SQL's calendar lacks is refused by the setter that gives it.
            if (zoned.time().getTime() < 0) {
                zoned.local();
            }
            return zoned;
        } catch (SinterException e) {
            throw JdbcErrors.of(e.sqlState(), e.reason());
        }
    }

    /** A value converted to one of {@link Types}, by the rules of the getters. */
    static @Nullable Object as(@Nullable Object given, int sqlType, ZoneId zone) throws SQLException {
        Object value = of(given);
        if (value == null) {
            return null;
        }
        return switch (sqlType) {
            case Types.BIT, Types.BOOLEAN -> Conversions.convert(value, Boolean.class, zone);
            case Types.TINYINT -> Conversions.convert(value, Byte.class, zone);
            case Types.SMALLINT -> Conversions.convert(value, Short.class, zone);
            case Types.INTEGER -> Conversions.convert(value, Integer.class, zone);
            case Types.BIGINT -> Conversions.convert(value, Long.class, zone);
            case Types.REAL -> Conversions.convert(value, Float.class, zone);
            case Types.FLOAT, Types.DOUBLE -> Conversions.convert(value, Double.class, zone);
            case Types.DECIMAL, Types.NUMERIC -> Conversions.convert(value, BigDecimal.class, zone);
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.CLOB,
                    Types.NCLOB -> text(value);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                Conversions.convert(value, byte[].class, zone);
            case Types.DATE ->
                value instanceof CalendarValue time ? time.asDay() : Conversions.convert(value, LocalDate.class, zone);
            case Types.TIME ->
                value instanceof CalendarValue time
                        ? JdbcTimes.wallClock(time.time(), time.zone()).toLocalTime()
                        : Conversions.convert(value, LocalTime.class, zone);
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> timestamp(value, zone);
            case Types.ARRAY, Types.STRUCT, Types.JAVA_OBJECT, Types.OTHER, Types.NULL -> value;
            default -> throw JdbcErrors.unsupported("parameters of the JDBC type " + sqlType);
        };
    }

    private static Object timestamp(Object value, ZoneId zone) throws SQLException {
        if (value instanceof CalendarValue time) {
            try {
                return time.asTimestamp();
            } catch (SinterException e) {
                throw JdbcErrors.from(e);
            }
        }
        return value instanceof Instant ? value : Conversions.convert(value, LocalDateTime.class, zone);
    }

    private static String text(Object value) throws SQLException {
        if (value instanceof byte[] || value instanceof Collection<?> || value instanceof Map<?, ?>) {
            throw JdbcErrors.of("07006", "Cannot pass bytes or a collection as text");
        }
        return value instanceof BigDecimal number ? checkSize(number).toPlainString() : value.toString();
    }

    static BigDecimal checkSize(BigDecimal number) throws SQLException {
        try {
            return Numerals.checkSize(number);
        } catch (SinterException e) {
            throw JdbcErrors.from(e);
        }
    }

    private static Object contents(Object value) throws SQLException {
        if (value instanceof SinterArray array) {
            return array.asArgument();
        } else if (value instanceof SinterStruct) {
            return value;
        } else if (value instanceof byte[] bytes) {
            return bytes.clone();
        } else if (value instanceof InputStream stream) {
            return Streams.bytes(stream, Streams.TO_THE_END);
        } else if (value instanceof Reader stream) {
            return Streams.text(stream, Streams.TO_THE_END);
        } else if (value instanceof Blob blob) {
            return Streams.bytes(blob.getBinaryStream(), blob.length());
        } else if (value instanceof Clob clob) {
            return Streams.text(clob.getCharacterStream(), clob.length());
        } else if (value instanceof Array array) {
            return elements(array.getArray());
        } else if (value instanceof Collection<?> collection) {
            return elements(collection.toArray());
        } else if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                entries.put(of(entry.getKey()), of(entry.getValue()));
            }
            return entries;
        }
        return value.getClass().isArray() ? elements(value) : value;
    }

    /** The elements of a Java array, which may be of primitives. */
    static List<@Nullable Object> elements(Object array) throws SQLException {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int i = 0; i < java.lang.reflect.Array.getLength(array); i++) {
            elements.add(of(java.lang.reflect.Array.get(array, i)));
        }
        return elements;
    }
}
