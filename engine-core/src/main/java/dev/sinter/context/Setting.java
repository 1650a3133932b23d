package dev.sinter.context;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The settings' keys, each with Spark's key for the same thing. */
enum Setting {
    CODEGEN(Setting.WHOLE_STAGE),
    FOLD_CONSTANTS(null),
    THREADS(null),
    MEMORY_LIMIT(null),
    SPILL_THRESHOLD(null),
    TIME_ZONE("spark.sql.session.timeZone"),
    DOUBLE_QUOTED_IDENTIFIERS("spark.sql.ansi.doubleQuotedIdentifiers"),
    QUERY_TIMEOUT(null),
    HUGE_METHOD_LIMIT("spark.sql.codegen.hugeMethodLimit"),
    TEMP_DIRECTORY("spark.local.dir"),
    BROADCAST_THRESHOLD("spark.sql.autoBroadcastJoinThreshold"),
    PREFER_MERGE_JOIN("spark.sql.join.preferSortMergeJoin"),
    SHIPPING_LIMIT(null),
    ANSI("spark.sql.ansi.enabled", "true false"),
    STORE_ASSIGNMENT_POLICY("spark.sql.storeAssignmentPolicy", "ansi legacy strict"),
    MAP_KEY_DEDUP_POLICY("spark.sql.mapKeyDedupPolicy", "exception last_win"),
    LEGACY_SIZE_OF_NULL("spark.sql.legacy.sizeOfNull", "true false"),
    DECIMAL_PRECISION_LOSS("spark.sql.decimalOperations.allowPrecisionLoss", "true false"),
    TIME_PARSER_POLICY("spark.sql.legacy.timeParserPolicy", "corrected legacy exception"),
    JAVA_TIME("spark.sql.datetime.java8API.enabled", "true false"),
    READ_MODE(null, "failfast permissive dropmalformed"),
    LOSSY_WRITES(null, "false true"),
    DATETIME_REBASE_MODE("spark.sql.parquet.datetimeRebaseModeInRead", "auto corrected legacy exception"),
    INT96_REBASE_MODE("spark.sql.parquet.int96RebaseModeInRead", "auto corrected legacy exception"),
    FILE_ACCESS(null),
    LOCK_SETTINGS(null);

    static final String WHOLE_STAGE = "spark.sql.codegen.wholeStage";

    private final @Nullable String sparkKey;

    private final String choices;

    Setting(@Nullable String sparkKey) {
        this.sparkKey = sparkKey;
        this.choices = "";
    }

    Setting(@Nullable String sparkKey, String choices) {
        this.sparkKey = sparkKey;
        this.choices = choices;
    }

    /** For a part of the {@link Dialect}, its values, of which the first is the default. Otherwise none. */
    List<String> choices() {
        return choices.isEmpty() ? List.of() : List.of(choices.split(" ", -1));
    }

    static @Nullable Setting find(String key) {
        String current = SparkKeys.currentName(key);
        for (Setting setting : values()) {
            if (key.equalsIgnoreCase(setting.name()) || current.equalsIgnoreCase(setting.sparkKey)) {
                return setting;
            }
        }
        return null;
    }

    @Nullable
    String sparkKey() {
        return sparkKey;
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
