package dev.sinter;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Settings for a builder, which checks them when it takes them.
 *
 * <pre>{@code
 * Session.builder().config(new SparkConf().setAppName("orders").setMaster("local[2]")).getOrCreate();
 * }</pre>
 */
public final class SparkConf {
    private final Map<String, String> entries = new LinkedHashMap<>();

    /** Starts empty. No system property is read. */
    public SparkConf() {}

    public SparkConf set(String key, String value) {
        entries.put(Objects.requireNonNull(key, "key"), Objects.requireNonNull(value, "value"));
        return this;
    }

    public SparkConf setIfMissing(String key, String value) {
        return contains(key) ? this : set(key, value);
    }

    public SparkConf setAppName(String name) {
        return set("spark.app.name", name);
    }

    public SparkConf setMaster(String master) {
        return set("spark.master", master);
    }

    public boolean contains(String key) {
        return entries.containsKey(key);
    }

    /** A key that has no value is an error, SQLSTATE 42704. */
    public String get(String key) {
        String value = entries.get(key);
        if (value == null) {
            throw new SinterException("42704", "The setting '" + key + "' has no value")
                    .named("SQL_CONF_NOT_FOUND", "sqlConf", key);
        }
        return value;
    }

    public String get(String key, String otherwise) {
        return entries.getOrDefault(key, otherwise);
    }

    Map<String, String> entries() {
        return entries;
    }
}
