package dev.sinter.context;

import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A session's settings, as one query sees them.
 *
 * @param codegen whether stages are compiled
 * @param foldConstants whether the optimizer evaluates expressions on literals
 * @param threads how many workers run one query
 * @param memoryLimit the bytes that one query's operators may hold
 * @param spillThreshold the bytes past which one operator spills even though there is room, or -1 for never
 * @param dialect the time zone, ANSI mode and the other settings that decide what a query means
 * @param doubleQuotedIdentifiers whether {@code "text"} is a name and not a string
 * @param queryTimeout how long a query may run, or zero for no limit
 * @param hugeMethodLimit the bytecode size past which a generated method makes its stage fall back
 * @param tempDirectory where operators may spill
 * @param broadcastThreshold the bytes up to which all workers may share a join's build side, or -1 for never
 * @param preferMergeJoin whether a join that is not broadcast is merged even where hashing looks cheaper
 * @param shippingLimit the most bytes of rows that a query on Spark may take there from memory
 * @param restrictions which files may be used, and whether settings may change
 */
public record Settings(
        Codegen codegen,
        boolean foldConstants,
        int threads,
        long memoryLimit,
        long spillThreshold,
        Dialect dialect,
        boolean doubleQuotedIdentifiers,
        Duration queryTimeout,
        int hugeMethodLimit,
        Path tempDirectory,
        long broadcastThreshold,
        boolean preferMergeJoin,
        long shippingLimit,
        Restrictions restrictions) {
    private static final int MAX_THREADS = 1024;
    private static final int MAX_METHOD_BYTES = 65535;

    /** How stages run. */
    public enum Codegen {
        /** Compiled, or on Volcano iterators where that fails. */
        ON,
        /** Compiled, and a fallback is an error. */
        STRICT,
        /** On Volcano iterators. */
        OFF
    }

    /** The zone in which timestamps are read and shown. */
    public ZoneId timeZone() {
        return dialect.zone();
    }

    /** The settings of a new session. */
    public static Settings defaults() {
        return new Settings(
                Codegen.ON,
                true,
                Runtime.getRuntime().availableProcessors(),
                Runtime.getRuntime().maxMemory() / 2,
                -1,
                Dialect.of(ZoneId.systemDefault()),
                false,
                Duration.ZERO,
                8000,
                Path.of(System.getProperty("java.io.tmpdir")),
                Runtime.getRuntime().maxMemory() / 4,
                false,
                256L << 20,
                Restrictions.NONE);
    }

    /**
     * These settings with one changed, as by {@code SET key = value}. Spark's keys for the same things work too, and
     * a key that cannot change an answer changes nothing. Any other key, or a bad value, is refused.
     */
    public Settings with(String key, String value) {
        Setting setting = Setting.find(key);
        if (setting == null) {
            SparkKeys.checkHarmless(key, value);
            return this;
        }
        return with(setting, new SettingValue(key, value.strip()));
    }

    /** These settings, restricted also as another session's are, and with its place for temporary files. */
    public Settings restrictedAs(Settings other) {
        Restrictions both = restrictions.and(other.restrictions);
        return with(Restrictions.FILE_ACCESS, both.foldersText())
                .with(Restrictions.LOCK_SETTINGS, String.valueOf(both.locked()))
                .reset(Setting.TEMP_DIRECTORY.key(), other);
    }

    private Settings with(Setting changed, SettingValue value) {
        return new Settings(
                changed == Setting.CODEGEN ? value.codegen() : codegen,
                changed == Setting.FOLD_CONSTANTS ? value.flag() : foldConstants,
                changed == Setting.THREADS ? value.count(MAX_THREADS) : threads,
                changed == Setting.MEMORY_LIMIT ? value.positiveBytes() : memoryLimit,
                changed == Setting.SPILL_THRESHOLD ? value.bytesOrNever() : spillThreshold,
                dialect.with(changed, value),
                changed == Setting.DOUBLE_QUOTED_IDENTIFIERS ? value.flag() : doubleQuotedIdentifiers,
                changed == Setting.QUERY_TIMEOUT ? value.duration() : queryTimeout,
                changed == Setting.HUGE_METHOD_LIMIT ? value.count(MAX_METHOD_BYTES) : hugeMethodLimit,
                changed == Setting.TEMP_DIRECTORY ? value.directory() : tempDirectory,
                changed == Setting.BROADCAST_THRESHOLD ? value.bytesOrNever() : broadcastThreshold,
                changed == Setting.PREFER_MERGE_JOIN ? value.flag() : preferMergeJoin,
                changed == Setting.SHIPPING_LIMIT ? value.positiveBytes() : shippingLimit,
                restrictions.with(changed, value));
    }

    /** A setting's value, as text that {@link #with} takes. It is null for a key that is accepted and ignored. */
    public @Nullable String get(String key) {
        Setting setting = Setting.find(key);
        if (setting == null) {
            return SparkKeys.fixedValue(key);
        }
        return key.equalsIgnoreCase(Setting.WHOLE_STAGE) ? String.valueOf(codegen != Codegen.OFF) : text(setting);
    }

    /** The value that a key for which {@link #get} gives null has until it is set, or null if it has none. */
    public static @Nullable String defaultOf(String key) {
        return SparkKeys.defaultOf(key);
    }

    /** What the setting of a key in {@link #toMap} does, in a sentence. */
    public static String meaningOf(String key) {
        return SettingMeanings.of(key);
    }

    /** Every setting's value by its key, in the keys' order. */
    public Map<String, String> toMap() {
        Map<String, String> all = new TreeMap<>();
        for (Setting setting : Setting.values()) {
            all.put(setting.key(), text(setting));
        }
        return all;
    }

    /** These settings with one of them as it is in {@code original}. */
    public Settings reset(String key, Settings original) {
        Setting setting = Setting.find(key);
        if (setting == null) {
            SparkKeys.checkKnown(key);
            return this;
        }
        return with(setting, new SettingValue(key, original.text(setting)));
    }

    private String text(Setting setting) {
        return switch (setting) {
            case CODEGEN -> codegen.name().toLowerCase(Locale.ROOT);
            case FOLD_CONSTANTS -> String.valueOf(foldConstants);
            case THREADS -> String.valueOf(threads);
            case MEMORY_LIMIT -> SettingValue.bytesText(memoryLimit);
            case SPILL_THRESHOLD -> SettingValue.bytesText(spillThreshold);
            case TIME_ZONE -> timeZone().getId();
            case ANSI,
                    STORE_ASSIGNMENT_POLICY,
                    MAP_KEY_DEDUP_POLICY,
                    LEGACY_SIZE_OF_NULL,
                    DECIMAL_PRECISION_LOSS,
                    TIME_PARSER_POLICY,
                    JAVA_TIME,
                    READ_MODE,
                    LOSSY_WRITES,
                    DATETIME_REBASE_MODE,
                    INT96_REBASE_MODE -> dialect.text(setting);
            case DOUBLE_QUOTED_IDENTIFIERS -> String.valueOf(doubleQuotedIdentifiers);
            case QUERY_TIMEOUT -> SettingValue.durationText(queryTimeout);
            case HUGE_METHOD_LIMIT -> String.valueOf(hugeMethodLimit);
            case TEMP_DIRECTORY -> tempDirectory.toString();
            case BROADCAST_THRESHOLD -> SettingValue.bytesText(broadcastThreshold);
            case SHIPPING_LIMIT -> SettingValue.bytesText(shippingLimit);
            case PREFER_MERGE_JOIN -> String.valueOf(preferMergeJoin);
            case FILE_ACCESS -> restrictions.foldersText();
            case LOCK_SETTINGS -> String.valueOf(restrictions.locked());
        };
    }
}
