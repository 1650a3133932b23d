package dev.sinter.files.delta.log;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A table at one version: what its log's actions up to there add up to. It is immutable.
 *
 * @param timestamp when the version was committed, in milliseconds: by the commit itself if it says, or else by its file
 * @param files oldest first
 * @param tombstones the entries that were removed, until a checkpoint leaves them out
 * @param transactions by application
 * @param domains by name, less those that were removed
 * @param checkpointVersion that of the newest checkpoint that is known at or before this version, or -1
 */
public record DeltaSnapshot(
        Path root,
        long version,
        long timestamp,
        Protocol protocol,
        TableMetadata metadata,
        List<AddFile> files,
        List<RemoveFile> tombstones,
        Map<String, SetTransaction> transactions,
        Map<String, DomainMetadata> domains,
        long checkpointVersion) {
    /** The table after its first commit, for a writer that knows what that holds. */
    public static DeltaSnapshot first(Path root, long timestamp, List<? extends LogAction> actions) {
        LogReplay replay = new LogReplay(root);
        actions.forEach(replay::accept);
        return replay.snapshot(0, timestamp, -1);
    }

    /** The table after the next commit, for a writer that knows what that holds. */
    public DeltaSnapshot next(long time, List<? extends LogAction> actions) {
        LogReplay replay = new LogReplay(this);
        actions.forEach(replay::accept);
        return replay.snapshot(version + 1, time, checkpointVersion);
    }
}
