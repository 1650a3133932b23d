package dev.sinter.files.delta.log;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.access.DataFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * When each of a log's commits was made, in milliseconds. That is the time of its file, raised where needed so that the times
 * ascend; or, from the version at which the table began to keep its times in the commits, what the commit says.
 */
public final class CommitTimes {
    private final DeltaLog log;
    private final Cancellation cancellation;
    private final long earliestReadable;
    private final NavigableMap<Long, Long> fileTimes = new TreeMap<>();
    private final long firstWithOwnTime;

    public CommitTimes(DeltaLog log, DeltaSnapshot latest, Cancellation cancellation) {
        this.log = log;
        this.cancellation = cancellation;
        LogListing listing = log.list();
        earliestReadable = listing.earliest();
        String since = latest.metadata().property("delta.inCommitTimestampEnablementVersion");
        firstWithOwnTime = !latest.metadata().isEnabled("delta.enableInCommitTimestamps")
                ? Long.MAX_VALUE
                : since != null && since.matches("\\d{1,18}") ? Long.parseLong(since) : 0;
        long time = Long.MIN_VALUE;
        for (long version : listing.commits.headSet(latest.version(), true)) {
            cancellation.check();
            try {
                time = Math.max(
                        time + 1,
                        Files.getLastModifiedTime(log.commitFile(version)).toMillis());
                fileTimes.put(version, time);
            } catch (NoSuchFileException cleanedUp) {
                fileTimes.remove(version);
            } catch (IOException e) {
                throw DataFile.failure(log.commitFile(version), e);
            }
        }
    }

    /** The versions whose commits are there, newest first. */
    public List<Long> versions() {
        return List.copyOf(fileTimes.descendingKeySet());
    }

    /** What one of those commits says about itself, with its {@code version} and its true {@code timestamp}. */
    public JsonObject describe(long version) {
        CommitInfo info = log.infoOf(version);
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        if (info != null) {
            fields.putAll(info.fields().members());
        }
        fields.put("version", version);
        fields.put("timestamp", timeOf(version, info));
        return new JsonObject(fields);
    }

    private long timeOf(long version, @Nullable CommitInfo info) {
        Long own = info == null || version < firstWithOwnTime ? null : info.inCommitTimestamp();
        return own != null ? own : Objects.requireNonNull(fileTimes.get(version));
    }

    private long timeOf(long version) {
        cancellation.check();
        return timeOf(version, version < firstWithOwnTime ? null : log.infoOf(version));
    }

    long versionAt(long millis) {
        // Copying a table gives its files later times than its commits have, so the two kinds are searched apart.
        NavigableSet<Long> readable = fileTimes.navigableKeySet().tailSet(earliestReadable, true);
        List<Long> versions = List.copyOf(readable.tailSet(firstWithOwnTime, true));
        boolean isEarlier = versions.isEmpty() || timeOf(versions.get(0)) > millis;
        if (isEarlier && readable.lower(firstWithOwnTime) != null) {
            versions = List.copyOf(readable.headSet(firstWithOwnTime, false));
        }
        int later = 0;
        for (int end = versions.size(); later < end; ) {
            int middle = (later + end) >>> 1;
            if (timeOf(versions.get(middle)) <= millis) {
                later = middle + 1;
            } else {
                end = middle;
            }
        }
        if (later == 0) {
            throw outside(millis, "before the oldest version", versions.isEmpty() ? null : versions.get(0));
        }
        long found = versions.get(later - 1);
        if (found == readable.last() && timeOf(found) < millis) {
            throw outside(millis, "after the newest version", found);
        }
        return found;
    }

    private SinterException outside(long millis, String side, @Nullable Long version) {
        return new SinterException(
                "42816",
                "The time " + Instant.ofEpochMilli(millis) + " is " + side + " of the Delta table " + log.root()
                        + (version == null
                                ? ""
                                : ", " + version + ", which is from " + Instant.ofEpochMilli(timeOf(version))));
    }
}
