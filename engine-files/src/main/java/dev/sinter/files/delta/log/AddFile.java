package dev.sinter.files.delta.log;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A data file that is part of the table, less the rows of its deletion vector.
 *
 * @param path a URI, as {@link LogPaths} reads and writes them
 * @param partitionValues by physical name; null and the empty string are NULL
 * @param stats JSON with {@code numRecords}, {@code minValues}, {@code maxValues} and {@code nullCount}, or some of them
 */
public record AddFile(
        String path,
        Map<String, @Nullable String> partitionValues,
        long size,
        long modificationTime,
        boolean dataChange,
        @Nullable String stats,
        Map<String, @Nullable String> tags,
        @Nullable DeletionVector deletionVector,
        @Nullable Long baseRowId,
        @Nullable Long defaultRowCommitVersion,
        @Nullable String clusteringProvider)
        implements LogAction {
    /** A new file, all of whose rows count. */
    public AddFile(
            String path,
            Map<String, @Nullable String> partitionValues,
            long size,
            long modificationTime,
            boolean dataChange,
            @Nullable String stats) {
        this(
                path,
                partitionValues,
                size,
                modificationTime,
                dataChange,
                stats,
                Collections.emptyMap(),
                null,
                null,
                null,
                null);
    }

    static AddFile of(JsonObject fields) {
        JsonObject parsed = fields.object("stats_parsed");
        String stats = fields.optionalText("stats");
        return new AddFile(
                fields.text("path"),
                fields.textMap("partitionValues"),
                fields.number("size"),
                Objects.requireNonNullElse(fields.optionalNumber("modificationTime"), 0L),
                fields.flag("dataChange", true),
                stats == null && parsed != null ? parsed.json() : stats,
                fields.textMap("tags"),
                DeletionVector.of(fields.object("deletionVector")),
                fields.optionalNumber("baseRowId"),
                fields.optionalNumber("defaultRowCommitVersion"),
                fields.optionalText("clusteringProvider"));
    }

    @Override
    public String kind() {
        return "add";
    }

    @Override
    public JsonObject fields() {
        return JsonObject.of(
                "path", path,
                "partitionValues", partitionValues,
                "size", size,
                "modificationTime", modificationTime,
                "dataChange", dataChange,
                "stats", stats,
                "tags", tags.isEmpty() ? null : tags,
                "deletionVector", deletionVector == null ? null : deletionVector.fields(),
                "baseRowId", baseRowId,
                "defaultRowCommitVersion", defaultRowCommitVersion,
                "clusteringProvider", clusteringProvider);
    }

    /** What tells this entry from all others: its file and its deletion vector. */
    public String key() {
        return LogPaths.key(path, deletionVector);
    }

    /** The rows in the file, the deleted ones too; or -1 if the statistics do not say. */
    public long numRecords() {
        try {
            return stats != null && JsonObject.parse(stats).get("numRecords") instanceof Long rows ? rows : -1;
        } catch (IllegalArgumentException malformed) {
            return -1;
        }
    }

    /** The same file with other deleted rows and statistics. */
    public AddFile with(@Nullable DeletionVector deleted, @Nullable String statistics, boolean changesData) {
        return new AddFile(
                path,
                partitionValues,
                size,
                modificationTime,
                changesData,
                statistics,
                tags,
                deleted,
                baseRowId,
                defaultRowCommitVersion,
                clusteringProvider);
    }

    /** The action that takes this entry out of the table. */
    public RemoveFile removed(long time, boolean changesData) {
        return new RemoveFile(
                path,
                time,
                changesData,
                true,
                partitionValues,
                size,
                tags,
                deletionVector,
                baseRowId,
                defaultRowCommitVersion);
    }
}
