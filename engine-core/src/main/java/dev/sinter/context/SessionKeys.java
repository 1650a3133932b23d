package dev.sinter.context;

import dev.sinter.SinterException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The keys that were set in a session, with their text: what {@code ${key}} stands for. An application's own keys are
 * case-sensitive, as in Spark. Immutable.
 */
public final class SessionKeys {
    public static final SessionKeys NONE = new SessionKeys(Map.of());

    /** The key that turns {@code ${key}} on and off. */
    public static final String SUBSTITUTE = "spark.sql.variable.substitute";

    /** The most characters in all keys and values together. */
    public static final int MAX_CHARACTERS = 4 << 20;

    private static final int MAX_KEYS = 10_000;

    /** They all lead to the same keys. A key that is set through one is never taken for a setting. */
    private static final List<String> PREFIXES = List.of("hivevar:", "hiveconf:", "spark:", "sparkconf:");

    /** Each key as it was spelled, and its value, by the form under which its spellings are equal. */
    private final Map<String, Map.Entry<String, String>> entries;

    private SessionKeys(Map<String, Map.Entry<String, String>> entries) {
        this.entries = entries;
    }

    /** A key without its {@code hivevar:} or the like. */
    public static String withoutPrefix(String key) {
        for (String prefix : PREFIXES) {
            if (key.startsWith(prefix)) {
                return key.substring(prefix.length());
            }
        }
        return key;
    }

    /** Whether a key means nothing to Sinter or to Spark. */
    public static boolean isApplications(String key) {
        return Setting.find(key) == null && !SparkKeys.isSparks(key);
    }

    /** Whether a key only tunes a cluster, which is told of it when it runs a query. */
    public static boolean tunesSpark(String key) {
        return Setting.find(key) == null && SparkKeys.isTuning(key);
    }

    private static String identity(String key) {
        String name = withoutPrefix(key);
        return isApplications(name) ? name : SparkKeys.currentName(name).toLowerCase(Locale.ROOT);
    }

    public @Nullable String get(String key) {
        Map.Entry<String, String> entry = entries.isEmpty() ? null : entries.get(identity(key));
        return entry == null ? null : entry.getValue();
    }

    public boolean substitutes() {
        String flag = get(SUBSTITUTE);
        return flag == null || new SettingValue(SUBSTITUTE, flag.strip()).flag();
    }

    public boolean hasApplicationKeys() {
        return entries.keySet().stream().anyMatch(SessionKeys::isApplications);
    }

    /** These keys with one changed, or with a null value without it. */
    public SessionKeys with(String key, @Nullable String value) {
        Map<String, Map.Entry<String, String>> next = new HashMap<>(entries);
        if (value == null) {
            next.remove(identity(key));
        } else {
            next.put(identity(key), Map.entry(withoutPrefix(key), value));
        }
        long characters = 0;
        for (Map.Entry<String, String> entry : next.values()) {
            characters += (long) entry.getKey().length() + entry.getValue().length();
        }
        if (next.size() > MAX_KEYS || characters > MAX_CHARACTERS) {
            throw new SinterException(
                    "54000",
                    "A session keeps at most " + MAX_KEYS + " keys, of " + MAX_CHARACTERS + " characters in all");
        }
        return new SessionKeys(next);
    }

    /** The values by their keys, in the keys' order. */
    public Map<String, String> toMap() {
        Map<String, String> all = new TreeMap<>();
        entries.values().forEach(entry -> all.put(entry.getKey(), entry.getValue()));
        return all;
    }

    /** Every setting with the value in force, and the other keys that were set, in the keys' order. */
    public Map<String, String> beside(Settings settings) {
        Map<String, String> all = toMap();
        all.keySet().removeIf(key -> Setting.find(key) != null);
        all.putAll(settings.toMap());
        return all;
    }
}
