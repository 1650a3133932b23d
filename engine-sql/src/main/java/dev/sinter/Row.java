package dev.sinter;

import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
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
 * {@code Instant}, {@code Period} and {@code Duration} for the two kinds of interval, and {@code List} for arrays. A
 * typed getter widens integers and floats, and fails on any other type; one that gives a primitive fails on NULL.
 *
 * <pre>{@code
 * Row row = session.sql("SELECT 7 AS n, 'x' AS s").first();
 * int n = row.getInt(0);
 * String s = row.getAs("s");
 * }</pre>
 */
public final class Row {
    private final Schema schema;
    private final @Nullable Object[] values;

    Row(Schema schema, @Nullable Object[] values) {
        this.schema = schema;
        this.values = values;
    }

    public Schema schema() {
        return schema;
    }

    /** The number of columns. */
    public int size() {
        return values.length;
    }

    /** The position of the one column with this name, in any case. */
    public int fieldIndex(String name) {
        int found = -1;
        for (int i = 0; i < values.length; i++) {
            if (schema.field(i).name().equalsIgnoreCase(name)) {
                if (found >= 0) {
                    throw new SinterException("42702", "The row has several columns named `" + name + "`");
                }
                found = i;
            }
        }
        if (found < 0) {
            throw new SinterException("42703", "The row has no column `" + name + "`");
        }
        return found;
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
        return typed(index, LocalDate.class);
    }

    /** A timestamp_ntz. */
    public @Nullable LocalDateTime getLocalDateTime(int index) {
        return typed(index, LocalDateTime.class);
    }

    public @Nullable Instant getInstant(int index) {
        return typed(index, Instant.class);
    }

    /** An array's elements, which may be null. */
    @SuppressWarnings("unchecked")
    public <T> @Nullable List<T> getList(int index) {
        return (List<T>) typed(index, List.class);
    }

    /** A map, with its entries in order, or null for NULL. */
    @SuppressWarnings("unchecked")
    public <K, V> @Nullable Map<K, V> getMap(int index) {
        return (Map<K, V>) typed(index, Map.class);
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

    private boolean isSmallInteger(int index) {
        return get(index) instanceof Byte || get(index) instanceof Short;
    }

    private <T> T present(int index, Class<T> kind) {
        T value = typed(index, kind);
        if (value == null) {
            throw new SinterException(
                    "22004", "The column `" + schema.field(index).name() + "` is NULL: check isNullAt first");
        }
        return value;
    }

    private <T> @Nullable T typed(int index, Class<T> kind) {
        Object value = get(index);
        if (value != null && !kind.isInstance(value)) {
            Field field = schema.field(index);
            throw new SinterException(
                    "42K09",
                    "Cannot read the " + field.type() + " column `" + field.name() + "` as " + kind.getSimpleName());
        }
        return kind.cast(value);
    }

    /** A stand-in whose {@code equals} compares bytes by content and decimals by value. */
    private static @Nullable Object content(@Nullable Object value) {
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
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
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
        return value instanceof byte[] bytes ? "0x" + HexFormat.of().formatHex(bytes) : String.valueOf(value);
    }
}
