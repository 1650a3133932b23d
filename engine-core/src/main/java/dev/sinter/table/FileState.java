package dev.sinter.table;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What a table of files knows beyond its definition and its columns, which a database keeps to open it again.
 *
 * @param settings those of the session that made it, as far as they decide what its files mean
 * @param passedOver the files of partitions that were dropped
 */
public record FileState(Map<String, String> settings, List<PassedOver> passedOver) {
    /** A file counts again once it has changed. */
    public record PassedOver(String path, long size, Instant modified) {}
}
