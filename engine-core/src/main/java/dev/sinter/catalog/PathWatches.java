package dev.sinter.catalog;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/** Tells caches when a session that shares their catalog writes to the files that they came from. Thread-safe. */
public final class PathWatches {
    private final Set<Watch> watches = Collections.newSetFromMap(new WeakHashMap<>());

    /** Lasts as long as its owner keeps it. */
    public static final class Watch {
        private final List<Path> roots = new ArrayList<>();
        private boolean readsRemote;
        private volatile boolean written;

        private Watch() {}

        public boolean wasWritten() {
            return written;
        }
    }

    /** Starts to watch files and folders, and if it {@code readsRemote} all that only another engine reaches. */
    public synchronized Watch watch(List<Path> paths, boolean readsRemote) {
        Watch watch = new Watch();
        watch.readsRemote = readsRemote;
        for (Path path : paths) {
            watch.roots.add(path.toAbsolutePath().normalize());
        }
        watches.add(watch);
        return watch;
    }

    /** Notes a finished write to a file or folder. */
    public synchronized void written(Path path) {
        Path target = path.toAbsolutePath().normalize();
        for (Watch watch : watches) {
            for (Path root : watch.roots) {
                if (root.getFileSystem().equals(target.getFileSystem())
                        && (root.startsWith(target) || target.startsWith(root))) {
                    watch.written = true;
                }
            }
        }
    }

    /** Notes a finished write by another engine, any of whose tables or views may have changed with it. */
    public synchronized void writtenRemotely() {
        for (Watch watch : watches) {
            if (watch.readsRemote) {
                watch.written = true;
            }
        }
    }
}
