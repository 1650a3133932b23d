package dev.sinter.spark.commit;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Folders of data files, as Spark and Hive read them. */
public final class Folders {
    /** These describe all the Parquet files beside them, and so go with them. */
    private static final Set<String> SUMMARIES = Set.of("_metadata", "_common_metadata");

    private Folders() {}

    /** The files at any depth that are not hidden. A folder that is missing has none. */
    public static Set<Path> dataFiles(FileSystem files, Collection<Path> folders) throws IOException {
        Set<Path> found = new TreeSet<>();
        List<Path> waiting = new ArrayList<>(folders);
        while (!waiting.isEmpty()) {
            for (FileStatus entry : list(files, waiting.remove(waiting.size() - 1))) {
                if (!isHidden(entry.getPath().getName())) {
                    (entry.isDirectory() ? waiting : found).add(entry.getPath());
                }
            }
        }
        return found;
    }

    private static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("=") && !SUMMARIES.contains(name));
    }

    /** Whether a path is one of the folders, or lies below one. */
    public static boolean isWithin(Path path, Set<Path> folders) {
        Path above = path;
        while (above != null && !folders.contains(above)) {
            above = above.getParent();
        }
        return above != null;
    }

    /** Where a path below one folder would lie below another. */
    public static Path moved(Path path, Path from, Path to) {
        return path.depth() <= from.depth()
                ? to
                : new Path(moved(path.getParent(), from, to), new Path(null, null, "./" + path.getName()));
    }

    /** Whether the folder is gone now. */
    public static boolean deleteIfEmpty(FileSystem files, Path folder) throws IOException {
        return list(files, folder).length == 0 && (files.delete(folder, false) || !files.exists(folder));
    }

    static FileStatus[] list(FileSystem files, Path folder) throws IOException {
        try {
            return files.listStatus(folder);
        } catch (FileNotFoundException missing) {
            return new FileStatus[0];
        }
    }
}
