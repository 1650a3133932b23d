package dev.sinter.catalog;

import dev.sinter.table.WriteRequest;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The format and place that a table was declared with.
 *
 * @param provider what follows USING, in lower case; {@code hive} after STORED AS or ROW FORMAT
 * @param options OPTIONS without the path, or for Hive the SerDe's properties
 * @param location a path or a glob; null for a table in memory
 * @param hive the classes by which Hive would read it, if that is the provider
 * @param spelling the provider as it was written, which is how it is shown
 * @param managed whether the location was chosen in the warehouse, so that its files go when the table does
 */
public record TableStorage(
        @Nullable String provider,
        Map<String, String> options,
        @Nullable String location,
        @Nullable HiveClasses hive,
        @Nullable String spelling,
        boolean managed) {
    public static final TableStorage NONE = new TableStorage(null, Map.of(), null, null);

    public TableStorage(
            @Nullable String provider,
            Map<String, String> options,
            @Nullable String location,
            @Nullable HiveClasses hive) {
        this(provider, options, location, hive, provider);
    }

    public TableStorage(
            @Nullable String provider,
            Map<String, String> options,
            @Nullable String location,
            @Nullable HiveClasses hive,
            @Nullable String spelling) {
        this(provider, options, location, hive, spelling, false);
    }

    /** This storage in a folder of the warehouse. */
    public TableStorage managedAt(String folder) {
        return new TableStorage(provider, options, folder, hive, spelling, true);
    }

    /** Names of classes, which are only ever compared and shown. */
    public record HiveClasses(String serde, String inputFormat, String outputFormat) {}

    /** The provider, which is Parquet unless another was named. */
    public String providerOrDefault() {
        return provider == null ? "parquet" : provider;
    }

    public String shownProvider() {
        return spelling == null ? providerOrDefault() : spelling;
    }

    /** Whether partition columns stay where they were declared. In Spark's own formats they come last. */
    public boolean keepsColumnOrder() {
        return "delta".equals(provider) || "iceberg".equals(provider) || "paimon".equals(provider);
    }

    /** This storage in a place that a user chose, whose files are never deleted with the table. */
    public TableStorage at(@Nullable String other) {
        return new TableStorage(provider, options, other, hive, spelling);
    }

    /** This storage with more options, which take the place of those with the same keys. */
    public TableStorage withOptions(Map<String, String> more) {
        Map<String, String> all = WriteRequest.copy(options);
        all.putAll(more);
        return new TableStorage(provider, Map.copyOf(all), location, hive, spelling, managed);
    }
}
