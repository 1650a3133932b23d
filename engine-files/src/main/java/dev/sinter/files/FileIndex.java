package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.FileListing;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.access.ListedFile;
import dev.sinter.files.access.ListedInput;
import dev.sinter.files.access.Locations;
import dev.sinter.table.WriteRequest;
import dev.sinter.transaction.FileInput;
import dev.sinter.transaction.Transaction;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Which files a table has. It keeps no list: each query gets them as they are then, under its own session's rules. */
final class FileIndex {
    private final List<Path> paths;
    private final FileListing listing;
    private volatile boolean awaitsFiles;

    /** Takes the options that say where to look. */
    FileIndex(FileRequest request, FileOptions options, ZoneId zone) {
        if (!request.paths().isEmpty() && options.has("path")) {
            throw FileOptions.invalid("path", "cannot be set when paths are passed too");
        }
        paths = request.paths().isEmpty() ? List.of(Locations.parseGlob(options.text("path", ""))) : request.paths();
        listing = new FileListing(paths, options, zone, request.detect());
        awaitsFiles = request.mayBeAbsent() && request.schema() != null;
    }

    /** The files of one partition of a table with given columns, which lie in a folder that need not be there yet. */
    static FileIndex ofPartition(Path folder, FileRequest table, ZoneId zone) {
        Map<String, String> options = WriteRequest.copy(table.options());
        options.remove("path");
        options.remove("basePath");
        FileRequest request =
                new FileRequest(null, List.of(folder), options, table.schema(), List.of(), zone, false, true);
        return new FileIndex(request, new FileOptions(options), zone);
    }

    /** The files, folders or globs, as absolute paths. */
    List<Path> paths() {
        return paths;
    }

    /** For each path, the part before its first pattern. */
    List<Path> roots() {
        return listing.roots();
    }

    /** The paths as plans and messages name them. */
    String place() {
        return Locations.text(paths.get(0)) + (paths.size() > 1 ? " and " + (paths.size() - 1) + " more" : "");
    }

    List<ListedFile> list(FileAccess allowed, Cancellation cancellation) {
        if (awaitsFiles && listing.isAbsent(allowed)) {
            return List.of();
        }
        awaitsFiles = false;
        return listing.stoppedBy(cancellation).list(allowed);
    }

    /** As {@link #list}, for a query whose transaction, if it has one, must know which files it read. */
    List<ListedFile> read(FileAccess allowed, Cancellation cancellation) {
        Transaction writer = Transaction.of(cancellation);
        return writer == null
                ? list(allowed, cancellation)
                : ListedInput.readBy(writer, listing, allowed, () -> list(allowed, cancellation));
    }

    /** Files that were listed, in the form in which a transaction checks that they have not changed. */
    FileInput asInput(List<ListedFile> files, FileAccess allowed) {
        return new ListedInput(listing, allowed, files);
    }

    /** Refuses a reader who may not read these files. */
    void checkAccess(FileAccess allowed) {
        try {
            listing.stoppedBy(new Cancellation()).list(allowed);
        } catch (SinterException e) {
            // A copy outlasts files that have gone.
            if (!e.sqlState().equals("58030")) {
                throw e;
            }
        }
    }

    static List<DataFile> dataFiles(List<ListedFile> files) {
        List<DataFile> all = new ArrayList<>(files.size());
        for (ListedFile file : files) {
            all.add(file.file());
        }
        return all;
    }
}
