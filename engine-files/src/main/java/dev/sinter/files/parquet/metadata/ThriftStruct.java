package dev.sinter.files.parquet.metadata;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed Thrift struct, whose fields go by their numbers in parquet.thrift. One of a wrong type counts as absent. */
public final class ThriftStruct {
    /** No struct of the format has more fields. */
    static final int FIELDS = 32;

    private @Nullable Object[] fields = new Object[10];
    private int first = -1;

    void put(int id, Object value) {
        if (first < 0) {
            first = id;
        }
        if (id >= 0 && id < FIELDS) {
            if (id >= fields.length) {
                fields = Arrays.copyOf(fields, FIELDS);
            }
            fields[id] = value;
        }
    }

    /** The number of the field that a union holds, or -1. */
    public int member() {
        return first;
    }

    public boolean has(int id) {
        return get(id) != null;
    }

    public long number(int id, long fallback) {
        return get(id) instanceof Long value ? value : fallback;
    }

    /** A required number from 0 to {@code most}, named as an error should name it. */
    public long count(int id, long most, String name) {
        if (!(get(id) instanceof Long value)) {
            throw Corruption.of(name + " is missing");
        }
        if (value < 0 || value > most) {
            throw Corruption.of(name + " is " + value + ", which is not from 0 to " + most);
        }
        return value;
    }

    /** A required number that fits an {@code int} and is not negative. */
    public int size(int id, String name) {
        return (int) count(id, Integer.MAX_VALUE, name);
    }

    public boolean flag(int id, boolean fallback) {
        return get(id) instanceof Boolean value ? value : fallback;
    }

    public byte @Nullable [] bytes(int id) {
        return get(id) instanceof byte[] value ? value : null;
    }

    /** A string, or the empty one. */
    public String text(int id) {
        return get(id) instanceof byte[] value ? new String(value, StandardCharsets.UTF_8) : "";
    }

    /** A struct, or one without fields. */
    public ThriftStruct struct(int id) {
        return get(id) instanceof ThriftStruct value ? value : new ThriftStruct();
    }

    /** A list's elements, which must be of one class: Long, Boolean, byte[] or ThriftStruct. None if it is absent. */
    public <T> List<T> list(int id, Class<T> kind) {
        if (!(get(id) instanceof Object[] values)) {
            return List.of();
        }
        List<T> list = new ArrayList<>(values.length);
        for (Object value : values) {
            if (!kind.isInstance(value)) {
                throw Corruption.of("a list in the metadata has elements of the wrong type");
            }
            list.add(kind.cast(value));
        }
        return list;
    }

    private @Nullable Object get(int id) {
        return id < fields.length ? fields[id] : null;
    }
}
