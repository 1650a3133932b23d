package dev.sinter.types;

import dev.sinter.SinterException;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The application's notes on a {@link StructField}, such as its comment. They change no result. Reading a key that is
 * missing, or as another type, is an error, SQLSTATE 42704.
 *
 * <pre>{@code
 * Metadata unit = new MetadataBuilder().putString("unit", "kg").build();
 * }</pre>
 */
@SuppressWarnings("serial")
public final class Metadata implements Serializable {
    private static final Metadata EMPTY = new Metadata(Map.of());

    private final Map<String, @Nullable Object> entries;

    Metadata(Map<String, @Nullable Object> entries) {
        this.entries = entries;
    }

    /** The same as {@link #empty}. */
    public Metadata() {
        this(Map.of());
    }

    public static Metadata empty() {
        return EMPTY;
    }

    /** Reads what {@link #json} wrote. */
    public static Metadata fromJson(String json) {
        if (TypeJson.parse(json) instanceof Map<?, ?> members) {
            return of(members);
        }
        throw new SinterException("42K07", "Metadata must be a JSON object");
    }

    static Metadata of(Map<?, ?> members) {
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        members.forEach((key, value) -> entries.put((String) key, nested(value)));
        return new Metadata(entries);
    }

    public boolean contains(String key) {
        return entries.containsKey(key);
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public long getLong(String key) {
        return as(Long.class, key, entries.get(key));
    }

    public long[] getLongArray(String key) {
        List<?> elements = as(List.class, key, entries.get(key));
        long[] array = new long[elements.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = as(Long.class, key, elements.get(i));
        }
        return array;
    }

    public double getDouble(String key) {
        return as(Double.class, key, entries.get(key));
    }

    public double[] getDoubleArray(String key) {
        List<?> elements = as(List.class, key, entries.get(key));
        double[] array = new double[elements.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = as(Double.class, key, elements.get(i));
        }
        return array;
    }

    public boolean getBoolean(String key) {
        return as(Boolean.class, key, entries.get(key));
    }

    public boolean[] getBooleanArray(String key) {
        List<?> elements = as(List.class, key, entries.get(key));
        boolean[] array = new boolean[elements.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = as(Boolean.class, key, elements.get(i));
        }
        return array;
    }

    public String getString(String key) {
        return as(String.class, key, entries.get(key));
    }

    public String[] getStringArray(String key) {
        List<?> elements = as(List.class, key, entries.get(key));
        String[] array = new String[elements.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = as(String.class, key, elements.get(i));
        }
        return array;
    }

    public Metadata getMetadata(String key) {
        return as(Metadata.class, key, entries.get(key));
    }

    public Metadata[] getMetadataArray(String key) {
        List<?> elements = as(List.class, key, entries.get(key));
        Metadata[] array = new Metadata[elements.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = as(Metadata.class, key, elements.get(i));
        }
        return array;
    }

    /** A JSON object of the entries. */
    public String json() {
        return TypeJson.text(entries, false);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Metadata that && entries.equals(that.entries);
    }

    @Override
    public int hashCode() {
        return entries.hashCode();
    }

    @Override
    public String toString() {
        return json();
    }

    Map<String, @Nullable Object> entries() {
        return entries;
    }

    private static @Nullable Object nested(@Nullable Object value) {
        if (value instanceof List<?> elements) {
            return elements.stream().map(Metadata::nested).toList();
        }
        return value instanceof Map<?, ?> members ? of(members) : value;
    }

    private static <T> T as(Class<T> kind, String key, @Nullable Object value) {
        if (value == null || !kind.isInstance(value)) {
            throw new SinterException("42704", "The metadata has no " + kind.getSimpleName() + " under `" + key + "`");
        }
        return kind.cast(value);
    }
}
