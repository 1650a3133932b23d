package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.TimeType;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Struct;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a result set's values with the getters that lose nothing. Whether they fit is for their column to say. */
final class RemoteValues {
    private static final int ELEMENT_COLUMN = 2;

    /** Drivers give an infinite date or time as the furthest that they can hold. */
    private static final int INFINITE_DATE_YEAR = 5_881_000;

    private static final int INFINITE_TIMESTAMP_YEAR = 290_000;

    private final ZoneId zone;
    private final boolean approximate;
    private final boolean prefersNtz;

    /** With {@code approximate}, a decimal that goes to a float or double column becomes the nearest such number. */
    RemoteValues(ZoneId zone, boolean approximate, boolean prefersNtz) {
        this.zone = zone;
        this.approximate = approximate;
        this.prefersNtz = prefersNtz;
    }

    /** The type in which values of another are loaded, unless the user chooses one. */
    DataType preferred(DataType type) {
        return type == AtomicType.TIMESTAMP_NTZ && !prefersNtz ? AtomicType.TIMESTAMP : type;
    }

    /** What a {@link DeferredColumn} gives, under the rules for the values that are read directly. */
    @Nullable
    Object fitted(@Nullable Object value, DataType to) {
        if (approximate
                && to == AtomicType.FLOAT
                && value instanceof Double real
                && Float.isFinite(real.floatValue())) {
            return real.floatValue();
        }
        return placed(value, to);
    }

    /** Numbers and booleans go unboxed. */
    void copy(ResultSet rows, int index, DataType from, DataType to, ColumnWriter column) throws SQLException {
        if (from.isIntegral() && to != AtomicType.STRING) {
            long value = rows.getLong(index);
            if (!rows.wasNull()) {
                column.append(value);
                return;
            }
        } else if (from == AtomicType.DOUBLE && to == AtomicType.DOUBLE) {
            double value = rows.getDouble(index);
            if (!rows.wasNull()) {
                column.append(value);
                return;
            }
        } else {
            column.appendObject(read(rows, index, from, to));
            return;
        }
        column.appendNull();
    }

    @Nullable
    Object read(ResultSet rows, int index, DataType from, DataType to) throws SQLException {
        if (to == AtomicType.STRING) {
            return rows.getString(index);
        }
        Object value = fetch(rows, index, from, to);
        return rows.wasNull() ? null : value;
    }

    private @Nullable Object fetch(ResultSet rows, int index, DataType from, DataType to) throws SQLException {
        return switch (from.kind()) {
            case BOOLEAN -> rows.getBoolean(index);
            case BYTE, SHORT, INT, LONG -> rows.getLong(index);
            case FLOAT -> rows.getFloat(index);
            case DOUBLE -> rows.getDouble(index);
            case DECIMAL -> decimal(rows, index, to);
            case NULL, CALENDAR_INTERVAL -> rows.getString(index);
            case STRING, TIME -> placed(rows.getString(index), to);
            case BINARY -> rows.getBytes(index);
            case DATE -> finite(temporal(rows, index, LocalDate.class));
            case TIMESTAMP -> finite(temporal(rows, index, OffsetDateTime.class));
            case TIMESTAMP_NTZ -> placed(finite(temporal(rows, index, LocalDateTime.class)), to);
            case ARRAY -> {
                Object value = rows.getObject(index);
                yield value instanceof Array elements && to instanceof ArrayType wanted
                        ? elements(elements, ((ArrayType) from).element(), wanted.element())
                        : plain(value);
            }
            case DAY_TIME_INTERVAL, YEAR_MONTH_INTERVAL, VARIANT, MAP, STRUCT, OBJECT -> plain(rows.getObject(index));
        };
    }

    private @Nullable Object decimal(ResultSet rows, int index, DataType to) throws SQLException {
        if (approximate && to.isFloating()) {
            double nearest = rows.getDouble(index);
            if (to == AtomicType.FLOAT && Float.isFinite((float) nearest)) {
                return (float) nearest;
            }
            return nearest;
        }
        // NaN and the infinities come as doubles.
        Object number = rows.getObject(index);
        return number == null || number instanceof Number ? number : rows.getBigDecimal(index);
    }

    private List<@Nullable Object> elements(Array array, DataType from, DataType to) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        try (ResultSet elements = array.getResultSet()) {
            if (!(from instanceof ArrayType) && holdsArrays(elements)) {
                throw new SinterException("2202E", "An array has more dimensions than its column's type");
            }
            while (elements.next()) {
                // DuckDB has no text for a time in an array.
                values.add(
                        to instanceof TimeType && elements.getObject(ELEMENT_COLUMN) instanceof LocalTime time
                                ? time
                                : read(elements, ELEMENT_COLUMN, from, to));
            }
        } catch (SQLFeatureNotSupportedException e) {
            values.clear();
            Object all = array.getArray();
            for (int i = 0; i < java.lang.reflect.Array.getLength(all); i++) {
                values.add(plain(java.lang.reflect.Array.get(all, i)));
            }
        }
        return values;
    }

    private static boolean holdsArrays(ResultSet elements) throws SQLException {
        try {
            return elements.getMetaData().getColumnType(ELEMENT_COLUMN) == Types.ARRAY;
        } catch (SQLFeatureNotSupportedException e) {
            return false;
        }
    }

    /** A nested value as lists and maps. */
    private static @Nullable Object plain(@Nullable Object value) throws SQLException {
        if (value instanceof Array array) {
            return plain(array.getArray());
        } else if (value instanceof Struct struct) {
            return plain(struct.getAttributes());
        } else if (value instanceof Object[] parts) {
            return plain(Arrays.asList(parts));
        } else if (value instanceof List<?> parts) {
            List<@Nullable Object> list = new ArrayList<>(parts.size());
            for (Object part : parts) {
                list.add(plain(part));
            }
            return list;
        } else if (value instanceof Map<?, ?> entries) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                map.put(plain(entry.getKey()), plain(entry.getValue()));
            }
            return map;
        }
        return value;
    }

    /** The classes of {@code java.sql} pass through the JVM's zone and calendar, so they are only for old drivers. */
    private static @Nullable Object temporal(ResultSet rows, int index, Class<?> kind) throws SQLException {
        try {
            return rows.getObject(index, kind);
        } catch (SQLFeatureNotSupportedException | AbstractMethodError e) {
            return rows.getObject(index);
        }
    }

    private static @Nullable Object finite(@Nullable Object value) {
        int year = 0;
        if (value instanceof LocalDate day) {
            year = day.getYear();
        } else if (value instanceof LocalDateTime wall) {
            year = wall.getYear();
        } else if (value instanceof OffsetDateTime time) {
            year = time.getYear();
        }
        if (Math.abs(year) > (value instanceof LocalDate ? INFINITE_DATE_YEAR : INFINITE_TIMESTAMP_YEAR)) {
            throw new SinterException("22008", "The date or time is infinite, or too far out to tell from infinity");
        }
        return value;
    }

    private @Nullable Object placed(@Nullable Object value, DataType to) {
        if (to instanceof TimeType && value instanceof String text) {
            return TimeSurvey.parse(text);
        }
        if (to != AtomicType.TIMESTAMP || !(value instanceof LocalDateTime wall)) {
            return value;
        }
        if (zone.getRules().getValidOffsets(wall).isEmpty()) {
            throw new SinterException("22008", wall + " does not exist in the time zone " + zone);
        }
        return wall.atZone(zone);
    }
}
