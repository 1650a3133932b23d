package dev.sinter.files.access;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Lets a reader list a path as it is before or after each write, never in between. */
public final class CommittedView {
    private CommittedView() {}

    /**
     * Lists a path, and again if a write was committed meanwhile. A commit that a crash has cut short is ended first.
     *
     * @param path what is read, or a glob's part before its first wildcard
     */
    public static <T> T list(Path path, FileAccess access, Supplier<T> listing) {
        List<Path> targets = targetsAround(path);
        targets.removeIf(target -> !access.allows(target));
        while (true) {
            List<Object> before = versions(targets, access);
            try {
                T listed = listing.get();
                if (before.equals(versions(targets, access))) {
                    return listed;
                }
            } catch (SinterException e) {
                if (before.equals(versions(targets, access))) {
                    throw e;
                }
            }
        }
    }

    /** Ends the commits to any of a folder's entries, and says whether there were some, so that it is listed again. */
    static boolean settleAmong(List<Path> entries, FileAccess access) {
        boolean found = false;
        for (Path entry : entries) {
            WriteArea area = WriteArea.at(entry);
            found |= area != null && settle(area, access);
        }
        return found;
    }

    /** The path, and the folders above it of which it is a file or a partition. */
    private static List<Path> targetsAround(Path path) {
        List<Path> targets = new ArrayList<>();
        Path target;
        try {
            target = Staging.resolve(path);
        } catch (IOException e) {
            return targets;
        }
        while (target.getParent() != null) {
            targets.add(target);
            if (!Disk.name(target).contains("=") && !Disk.name(target).startsWith("part-")) {
                break;
            }
            target = Disk.parent(target);
        }
        return targets;
    }

    /** Every commit to a folder replaces its marker, and does so last. */
    private static List<Object> versions(List<Path> targets, FileAccess access) {
        List<Object> versions = new ArrayList<>();
        for (Path target : targets) {
            if (settle(WriteArea.beside(target), access) || settle(WriteArea.within(target), access)) {
                // Equal to nothing, since a commit that was taken back leaves the marker as it was.
                versions.add(new Object());
            }
            try {
                BasicFileAttributes marker =
                        Files.readAttributes(target.resolve(Staging.MARKER), BasicFileAttributes.class);
                versions.add(marker.lastModifiedTime());
                versions.add(String.valueOf(marker.fileKey()));
            } catch (IOException e) {
                versions.add(Disk.exists(target));
            }
        }
        return versions;
    }

    /** Waits for a commit to end, or ends it if its writer is dead. Says whether there was one. */
    private static boolean settle(WriteArea area, FileAccess access) {
        if (!area.isAllowed(access)) {
            return false;
        }
        boolean found = false;
        while (Disk.exists(area.journal())) {
            found = true;
            new Cancellation().check();
            try (PathLock lock = PathLock.tryTake(area.folder().resolve("lock"))) {
                if (lock == null) {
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
