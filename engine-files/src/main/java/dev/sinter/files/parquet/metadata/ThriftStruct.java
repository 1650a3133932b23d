package dev.sinter.files.parquet.metadata;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed Thrift struct. Its fields are of their declared types, and the required ones are there. */
public final class ThriftStruct {
    /** Stands for an optional struct that is absent. */
    public static final ThriftStruct EMPTY = new ThriftStruct(new Object[0], null, true);

    private final @Nullable Object[] values;
    private final @Nullable ThriftField member;
    private final boolean empty;

    ThriftStruct(@Nullable Object[] values, @Nullable ThriftField member, boolean empty) {
        this.values = values;
        this.member = member;
        this.empty = empty;
    }

    /** The field that a union holds; null if it holds none, or one of a later version. */
    public @Nullable ThriftField member() {
        return member;
    }

    /** Whether it has no field at all, known or not. */
    public boolean isEmpty() {
        return empty;
    }

    public boolean has(ThriftField field) {
        return get(field) != null;
    }

    public long number(ThriftField field, long fallback) {
        return get(field) instanceof Long value ? value : fallback;
    }

    /** A number from 0 to {@code most} that must be there, named as an error should name it. */
    public long count(ThriftField field, long most, String name) {
        if (!(get(field) instanceof Long value)) {
            throw Corruption.of(name + " is missing");
        }
        if (value < 0 || value > most) {
            throw Corruption.of(name + " is " + value + ", which is not from 0 to " + most);
        }
        return value;
    }

    /** A {@link #count} that fits an {@code int}. */
    public int size(ThriftField field, String name) {
        return (int) count(field, Integer.MAX_VALUE, name);
    }

    public boolean flag(ThriftField field, boolean fallback) {
        return get(field) instanceof Boolean value ? value : fallback;
    }

    public byte @Nullable [] bytes(ThriftField field) {
        return get(field) instanceof byte[] value ? value : null;
    }

    /** A string, or the empty one. */
    public String text(ThriftField field) {
        return get(field) instanceof byte[] value ? new String(value, StandardCharsets.UTF_8) : "";
    }

    /** A struct, or one without fields. */
    public ThriftStruct struct(ThriftField field) {
        return get(field) instanceof ThriftStruct value ? value : EMPTY;
    }

    /** A list's elements, as Boolean, Long, byte[], ThriftStruct or ChunkMetadata. None if it is absent. */
    public <T> List<T> list(ThriftField field, Class<T> kind) {
        if (!(get(field) instanceof Object[] elements)) {
            return List.of();
        }
        List<T> list = new ArrayList<>(elements.length);
        for (Object element : elements) {
            list.add(kind.cast(element));
        }
        return list;
    }

    private @Nullable Object get(ThriftField field) {
        return field.id < values.length ? values[field.id] : null;
    }
}
