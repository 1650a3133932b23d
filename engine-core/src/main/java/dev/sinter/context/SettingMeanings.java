package dev.sinter.context;

import java.util.Objects;

/** What {@code SET -v} says of each setting. */
final class SettingMeanings {
    private SettingMeanings() {}

    static String of(String key) {
        Setting setting = Objects.requireNonNull(Setting.find(key));
        String meaning = switch (setting) {
            case CODEGEN -> "Which stages are compiled: those worth it (on), all (strict) or none (off).";
            case FOLD_CONSTANTS -> "Whether expressions on literals are evaluated while planning.";
            case THREADS -> "The most workers for one query.";
            case MEMORY_LIMIT -> "What one statement may hold.";
            case SPILL_THRESHOLD -> "The size past which an operator spills even though there is room.";
            case TIME_ZONE -> "The zone in which timestamps are read and shown.";
            case DOUBLE_QUOTED_IDENTIFIERS -> "Whether text in double quotes is a name, and not a string.";
            case QUERY_TIMEOUT -> "When a statement is stopped.";
            case HUGE_METHOD_LIMIT -> "The most bytes of bytecode in a generated method.";
            case TEMP_DIRECTORY -> "Where queries spill.";
            case BROADCAST_THRESHOLD -> "The largest estimated build side of a join that all workers share.";
            case PREFER_MERGE_JOIN -> "Whether a join that is not broadcast is always merged.";
            case SHIPPING_LIMIT -> "The most that a query on Spark takes there from memory.";
            case ANSI -> "Whether an overflow, a bad cast or a division by zero is an error.";
            case STORE_ASSIGNMENT_POLICY -> "Which types a column can store without a CAST.";
            case MAP_KEY_DEDUP_POLICY -> "Whether a map's repeated key is an error, or its last value wins.";
            case LEGACY_SIZE_OF_NULL -> "Whether the size of NULL is -1 when ANSI mode is off.";
            case DECIMAL_PRECISION_LOSS -> "Whether a wide decimal result gives up digits after the point.";
            case TIME_PARSER_POLICY -> "Which of Spark's rules read dates and times by a pattern.";
            case JAVA_TIME -> "Whether dates and timestamps reach Java as java.time classes, and not java.sql ones.";
            case LOSSY_WRITES -> "Whether a write of files may lose what it would lose in Spark.";
            case READ_MODE -> "What a reader does with a malformed record, unless it is given a mode.";
            case DATETIME_REBASE_MODE -> "The calendar of old dates in Parquet files that do not name their writer's.";
            case INT96_REBASE_MODE ->
                "The calendar of old INT96 timestamps in Parquet files that do not name their writer's.";
            case FILE_ACCESS -> "The only folders that may be read and written.";
            case LOCK_SETTINGS -> "Whether every later change of a setting is refused.";
        };
        return setting.sparkKey() == null ? meaning : meaning + " Spark's key is " + setting.sparkKey() + ".";
    }
}
