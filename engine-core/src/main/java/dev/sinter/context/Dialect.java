package dev.sinter.context;

import dev.sinter.SinterException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The settings that decide what a query means. They are read during analysis, which picks each operation's method by
 * them, and a view keeps those of its creation.
 */
public final class Dialect {
    /** Four-digit years, and other fields as numbers, with separators between them all. */
    private static final String SHARED_PATTERN = "(?:(?:yyyy|MM?|dd?|HH?|mm?|ss?)(?:[-/.: ]|'T'|$)){1,6}";

    private final ZoneId zone;

    /** Only the choices that are not the defaults. */
    private final Map<Setting, String> chosen;

    private final boolean ansi;

    private Dialect(ZoneId zone, Map<Setting, String> chosen) {
        this.zone = zone;
        this.chosen = chosen;
        this.ansi = chosen.isEmpty() || !chosen.containsKey(Setting.ANSI);
    }

    /** Spark 4's defaults, in a time zone. */
    public static Dialect of(ZoneId zone) {
        return new Dialect(zone, Map.of());
    }

    /** The zone in which timestamps are read and shown. */
    public ZoneId zone() {
        return zone;
    }

    /** Whether overflow and bad values are errors. Otherwise they wrap around or give NULL, as in Spark 3. */
    public boolean ansi() {
        return ansi;
    }

    /** Whether a key that a new map gets twice keeps its last value, and is no error. */
    public boolean lastKeyWins() {
        return chosen.containsKey(Setting.MAP_KEY_DEDUP_POLICY);
    }

    /** Whether the size of a NULL array or map is -1. */
    public boolean sizesNull() {
        return !ansi && !chosen.containsKey(Setting.LEGACY_SIZE_OF_NULL);
    }

    /** Whether a decimal result that needs over 38 digits keeps its fraction, at the cost of its whole digits. */
    public boolean keepsScale() {
        return chosen.containsKey(Setting.DECIMAL_PRECISION_LOSS);
    }

    /** Which casts INSERT makes by itself: {@code ansi}, {@code legacy} or {@code strict}. */
    public String storeAssignmentPolicy() {
        return text(Setting.STORE_ASSIGNMENT_POLICY);
    }

    /** Whose patterns for dates are meant: {@code corrected}, {@code legacy} or {@code exception}. */
    public String timeParserPolicy() {
        return text(Setting.TIME_PARSER_POLICY);
    }

    /** Whether the application gets dates and timestamps in the classes of {@code java.time}, or of {@code java.sql}. */
    public boolean javaTime() {
        return !chosen.containsKey(Setting.JAVA_TIME);
    }

    /** The value of one of the dialect's settings, or null if it has its default. */
    public @Nullable String chosen(String key) {
        Setting setting = Setting.find(key);
        return setting == null ? null : chosen.get(setting);
    }

    /**
     * Refuses an option that gives a pattern for dates, if the patterns of Spark 2 are meant. Only functions have those.
     *
     * @param strict whether text that the pattern does not read is an error. Then a pattern will do whose fields mean the
     *     same in both, since it gives the old answer or none
     */
    public void checkPatternOptions(Map<String, String> options, boolean strict) {
        if (!timeParserPolicy().equals("legacy")) {
            return;
        }
        options.forEach((option, pattern) -> {
            boolean isPattern = option.equalsIgnoreCase("dateFormat") || option.equalsIgnoreCase("timestampFormat");
            if (isPattern && !(strict && pattern.matches(SHARED_PATTERN))) {
                throw SinterException.unsupported(
                        "the option `" + option
                                + "` while time_parser_policy is legacy; read the text as a string, and use to_date or to_timestamp");
            }
        });
    }

    /** This dialect in ANSI mode or out of it. */
    public Dialect withAnsi(boolean wanted) {
        return wanted == ansi ? this : with(Setting.ANSI, String.valueOf(wanted));
    }

    /** The zone and the choices that are not the defaults, by their keys. */
    public Map<String, String> toMap() {
        Map<String, String> settings = new TreeMap<>();
        settings.put(Setting.TIME_ZONE.key(), zone.getId());
        chosen.forEach((setting, value) -> settings.put(setting.key(), value));
        return settings;
    }

    /** The choices that are not the defaults and that Spark has too, by Spark's keys. */
    public Map<String, String> sparkSettings() {
        Map<String, String> settings = new HashMap<>();
        chosen.forEach((setting, value) -> {
            String key = setting.sparkKey();
            if (key != null) {
                settings.put(key, value);
            }
        });
        return settings;
    }

    Dialect with(Setting changed, SettingValue value) {
        if (changed == Setting.TIME_ZONE) {
            return new Dialect(value.zone(), chosen);
        }
        return changed.choices().isEmpty() ? this : with(changed, value.choice(changed.choices()));
    }

    private Dialect with(Setting changed, String choice) {
        Map<Setting, String> all = new HashMap<>(chosen);
        all.put(changed, choice);
        all.remove(changed, changed.choices().get(0));
        return new Dialect(zone, Map.copyOf(all));
    }

    String text(Setting setting) {
        return chosen.getOrDefault(setting, setting.choices().get(0));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Dialect that && zone.equals(that.zone) && chosen.equals(that.chosen);
    }

    @Override
    public int hashCode() {
        return zone.hashCode() * 31 + chosen.hashCode();
    }
}
