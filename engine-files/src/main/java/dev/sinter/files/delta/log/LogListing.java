package dev.sinter.files.delta.log;

import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The commits and whole checkpoints in a log's folder. Compacted commits are passed over, since they only repeat others.
 * A listing may miss a file that is made meanwhile, so a commit counts as missing only once opening it has failed.
 */
final class LogListing {
    private static final Pattern NAME = Pattern.compile(
            "(0\\d{19})\\.(?:(json)|checkpoint\\.(?:parquet|(\\d{10})\\.(\\d{10})\\.parquet|[^.]+\\.(?:json|parquet)))");

    final NavigableSet<Long> commits = new TreeSet<>();

    /** For each version its checkpoints, each of which is one file or several. */
    final NavigableMap<Long, List<List<Path>>> checkpoints = new TreeMap<>();

    LogListing(Path folder) {
        Map<List<Long>, List<Path>> parts = new HashMap<>();
        for (Path entry : entries(folder)) {
            Matcher name = NAME.matcher(Disk.name(entry));
            if (!name.matches() || name.group(1).compareTo("09") >= 0) {
                continue;
            }
            long version = Long.parseLong(name.group(1));
            if (name.group(2) != null) {
                commits.add(version);
            } else if (name.group(3) == null) {
                add(version, List.of(entry));
            } else {
                long count = Long.parseLong(name.group(4));
                List<Path> found = parts.computeIfAbsent(List.of(version, count), key -> new ArrayList<>());
                if (Long.parseLong(name.group(3)) == found.size() + 1 && found.size() < count) {
                    found.add(entry);
                    if (found.size() == count) {
                        add(version, found);
                    }
                }
            }
        }
    }

    private void add(long version, List<Path> checkpoint) {
        checkpoints.computeIfAbsent(version, key -> new ArrayList<>()).add(checkpoint);
    }

    private static List<Path> entries(Path folder) {
        try {
            return Files.isDirectory(folder) ? Disk.entries(folder) : List.of();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw DataFile.failure(folder, e);
        }
    }

    /** The newest version, or -1. */
    long latest() {
        return Math.max(commits.isEmpty() ? -1 : commits.last(), checkpoints.isEmpty() ? -1 : checkpoints.lastKey());
    }

    /** The oldest version that can still be read. */
    long earliest() {
        return commits.contains(0L) || checkpoints.isEmpty() ? 0 : checkpoints.firstKey();
    }
}
