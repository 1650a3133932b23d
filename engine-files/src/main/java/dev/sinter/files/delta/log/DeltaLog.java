package dev.sinter.files.delta.log;

import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.delta.log.KeptSnapshots.Stamp;
import dev.sinter.query.QueryContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the log of the table in a folder. A snapshot starts from the newest checkpoint that can be read, or from a snapshot
 * that the process has kept, and adds the commits after it. Making one of these costs nothing.
 */
public final class DeltaLog {
    private static final KeptSnapshots KEPT = new KeptSnapshots();
    private static final long NEWEST = -1;

    /** After more commits than this, a checkpoint is likely to be the shorter way. */
    private static final int MOST_COMMITS_TO_FOLLOW = 100;

    private static final long USUAL_RETENTION_MILLIS = 7L * 24 * 60 * 60 * 1000;

    private final Path root;
    private final FileAccess access;

    public DeltaLog(Path root, FileAccess access) {
        this.root = root;
        this.access = access;
    }

    public Path root() {
        return root;
    }

    public Path folder() {
        return root.resolve("_delta_log");
    }

    public Path commitFile(long version) {
        return file(version, ".json");
    }

    /** The name of a classic checkpoint in one part. */
    public Path checkpointFile(long version) {
        return file(version, ".checkpoint.parquet");
    }

    private Path file(long version, String ending) {
        String digits = Long.toString(version);
        return folder().resolve("0".repeat(20 - digits.length()) + digits + ending);
    }

    /** The actions of one commit, or null if it is not there. */
    public @Nullable List<LogAction> commit(long version) {
        List<LogAction> actions = new ArrayList<>();
        return read(version, actions::add) ? actions : null;
    }

    boolean read(long version, Consumer<LogAction> actions) {
        return ActionFiles.readJson(commitFile(version), access, actions);
    }

    LogListing list() {
        access.check(folder());
        return new LogListing(folder());
    }

    public DeltaSnapshot latest(QueryContext context) {
        DeltaSnapshot snapshot = latestOrNull(context);
        if (snapshot == null) {
            throw noTable();
        }
        return snapshot;
    }

    private SinterException noTable() {
        return Files.exists(root)
                ? new SinterException("42P01", root + " is not a Delta table: it has no commits in a folder _delta_log")
                        .named("DELTA_MISSING_DELTA_TABLE")
                : new SinterException("42K03", "There is no Delta table at " + root + ": the path does not exist")
                        .named("PATH_NOT_FOUND", "path", root.toString());
    }

    /** Null if the folder has no log, or an empty one. */
    public @Nullable DeltaSnapshot latestOrNull(QueryContext context) {
        access.check(folder());
        DeltaSnapshot kept = KEPT.find(root, NEWEST, access);
        if (kept != null) {
            long version = kept.version();
            while (version - kept.version() < MOST_COMMITS_TO_FOLLOW && exists(version + 1)) {
                version++;
            }
            long checkpoint = version == kept.version() ? kept.checkpointVersion() : checkpointAfter(kept, version);
            boolean mayShrink = checkpoint > kept.checkpointVersion() && hasOldTombstones(kept);
            // A later commit means a gap, or that there are more to come.
            if (!mayShrink && !exists(version + 1) && !exists(version + 2)) {
                return version == kept.version()
                        ? kept
                        : replay(new LogReplay(kept), kept.version(), version, checkpoint, NEWEST, context);
            }
        }
        LogListing listing = list();
        try {
            return listing.latest() < 0 ? null : load(listing, listing.latest(), NEWEST, context);
        } catch (SinterException e) {
            // Another program may have written a checkpoint meanwhile, and deleted what came before it.
            LogListing again = list();
            if (again.latest() < 0 || again.checkpoints.equals(listing.checkpoints)) {
                throw e;
            }
            return load(again, again.latest(), NEWEST, context);
        }
    }

    /** Only a checkpoint leaves them out, so a process that follows the commits for months would collect them all. */
    private static boolean hasOldTombstones(DeltaSnapshot snapshot) {
        long limit = System.currentTimeMillis() - USUAL_RETENTION_MILLIS;
        return snapshot.tombstones().stream()
                .anyMatch(file -> Objects.requireNonNullElse(file.deletionTimestamp(), 0L) < limit);
    }

    /** Says nothing of where a link leads. */
    private boolean exists(long version) {
        return Disk.exists(commitFile(version));
    }

    /** {@code _last_checkpoint} is only a hint, which may be missing, old or half written. */
    private long checkpointAfter(DeltaSnapshot kept, long version) {
        Long named = hint(folder().resolve("_last_checkpoint")).get("version") instanceof Long number ? number : null;
        return named != null && named <= version ? Math.max(named, kept.checkpointVersion()) : kept.checkpointVersion();
    }

    private JsonObject hint(Path file) {
        access.check(file);
        try {
            return Files.isRegularFile(file) ? JsonObject.parse(Files.readString(file)) : JsonObject.of();
        } catch (IOException | IllegalArgumentException unusable) {
            return JsonObject.of();
        }
    }

    /** The table as it was at a version. */
    public DeltaSnapshot at(long version, QueryContext context) {
        LogListing listing = list();
        if (listing.latest() < 0) {
            throw noTable();
        } else if (version < listing.earliest() || version > listing.latest()) {
            throw new SinterException(
                            "22003",
                            "The Delta table " + root + " has no version " + version + ". It has the versions from "
                                    + listing.earliest() + " to " + listing.latest())
                    .named("DELTA_VERSION_NOT_FOUND");
        }
        DeltaSnapshot kept = KEPT.find(root, version, access);
        return kept != null ? kept : load(listing, version, version, context);
    }

    /** The newest version that was committed at or before a time, in milliseconds. */
    public long versionAt(long millis, QueryContext context) {
        return new CommitTimes(this, latest(context), context.cancellation()).versionAt(millis);
    }

    private DeltaSnapshot load(LogListing listing, long version, long key, QueryContext context) {
        SinterException failure = null;
        long earliest = Long.MIN_VALUE;
        for (Map.Entry<Long, List<List<Path>>> entry :
                listing.checkpoints.headMap(version, true).descendingMap().entrySet()) {
            long start = entry.getKey();
            for (List<Path> checkpoint : entry.getValue()) {
                Stamp stamp = Stamp.of(checkpoint.get(0), access);
                LogReplay replay = new LogReplay(root);
                try {
                    ActionFiles.readCheckpoint(checkpoint, access, context, replay::accept);
                    replay.checkWhole(start);
                } catch (SinterException e) {
                    // A writer may have stopped halfway, and the commits say the same if they are still there.
                    if (!e.sqlState().equals("58030") && !e.sqlState().startsWith("22")) {
                        throw e;
                    }
                    failure = failure == null ? e : failure;
                    if (!listing.commits.contains(start)) {
                        earliest = start;
                    }
                    continue;
                }
                if (failure != null && start < earliest) {
                    throw failure;
                } else if (start < version || exists(version) || stamp == null) {
                    return replay(replay, start, version, start, key, context);
                }
                DeltaSnapshot snapshot =
                        replay.snapshot(version, stamp.file().modified().toMillis(), start);
                KEPT.keep(key, snapshot, stamp);
                return snapshot;
            }
        }
        if (failure != null && (earliest >= 0 || !listing.commits.contains(0L))) {
            throw failure;
        }
        return replay(new LogReplay(root), -1, version, -1, key, context);
    }

    /** Adds the commits after one version up to another, and keeps the snapshot under a key. */
    private DeltaSnapshot replay(
            LogReplay replay, long after, long last, long checkpoint, long key, QueryContext context) {
        Stamp stamp = Stamp.of(commitFile(last), access);
        if (stamp == null) {
            throw missing(last);
        }
        for (long version = after + 1; version <= last; version++) {
            context.cancellation().check();
            replay.startCommit();
            if (!read(version, replay::accept)) {
                throw missing(version);
            }
        }
        checkAgainstChecksum(last, replay);
        CommitInfo info = after < last ? replay.commitInfo() : infoOf(last);
        Long own = info == null ? null : info.inCommitTimestamp();
        DeltaSnapshot snapshot = replay.snapshot(
                last, own != null ? own : stamp.file().modified().toMillis(), checkpoint);
        KEPT.keep(key, snapshot, stamp);
        return snapshot;
    }

    /** A commit that has lost whole lines is still JSON, but some writers note beside it how many files it leaves. */
    private void checkAgainstChecksum(long version, LogReplay replay) {
        CommitInfo info = replay.commitInfo();
        Object id = info == null ? null : info.fields().get("txnId");
        JsonObject checksum = id == null ? JsonObject.of() : hint(file(version, ".crc"));
        if (Objects.equals(id, checksum.get("txnId"))
                && checksum.get("numFiles") instanceof Long files
                && files != replay.files()) {
            throw ActionFiles.damaged(
                    commitFile(version),
                    "it leaves " + replay.files() + " data files where its .crc file counts " + files
                            + ", so it or an earlier commit has lost lines");
        }
    }

    /** What a commit says about itself, or null. */
    @Nullable
    CommitInfo infoOf(long version) {
        List<CommitInfo> found = new ArrayList<>();
        read(version, action -> {
            if (action instanceof CommitInfo info) {
                found.add(info);
            }
        });
        return found.isEmpty() ? null : found.get(0);
    }

    private SinterException missing(long version) {
        return new SinterException(
                "58030",
                "The log of the Delta table " + root + " has a gap: " + Disk.name(commitFile(version))
                        + " is missing, and no checkpoint takes its place");
    }
}
