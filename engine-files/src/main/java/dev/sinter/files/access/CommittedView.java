package dev.sinter.files.access;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ReadOnlyFileSystemException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Lets a reader list folders as they are before or after each write, never in between. Any folder may be a write's
 * target, so the listing {@linkplain #watch watches} each before it looks inside, and is repeated if one has changed.
 */
public final class CommittedView {
    /** How often a reader that busy writers have overtaken asks for their lock. */
    private static final int LOCK_TRIES = 100;

    private final FileAccess access;
    private final Cancellation cancellation;
    private final Map<Path, Object> versions = new HashMap<>();
    private final Map<Path, Path> realPaths = new HashMap<>();
    private final Map<WriteArea, PathLock> held = new HashMap<>();

    private CommittedView(FileAccess access, Cancellation cancellation) {
        this.access = access;
        this.cancellation = cancellation;
    }

    /** Lists what one write may change, and again if one was committed meanwhile. */
    public static <T> T list(Path path, FileAccess access, Supplier<T> listing) {
        return list(access, new Cancellation(), view -> {
            view.watchAround(path);
            return listing.get();
        });
    }

    static <T> T list(FileAccess access, Cancellation cancellation, Function<CommittedView, T> listing) {
        CommittedView view = new CommittedView(access, cancellation);
        try {
            for (int attempt = 0; ; attempt++) {
                List<Path> changed;
                try {
                    T listed = listing.apply(view);
                    changed = view.changed();
                    if (changed.isEmpty()) {
                        return listed;
                    }
                } catch (SinterException e) {
                    changed = view.changed();
                    if (changed.isEmpty()) {
                        throw e;
                    }
                }
                view.versions.clear();
                view.realPaths.clear();
                if (attempt > 1) {
                    changed.forEach(view::holdOffWriters);
                }
            }
        } finally {
            view.held.forEach(WriteArea::unlock);
        }
    }

    /** As {@link #watch}, with the folders of which the path is a file or a partition. */
    void watchAround(Path path) {
        List<Path> around = targetsAround(realPath(path));
        for (int i = around.size() - 1; i >= 0; i--) {
            note(around.get(i));
        }
    }

    /** Notes the state of a folder, or of a name where one may be. A commit that a crash has cut short is ended first. */
    void watch(Path path) {
        Path real = realPath(path);
        if (real.equals(path) || !Files.isSymbolicLink(path)) {
            note(real);
        } else {
            watchAround(path);
        }
    }

    private void note(Path target) {
        if (!versions.containsKey(target) && target.getParent() != null && access.allows(target)) {
            settle(target);
            versions.put(target, version(target));
        }
    }

    /** The name under which writers know a path. */
    Path realPath(Path path) {
        Path real = realPaths.get(path);
        if (real == null) {
            Path parent = realPaths.get(path.getParent());
            real = parent == null || Files.isSymbolicLink(path)
                    ? Staging.resolveIfPossible(path)
                    : parent.resolve(Disk.name(path)).normalize();
            realPaths.put(path, real);
        }
        return real;
    }

    /** Adds to a folder's entries those that a commit had moved away when they were listed. */
    void complete(List<Path> entries) {
        for (Path entry : List.copyOf(entries)) {
            Path target = WriteArea.targetBeside(entry);
            if (target != null && !entries.contains(target)) {
                watch(target);
                if (Disk.exists(target)) {
                    entries.add(target);
                }
            }
        }
    }

    /** A real path, and the folders above it of which it is a file or a partition, innermost first. */
    static List<Path> targetsAround(Path path) {
        List<Path> targets = new ArrayList<>();
        for (Path target = path; target.getParent() != null; target = Disk.parent(target)) {
            targets.add(target);
            if (!Disk.name(target).contains("=") && !Disk.name(target).startsWith("part-")) {
                break;
            }
        }
        return targets;
    }

    /** A commit that was taken back leaves the version as it was, so finding one counts as a change. */
    private List<Path> changed() {
        List<Path> changed = new ArrayList<>();
        versions.forEach((target, before) -> {
            if (settle(target) || !before.equals(version(target))) {
                changed.add(target);
            }
        });
        return changed;
    }

    /** Every commit to a folder replaces its marker, and does so last. */
    private static Object version(Path target) {
        Path marker = target.resolve(Staging.MARKER);
        try {
            // Most folders have none, and asking first is quicker than failing.
            if (Files.exists(marker)) {
                BasicFileAttributes attributes = Files.readAttributes(marker, BasicFileAttributes.class);
                return List.of(attributes.lastModifiedTime(), String.valueOf(attributes.fileKey()));
            }
            return Files.exists(target);
        } catch (IOException e) {
            return Files.exists(target);
        }
    }

    /** Commits may follow each other faster than a large folder is listed. A writer that keeps its lock is not so fast. */
    private void holdOffWriters(Path target) {
        WriteArea area = WriteArea.of(target, access);
        try {
            for (int i = 0; i < LOCK_TRIES && area.isAllowed(access) && !held.containsKey(area); i++) {
                PathLock lock = area.tryLock();
                if (lock == null) {
                    WriteArea.pause();
                } else {
                    held.put(area, lock);
                }
            }
        } catch (IOException | ReadOnlyFileSystemException e) {
            System.getLogger("dev.sinter.files").log(System.Logger.Level.DEBUG, "Listing without the lock", e);
        }
    }

    private boolean settle(Path target) {
        return settle(WriteArea.beside(target)) || settle(WriteArea.within(target));
    }

    /** Waits for a commit to end, or ends it if its writer is dead. Says whether there was one. */
    private boolean settle(WriteArea area) {
        if (!area.isAllowed(access)) {
            return false;
        }
        boolean found = false;
        while (Files.exists(area.journal())) {
            found = true;
            cancellation.check();
            try (PathLock lock = PathLock.tryTake(area.folder().resolve("lock"))) {
                if (lock == null && !held.containsKey(area)) {
                    WriteArea.pause();
                    continue;
                }
                area.recover(new Disk());
                area.sweep(new Disk());
            } catch (IOException e) {
                throw new SinterException(
                        "58030",
                        "Cannot read " + area.target() + ": a write to it is unfinished, and cannot be taken back ("
                                + e.getMessage() + ")",
                        e);
            }
            Disk.tidy(area.folder());
        }
        return found;
    }
}
