package dev.sinter.files.access;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.transaction.FileInput;
import dev.sinter.transaction.Resource;
import dev.sinter.transaction.Transaction;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The files that a listing gave, to be compared with those that it gives later. */
public final class ListedInput implements FileInput {
    private final FileListing listing;
    private final FileAccess access;
    private final List<ListedFile> files;

    private volatile boolean outdated;

    public ListedInput(FileListing listing, FileAccess access, List<ListedFile> files) {
        this.listing = listing;
        this.access = access;
        this.files = files;
    }

    /** Gets the files of a listing for a statement that writes, which thereby depends on them. */
    public static List<ListedFile> readBy(
            Transaction writer, FileListing listing, FileAccess access, Supplier<List<ListedFile>> lister) {
        Set<Resource> resources = PathResources.ofAll(listing.roots());
        List<ListedFile> files;
        // Which tables lie below a folder or a glob shows only once it has been listed.
        do {
            files = writer.list(resources, lister);
        } while (!listing.namesOnlyFiles() && resources.addAll(PathResources.ofAll(foldersOf(files))));
        writer.readFiles(new ListedInput(listing, access, files));
        return files;
    }

    private static Set<Path> foldersOf(List<ListedFile> files) {
        Set<Path> folders = new HashSet<>();
        files.forEach(listed -> folders.add(Disk.parent(listed.file().path())));
        return folders;
    }

    @Override
    public boolean hasChanged(Cancellation cancellation) {
        return !files.equals(listAgain(cancellation));
    }

    @Override
    public boolean hasChangedIn(Path target, Cancellation cancellation) {
        // Where there is nothing, no write is lost, and a cache may hold the only copy of the rows.
        boolean changed = Disk.exists(target)
                && reaches(target)
                && !within(target, files).equals(within(target, listAgain(cancellation)));
        if (changed) {
            outdated = true;
        }
        return changed;
    }

    @Override
    public boolean isOutdated() {
        return outdated;
    }

    private List<ListedFile> listAgain(Cancellation cancellation) {
        try {
            return listing.stoppedBy(cancellation).list(access);
        } catch (SinterException e) {
            if (!e.sqlState().equals("58030")) {
                throw e;
            }
            return List.of();
        }
    }

    /** A link within a folder may lead to the target too. */
    private boolean reaches(Path target) {
        for (Path root : listing.roots()) {
            if (target.startsWith(real(root)) || real(root).startsWith(target)) {
                return true;
            }
        }
        return foldersOf(files).stream().anyMatch(folder -> real(folder).startsWith(target));
    }

    private static List<ListedFile> within(Path target, List<ListedFile> all) {
        return all.stream()
                .filter(listed -> real(listed.file().path()).startsWith(target))
                .toList();
    }

    private static Path real(Path path) {
        return Staging.resolveIfPossible(path);
    }
}
