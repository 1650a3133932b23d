package dev.sinter.files.delta.log;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes the {@link AddFile} with the same file and deletion vector out of the table. It stays behind as a tombstone. */
public record RemoveFile(
        String path,
        @Nullable Long deletionTimestamp,
        boolean dataChange,
        boolean extendedFileMetadata,
        Map<String, @Nullable String> partitionValues,
        @Nullable Long size,
        Map<String, @Nullable String> tags,
        @Nullable DeletionVector deletionVector,
        @Nullable Long baseRowId,
        @Nullable Long defaultRowCommitVersion)
        implements LogAction {
    static RemoveFile of(JsonObject fields) {
        return new RemoveFile(
                fields.text("path"),
                fields.optionalNumber("deletionTimestamp"),
                fields.flag("dataChange", true),
                fields.flag("extendedFileMetadata", false),
                fields.textMap("partitionValues"),
                fields.optionalNumber("size"),
                fields.textMap("tags"),
                DeletionVector.of(fields.object("deletionVector")),
                fields.optionalNumber("baseRowId"),
                fields.optionalNumber("defaultRowCommitVersion"));
    }

    @Override
    public String kind() {
        return "remove";
    }

    @Override
    public JsonObject fields() {
        return JsonObject.of(
                "path", path,
                "deletionTimestamp", deletionTimestamp,
                "dataChange", dataChange,
                "extendedFileMetadata", extendedFileMetadata,
                "partitionValues", extendedFileMetadata ? partitionValues : null,
                "size", size,
                "tags", tags.isEmpty() ? null : tags,
                "deletionVector", deletionVector == null ? null : deletionVector.fields(),
                "baseRowId", baseRowId,
                "defaultRowCommitVersion", defaultRowCommitVersion);
    }

    /** As {@link AddFile#key}. */
    public String key() {
        return LogPaths.key(path, deletionVector);
    }
}
