package dev.sinter;

import dev.sinter.datetime.JdbcTimes;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One row of a result, with its columns counted from 0. Rows are equal when their values are.
 *
 * <p>Values are boxed primitives, {@code String}, {@code byte[]}, {@code BigDecimal}, {@code LocalDate},
 * {@code LocalTime}, {@code Instant}, {@code Period} and {@code Duration} for the two kinds of interval, and {@code List} for arrays. A
 * typed getter widens integers and floats, and fails on any other type; one that gives a primitive fails on NULL.
 *
 * <pre>{@code
 * Row row = session.sql("SELECT 7 AS n, 'x' AS s").first();
 * int n = row.getInt(0);
 * String s = row.getAs("s");
 * }</pre>
 */
@SuppressWarnings("serial")
public sealed class Row implements Serializable permits GenericRow {
    private final @Nullable Schema schema;
    private final @Nullable Object[] values;

    /** That of the session whose result this is. */
    private final @Nullable ZoneId zone;

    Row(@Nullable Schema schema, @Nullable Object[] values) {
        this(schema, values, null);
    }

    Row(@Nullable Schema schema, @Nullable Object[] values, @Nullable ZoneId zone) {
        this.zone = zone;
        this.schema = schema;
        this.values = values;
    }

    /** The columns. A row from {@link RowFactory} has none, and fails. */
    public StructType schema() {
        return StructType.of(columns());
    }

    /** The same as {@link #size}. */
    public int length() {
        return values.length;
    }

    /** The number of columns. */
    public int size() {
        return values.length;
    }

    /** The position of the column with this name, in any case if none has it exactly. */
    public int fieldIndex(String name) {
        return columns().indexOf(name);
    }

    /** The same as {@link #get}. */
    public @Nullable Object apply(int index) {
        return get(index);
    }

    public boolean anyNull() {
        return Arrays.asList(values).contains(null);
    }

    /** A value, or null for NULL. */
    public @Nullable Object get(int index) {
        if (index < 0 || index >= values.length) {
            throw new SinterException("42703", "There is no column " + index + " in a row of " + values.length);
        }
        return values[index];
    }

    public boolean isNullAt(int index) {
        return get(index) == null;
    }

    /** A value as the class that the caller expects, unchecked. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T> @Nullable T getAs(int index) {
        return (T) get(index);
    }

    /** As {@link #getAs(int)}, by the column's name. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public <T> @Nullable T getAs(String name) {
        return getAs(fieldIndex(name));
    }

    public boolean getBoolean(int index) {
        return present(index, Boolean.class);
    }

    public byte getByte(int index) {
        return present(index, Byte.class);
    }

    public short getShort(int index) {
        return get(index) instanceof Byte narrower ? narrower : present(index, Short.class);
    }

    public int getInt(int index) {
        return isSmallInteger(index) ? getShort(index) : present(index, Integer.class);
    }

    public long getLong(int index) {
        return isSmallInteger(index) || get(index) instanceof Integer ? getInt(index) : present(index, Long.class);
    }

    public float getFloat(int index) {
        return present(index, Float.class);
    }

    public double getDouble(int index) {
        return get(index) instanceof Float narrower ? narrower : present(index, Double.class);
    }

    public @Nullable String getString(int index) {
        return typed(index, String.class);
    }

    public byte @Nullable [] getBytes(int index) {
        return typed(index, byte[].class);
    }

    public @Nullable BigDecimal getDecimal(int index) {
        return typed(index, BigDecimal.class);
    }

    public @Nullable LocalDate getLocalDate(int index) {
        return get(index) instanceof Date day ? JdbcTimes.day(day) : typed(index, LocalDate.class);
    }

    public @Nullable LocalTime getLocalTime(int index) {
        return typed(index, LocalTime.class);
    }

    /** A timestamp_ntz. */
    public @Nullable LocalDateTime getLocalDateTime(int index) {
        return typed(index, LocalDateTime.class);
    }

    public @Nullable Instant getInstant(int index) {
        return get(index) instanceof Timestamp time ? JdbcTimes.instant(time) : typed(index, Instant.class);
    }

    public @Nullable Date getDate(int index) {
        LocalDate day = getLocalDate(index);
        return day == null ? null : JdbcTimes.date(day);
    }

    /** A timestamp, or a timestamp_ntz in the JVM's time zone. */
    public @Nullable Timestamp getTimestamp(int index) {
        if (get(index) instanceof LocalDateTime wall) {
            return JdbcTimes.timestamp(wall);
        }
        Instant instant = getInstant(index);
        return instant == null ? null : JdbcTimes.timestamp(instant);
    }

    /** An array's elements, which may be null. */
    @SuppressWarnings("unchecked")
    public <T> @Nullable List<T> getList(int index) {
        if (get(index) instanceof Object[] array) {
            return (List<T>) Arrays.asList(array);
        }
        return (List<T>) typed(index, List.class);
    }

    /** The same as {@link #getList}. */
    public <T> @Nullable List<T> getSeq(int index) {
        return getList(index);
    }

    /** A map, with its entries in order, or null for NULL. */
    @SuppressWarnings("unchecked")
    public <K, V> @Nullable Map<K, V> getMap(int index) {
        return (Map<K, V>) typed(index, Map.class);
    }

    /** The same as {@link #getMap}. */
    public <K, V> @Nullable Map<K, V> getJavaMap(int index) {
        return getMap(index);
    }

    /** A struct, or null for NULL. */
    public @Nullable Row getStruct(int index) {
        return typed(index, Row.class);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row that
                && Objects.equals(content(Arrays.asList(values)), content(Arrays.asList(that.values)));
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(content(Arrays.asList(values)));
    }

    /** The values between brackets, as in {@code [7,x,null]}. */
    @Override
    public String toString() {
        return text(Arrays.asList(values));
    }

    /** The values with nothing between them. */
    public String mkString() {
        return mkString("");
    }

    public String mkString(String separator) {
        return mkString("", separator, "");
    }

    public String mkString(String start, String separator, String end) {
        StringJoiner joined = new StringJoiner(separator, start, end);
        for (Object value : values) {
            joined.add(text(value));
        }
        return joined.toString();
    }

    /**
     * A JSON object of the columns, NULLs included, with bytes in Base64. As in Spark, a timestamp is given to the
     * second: in the session's zone for a result, and otherwise in the JVM's. {@link Dataset#toJSON} keeps fractions.
     */
    public String json() {
        return RowJson.of(this, zone, false);
    }

    /** As {@link #json}, indented. */
    public String prettyJson() {
        return RowJson.of(this, zone, true);
    }

    /** This row, which cannot change. */
    public Row copy() {
        return this;
    }

    boolean hasSchema() {
        return schema != null;
    }

    String nameOf(int index) {
        return schema == null ? "col" + (index + 1) : schema.field(index).name();
    }

    Schema columns() {
        if (schema == null) {
            throw new SinterException("42703", "A row from RowFactory has no schema: read it by position");
        }
        return schema;
    }

    private boolean isSmallInteger(int index) {
        return get(index) instanceof Byte || get(index) instanceof Short;
    }

    private <T> T present(int index, Class<T> kind) {
        T value = typed(index, kind);
        if (value == null) {
            throw new SinterException("22004", "The column `" + nameOf(index) + "` is NULL: check isNullAt first");
        }
        return value;
    }

    private <T> @Nullable T typed(int index, Class<T> kind) {
        Object value = get(index);
        if (value != null && !kind.isInstance(value)) {
            String type = schema == null
                    ? value.getClass().getSimpleName()
                    : schema.field(index).type().sql();
            throw new SinterException(
                    "42K09", "Cannot read the " + type + " column `" + nameOf(index) + "` as " + kind.getSimpleName());
        }
        return kind.cast(value);
    }

    /** A stand-in whose {@code equals} compares bytes and arrays by content, and numbers and times by value. */
    static @Nullable Object content(@Nullable Object value) {
        if (value instanceof List<?> list) {
            List<@Nullable Object> contents = new ArrayList<>(list.size());
            for (Object element : list) {
                contents.add(content(element));
            }
            return contents;
        }
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> contents = new HashMap<>();
            map.forEach((key, item) -> contents.put(content(key), content(item)));
            return contents;
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros();
        }
        if (value instanceof Double || value instanceof Float) {
            double real = ((Number) value).doubleValue();
            boolean whole = real == Math.rint(real) && Math.abs(real) < 0x1p63;
            return whole ? (Object) (long) real : (Object) real;
        } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        } else if (value instanceof Date day) {
            return day.toLocalDate();
        } else if (value instanceof Timestamp time) {
            return time.toInstant();
        } else if (value instanceof Period period) {
            return period.normalized();
        } else if (value instanceof byte[] bytes) {
            return ByteBuffer.wrap(bytes);
        }
        return value != null && value.getClass().isArray() ? content(JavaLiterals.elements(value)) : value;
    }

    private static String text(@Nullable Object value) {
        if (value instanceof List<?> list) {
            StringJoiner elements = new StringJoiner(",", "[", "]");
            for (Object element : list) {
                elements.add(text(element));
            }
            return elements.toString();
        }
        if (value instanceof Map<?, ?> map) {
            StringJoiner entries = new StringJoiner(",", "{", "}");
            map.forEach((key, item) -> entries.add(text(key) + ":" + text(item)));
            return entries.toString();
        }
        if (value instanceof byte[] bytes) {
            return "0x" + HexFormat.of().formatHex(bytes);
        }
        return value != null && value.getClass().isArray() ? text(JavaLiterals.elements(value)) : String.valueOf(value);
    }
}
