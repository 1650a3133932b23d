package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.encoding.JdbcTimes;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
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
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The objects that setters take, as values that cannot change afterwards. */
final class Arguments {
    private Arguments() {}

    /** A {@link ZonedDateTime} in the result is a {@link Timestamp} with the zone of its calendar. */
    static @Nullable Object of(@Nullable Object value) throws SQLException {
        if (value == null
                || value instanceof String
                || value instanceof Long
                || value instanceof Integer
                || value instanceof Double
                || value instanceof BigDecimal
                || value instanceof LocalDate) {
            return value;
        } else if (value instanceof Date day) {
            return checked(() -> JdbcTimes.day(day));
        } else if (value instanceof Timestamp time) {
            return time.clone();
        } else if (value instanceof Time || value instanceof LocalTime) {
            throw JdbcErrors.unsupported("a time of day as a parameter, since there is no TIME type");
        } else if (value instanceof java.util.Date time) {
            return Timestamp.from(time.toInstant());
        } else if (value instanceof Calendar calendar) {
            return calendar.toInstant().atZone(calendar.getTimeZone().toZoneId());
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

    /** A date or timestamp as the calendar's zone shows it. */
    static Object inCalendar(java.util.Date value, Calendar calendar) throws SQLException {
        if (value instanceof Timestamp time) {
            return time.toInstant().atZone(calendar.getTimeZone().toZoneId());
        }
        return checked(() -> JdbcTimes.day(value, calendar.getTimeZone()));
    }

    private static Object checked(Supplier<Object> conversion) throws SQLException {
        try {
            return conversion.get();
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
        Object plain = value instanceof Timestamp time
                ? checked(() -> JdbcTimes.wallClock(time))
                : value instanceof ZonedDateTime time ? time.toLocalDateTime() : value;
        boolean isInstant = value instanceof Timestamp || value instanceof ZonedDateTime || value instanceof Instant;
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
            case Types.DATE -> Conversions.convert(plain, LocalDate.class, zone);
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                isInstant ? value : Conversions.convert(value, LocalDateTime.class, zone);
            case Types.ARRAY, Types.STRUCT, Types.JAVA_OBJECT, Types.OTHER, Types.NULL -> value;
            default -> throw JdbcErrors.unsupported("parameters of the JDBC type " + sqlType);
        };
    }

    private static String text(Object value) throws SQLException {
        if (value instanceof byte[] || value instanceof Collection<?> || value instanceof Map<?, ?>) {
            throw JdbcErrors.of("07006", "Cannot pass bytes or a collection as text");
        }
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    private static Object contents(Object value) throws SQLException {
        if (value instanceof SinterArray || value instanceof SinterStruct) {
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
