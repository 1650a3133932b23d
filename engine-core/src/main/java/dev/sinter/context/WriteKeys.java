package dev.sinter.context;

import dev.sinter.SinterException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Spark's keys that give the defaults of a write's options. A session keeps their text, and only writes ask for it. */
public final class WriteKeys {
    private static final String OVERWRITE_MODE = "spark.sql.sources.partitionoverwritemode";
    private static final String CODEC = "spark.sql.parquet.compression.codec";
    private static final String MAX_RECORDS = "spark.sql.files.maxrecordsperfile";
    private static final String DATETIME_REBASE = "spark.sql.parquet.datetimerebasemodeinwrite";
    private static final String INT96_REBASE = "spark.sql.parquet.int96rebasemodeinwrite";

    private WriteKeys() {}

    /** The value that such a key has until it is set, or null for any other key. */
    public static @Nullable String defaultOf(String key) {
        return switch (SparkKeys.currentName(key).toLowerCase(Locale.ROOT)) {
            case OVERWRITE_MODE -> "STATIC";
            case CODEC -> "snappy";
            case MAX_RECORDS -> "0";
            case DATETIME_REBASE, INT96_REBASE -> "CORRECTED";
            default -> null;
        };
    }

    static void check(String key, String value) {
        String allowed = switch (SparkKeys.currentName(key).toLowerCase(Locale.ROOT)) {
            case OVERWRITE_MODE -> "static|dynamic";
            case CODEC -> "none|uncompressed|snappy|gzip|zstd|lz4|lz4_raw";
            case MAX_RECORDS -> "-?[0-9]{1,18}";
            case DATETIME_REBASE, INT96_REBASE -> "corrected|legacy|exception";
            default -> null;
        };
        if (allowed != null && !value.strip().toLowerCase(Locale.ROOT).matches(allowed)) {
            String expected = allowed.contains("|") ? "one of " + allowed.replace("|", ", ") : "a whole number";
            throw new SinterException("22023", "The setting " + key + " must be " + expected + ", not '" + value + "'");
        }
    }
}
