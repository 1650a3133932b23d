package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.files.delta.log.TableMetadata;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The properties that begin with {@code delta.}: which may be set, to what, and what they come to. */
final class TableProperties {
    static final String MAPPING = "delta.columnMapping.mode";
    static final String MAX_COLUMN_ID = "delta.columnMapping.maxColumnId";
    static final String TIMES_IN_COMMITS = "delta.enableInCommitTimestamps";

    private static final String PART = "([0-9]{1,8})\\s+(week|day|hour|minute|second|millisecond)s?";
    private static final Rule FLAG = new Rule("true|false", "true or false");
    private static final Rule COUNT = new Rule("[1-9][0-9]{0,8}", "a number above 0");
    private static final Rule INTERVAL =
            new Rule("\\s*(interval\\s+)?(" + PART + "(\\s+|$)){1,6}", "like 'interval 7 days'");
    private static final Rule ANY = new Rule("(?s).*", "text");

    /** For a feature that Sinter cannot turn on. */
    private static final Rule OFF = new Rule("false", "false");

    private static final TreeMap<String, Rule> RULES = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private record Rule(String pattern, String expected) {}

    static {
        allow(FLAG, "appendOnly enableChangeDataFeed enableDeletionVectors enableInCommitTimestamps");
        allow(FLAG, "enableTypeWidening enableExpiredLogCleanup randomizeFilePrefixes enableFullRetentionRollback");
        allow(FLAG, "autoOptimize autoOptimize.optimizeWrite autoOptimize.autoCompact tuneFileSizesForRewrites");
        allow(FLAG, "checkpoint.writeStatsAsJson checkpoint.writeStatsAsStruct");
        allow(COUNT, "checkpointInterval randomPrefixLength dataSkippingStringPrefixLength");
        allow(INTERVAL, "logRetentionDuration deletedFileRetentionDuration setTransactionRetentionDuration");
        allow(INTERVAL, "checkpointRetentionDuration sampleRetentionDuration");
        allow(ANY, "dataSkippingStatsColumns targetFileSize minReaderVersion minWriterVersion");
        allow(new Rule("-1|[0-9]{1,9}", "a number from -1"), "dataSkippingNumIndexedCols");
        allow(new Rule("none|name|id", "none, name or id"), "columnMapping.mode");
        allow(new Rule("(?-i:classic|v2)", "classic or v2"), "checkpointPolicy");
        allow(new Rule("Serializable|WriteSerializable", "Serializable"), "isolationLevel");
        allow(new Rule("none|uncompressed|snappy|gzip|zstd|lz4|lz4_raw", "a codec"), "parquet.compression.codec");
        allow(OFF, "enableRowTracking enableIcebergCompatV1 enableIcebergCompatV2 enableVariantShredding");
        allow(OFF, "compatibility.symlinkFormatManifest.enabled universalFormat.enabledFormats");
    }

    private TableProperties() {}

    private static void allow(Rule rule, String names) {
        for (String name : names.split(" ", -1)) {
            RULES.put("delta." + name, rule);
        }
    }

    static SinterException invalid(String key, String expected, String value) {
        return new SinterException(
                "42616", "The table property `" + key + "` must be " + expected + ", not '" + value + "'");
    }

    /** The properties as Delta Lake spells them, after checking those that are not in {@code old} with the same value. */
    static Map<String, String> checked(Map<String, String> properties, Map<String, String> old) {
        Map<String, String> kept = new LinkedHashMap<>();
        Map<String, String> changed = new TreeMap<>();
        properties.forEach((key, value) -> (value.equals(old.get(key)) ? kept : changed).put(key, value));
        changed.forEach((key, value) -> kept.put(check(key, value), value));
        return kept;
    }

    private static String check(String key, String value) {
        String lower = key.toLowerCase(Locale.ROOT);
        if (!lower.startsWith("delta.")
                || lower.startsWith(Protocols.FEATURE_PREFIX)
                || lower.startsWith(Protocols.CONSTRAINT_PREFIX)) {
            return key;
        }
        Rule rule = RULES.get(key);
        if (rule == null) {
            throw new SinterException("F0000", "`" + key + "` is no property of Delta tables that can be set");
        }
        if (!value.matches("(?i)" + rule.pattern)) {
            throw rule.equals(OFF)
                    ? SinterException.unsupported("the table property `" + key + "`")
                    : invalid(key, rule.expected, value);
        }
        return RULES.ceilingKey(key);
    }

    static int number(TableMetadata metadata, String key, int otherwise) {
        String text = metadata.property(key);
        return text != null && text.strip().matches("-?[0-9]{1,9}") ? Integer.parseInt(text.strip()) : otherwise;
    }

    /** How long a removed file must stay for the readers of older versions. */
    static Duration fileRetention(TableMetadata metadata) {
        return duration(metadata, "delta.deletedFileRetentionDuration", Duration.ofDays(7));
    }

    static Duration duration(TableMetadata metadata, String key, Duration otherwise) {
        String text = metadata.property(key);
        if (text == null) {
            return otherwise;
        }
        if (!text.matches("(?i)" + INTERVAL.pattern)) {
            throw invalid(key, INTERVAL.expected, text);
        }
        Duration sum = Duration.ZERO;
        for (Matcher part = Pattern.compile(PART).matcher(text.toLowerCase(Locale.ROOT)); part.find(); ) {
            long count = Long.parseLong(part.group(1));
            sum = sum.plus(
                    switch (part.group(2)) {
                        case "week" -> Duration.ofDays(7 * count);
                        case "day" -> Duration.ofDays(count);
                        case "hour" -> Duration.ofHours(count);
                        case "minute" -> Duration.ofMinutes(count);
                        case "second" -> Duration.ofSeconds(count);
                        default -> Duration.ofMillis(count);
                    });
        }
        return sum;
    }
}
