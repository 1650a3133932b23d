package dev.sinter.files.delta.write;

import dev.sinter.files.access.Disk;
import dev.sinter.files.delta.log.DeltaSnapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Deletes the oldest part of a log, up to a checkpoint. */
public final class LogCleanup {
    /** With the hidden checksums of Hadoop, and the drafts of writers that were killed. */
    private static final Pattern ENTRY = Pattern.compile("\\.?([0-9]{20})\\..*(json|parquet|crc|tmp)");

    private LogCleanup() {}

    /** Deletes the commits and checkpoints before a version, which must have a checkpoint. The oldest go first. */
    public static void deleteBefore(Path table, long version) {
        Path log = table.resolve(LogWriter.FOLDER);
        try {
            for (Path entry : Disk.entries(log)) {
                Matcher name = ENTRY.matcher(Disk.name(entry));
                if (name.matches() && name.group(1).compareTo(LogWriter.padded(version)) < 0) {
                    Files.deleteIfExists(entry);
                }
            }
        } catch (IOException e) {
            throw Disk.failure(log, e);
        }
    }

    /** Deletes what no version within the table's {@code delta.logRetentionDuration} needs. */
    static void deleteExpired(DeltaSnapshot snapshot) {
        if ("false".equalsIgnoreCase(snapshot.metadata().property("delta.enableExpiredLogCleanup"))) {
            return;
        }
        // Like Delta Lake it keeps a day more, so that a slow writer never finds a used version free again.
        Instant expired = Instant.now()
                .minus(TableProperties.duration(snapshot.metadata(), "delta.logRetentionDuration", Duration.ofDays(30)))
                .minus(Duration.ofDays(1));
        deleteOlderThan(snapshot.root(), expired);
    }

    /** Deletes what comes before the newest checkpoint that was written by a time. */
    public static void deleteOlderThan(Path table, Instant expired) {
        Path log = table.resolve(LogWriter.FOLDER);
        long checkpoint = 0;
        try {
            for (Path entry : Disk.entries(log)) {
                String name = Disk.name(entry);
                if (name.matches("0[0-9]{19}\\.(json|checkpoint\\.parquet)")) {
                    if (Files.getLastModifiedTime(entry).toInstant().isAfter(expired)) {
                        break;
                    }
                    checkpoint = name.endsWith(".json") ? checkpoint : Long.parseLong(name.substring(0, 20));
                }
            }
        } catch (IOException e) {
            throw Disk.failure(log, e);
        }
        if (checkpoint > 0) {
            deleteBefore(table, checkpoint);
        }
    }
}
