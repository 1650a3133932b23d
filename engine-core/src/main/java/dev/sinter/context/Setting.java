package dev.sinter.context;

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
    FILE_ACCESS(null),
    LOCK_SETTINGS(null);

    static final String WHOLE_STAGE = "spark.sql.codegen.wholeStage";

    private final @Nullable String sparkKey;

    Setting(@Nullable String sparkKey) {
        this.sparkKey = sparkKey;
    }

    static @Nullable Setting find(String key) {
        for (Setting setting : values()) {
            if (key.equalsIgnoreCase(setting.name()) || key.equalsIgnoreCase(setting.sparkKey)) {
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
