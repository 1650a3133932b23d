package dev.sinter.files.access;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the files that some paths stand for, each of which is a file, a folder or a glob. */
public final class FileListing {
    private static final int MAX_DEPTH = 100;

    private final List<Path> paths;
    private final boolean detect;
    private final boolean recursive;
    private final boolean skipsFolders;
    private final @Nullable Path basePath;
    private final @Nullable Pattern nameFilter;
    private final Instant after;
    private final Instant before;
    private final Cancellation cancellation;

    /**
     * Takes the options that choose files.
     *
     * @param detect whether to read all folders within a folder, and to take columns from those that a glob matches
     */
    public FileListing(List<Path> paths, FileOptions options, ZoneId zone, boolean detect) {
        this.paths = List.copyOf(paths);
        this.detect = detect;
        this.cancellation = new Cancellation();
        boolean stated = options.has("recursiveFileLookup");
        recursive = options.flag("recursiveFileLookup", false);
        skipsFolders = stated && !recursive;
        String base = options.text("basePath", "");
        Path first = paths.get(0);
        if (base.isEmpty()) {
            basePath = null;
        } else {
            boolean local = first.getFileSystem().provider().getScheme().equals("file");
            basePath = (local ? Locations.parse(base) : first.getFileSystem().getPath(base)).toAbsolutePath();
        }
        String filter = options.text("pathGlobFilter", "");
        nameFilter = filter.isEmpty() ? null : Glob.compile(filter);
        after = instant(options, "modifiedAfter", zone, Instant.MIN);
        before = instant(options, "modifiedBefore", zone, Instant.MAX);
    }

    private FileListing(FileListing same, Cancellation cancellation) {
        this.cancellation = cancellation;
        paths = same.paths;
        detect = same.detect;
        recursive = same.recursive;
        skipsFolders = same.skipsFolders;
        basePath = same.basePath;
        nameFilter = same.nameFilter;
        after = same.after;
        before = same.before;
    }

    /** This listing for one statement, which may be stopped. */
    public FileListing stoppedBy(Cancellation statement) {
        return new FileListing(this, statement);
    }

    private static Instant instant(FileOptions options, String name, ZoneId zone, Instant fallback) {
        String text = options.text(name, "");
        try {
            return text.isEmpty()
                    ? fallback
                    : LocalDateTime.parse(text.replace(' ', 'T')).atZone(zone).toInstant();
        } catch (DateTimeException e) {
            throw FileOptions.invalid(name, "must be a time such as 2025-06-01T13:00:00, not '" + text + "'");
        }
    }

    /** Whether the only path is no glob, and nothing is there. */
    public boolean isAbsent(FileAccess access) {
        check(access);
        return paths.size() == 1
                && !Glob.isPattern(paths.get(0).toString())
                && CommittedView.list(paths.get(0), access, () -> Files.notExists(paths.get(0)));
    }

    private void check(FileAccess access) {
        for (Path path : paths) {
            access.check(path);
        }
        if (basePath != null) {
            access.check(basePath);
        }
    }

    /** The files as they are now: in the order of the paths, and by name within each. */
    public List<ListedFile> list(FileAccess access) {
        check(access);
        List<ListedFile> files = new ArrayList<>();
        for (Path path : paths) {
            Path fixed = path;
            while (Glob.isPattern(fixed.toString()) && !Files.exists(fixed) && fixed.getParent() != null) {
                fixed = fixed.getParent();
            }
            files.addAll(CommittedView.list(fixed, access, () -> list(path, access)));
        }
        return files;
    }

    private List<ListedFile> list(Path path, FileAccess access) {
        List<ListedFile> files = new ArrayList<>();
        if (Files.exists(path) || !Glob.isPattern(path.toString())) {
            addRoot(path, null, files, access);
        } else {
            addMatches(path, files, access);
        }
        return files;
    }

    private void addMatches(Path glob, List<ListedFile> files, FileAccess access) {
        Path fixed = glob;
        while (fixed.getParent() != null && !Files.isDirectory(fixed)) {
            fixed = fixed.getParent();
        }
        String separator = glob.getFileSystem().getSeparator();
        Set<Path> matches = new TreeSet<>();
        for (String pattern :
                Glob.alternatives(glob.toString().substring(fixed.toString().length()))) {
            List<String> names = new ArrayList<>(List.of(pattern.split(Pattern.quote(separator), -1)));
            names.removeIf(String::isEmpty);
            match(fixed, names, 0, matches, access);
        }
        if (matches.isEmpty()) {
            throw new SinterException("58030", "Cannot read " + glob + ": no file or folder matches");
        }
        List<ListedFile> found = new ArrayList<>();
        for (Path match : matches) {
            addRoot(match, detect ? fixed : null, found, access);
        }
        Set<Path> seen = new HashSet<>();
        for (ListedFile file : found) {
            if (seen.add(file.file().path())) {
                files.add(file);
            }
        }
    }

    private void match(Path path, List<String> names, int depth, Set<Path> matches, FileAccess access) {
        if (names.isEmpty()) {
            matches.add(path);
            return;
        }
        if (!Files.isDirectory(path)) {
            return;
        }
        String name = names.get(0);
        List<String> rest = names.subList(1, names.size());
        access.checkPassage(path.resolve(name));
        if (!Glob.isPattern(name) || Files.exists(path.resolve(name))) {
            if (Files.exists(path.resolve(name))) {
                match(path.resolve(name), rest, depth, matches, access);
            }
            return;
        }
        access.check(path);
        boolean anyDepth = name.equals("**");
        if (anyDepth && !rest.isEmpty()) {
            match(path, rest, depth, matches, access);
        }
        Pattern pattern = Glob.compile(name);
        for (Path entry : entries(path, depth, access)) {
            cancellation.check();
            String entryName = entry.getFileName().toString();
            if (isHidden(entryName) && !isHidden(name)) {
                continue;
            }
            boolean fits = pattern.matcher(entryName).matches();
            if (fits) {
                access.checkEntry(entry);
            }
            if (anyDepth && Files.isDirectory(entry)) {
                match(entry, names, depth + 1, matches, access);
            } else if (fits) {
                match(entry, rest, depth, matches, access);
            }
        }
    }

    private void addRoot(Path root, @Nullable Path globBase, List<ListedFile> files, FileAccess access) {
        access.check(root);
        cancellation.check();
        boolean isFolder = Files.isDirectory(root);
        Path base = basePath != null ? basePath : globBase;
        List<String> folders = new ArrayList<>();
        if (base != null && !recursive) {
            Path normal = root.normalize();
            if (basePath != null && !normal.startsWith(basePath.normalize())) {
                throw FileOptions.invalid("basePath", "must be a folder above " + root);
            }
            int end = normal.getNameCount() - (isFolder ? 0 : 1);
            for (int i = base.normalize().getNameCount(); i < end; i++) {
                if (isPartition(normal.getName(i).toString())) {
                    folders.add(normal.getName(i).toString());
                }
            }
        }
        if (isFolder) {
            addFolder(root, List.copyOf(folders), null, 0, files, access);
        } else {
            addFile(DataFile.of(root), folders, files);
        }
    }

    private void addFolder(
            Path folder,
            List<String> folders,
            @Nullable Path unasked,
            int depth,
            List<ListedFile> files,
            FileAccess access) {
        for (Path entry : entries(folder, depth, access)) {
            cancellation.check();
            String name = entry.getFileName().toString();
            if (isHidden(name)) {
                continue;
            }
            access.checkEntry(entry);
            if (!Files.isDirectory(entry)) {
                addEntry(entry, folders, unasked, files);
            } else if (isPartition(name) && !recursive) {
                List<String> deeper = new ArrayList<>(folders);
                deeper.add(name);
                addFolder(entry, deeper, unasked, depth + 1, files, access);
            } else if (!skipsFolders) {
                addFolder(entry, folders, recursive || detect ? null : entry, depth + 1, files, access);
            }
        }
    }

    private void addEntry(Path entry, List<String> folders, @Nullable Path unasked, List<ListedFile> files) {
        int count = files.size();
        try {
            addFile(DataFile.of(entry), folders, files);
        } catch (SinterException e) {
            // A file that went since the folder was read is as if it had gone just before; a broken link is not.
            if (!(e.getCause() instanceof NoSuchFileException) || Files.isSymbolicLink(entry)) {
                throw e;
            }
        }
        if (unasked != null && files.size() > count) {
            throw new SinterException(
                    "42616",
                    "The folder " + unasked + " holds files, but is not named key=value. Set the option"
                            + " `recursiveFileLookup` to true to read such folders, or to false to leave them out");
        }
    }

    private void addFile(DataFile file, List<String> folders, List<ListedFile> files) {
        Instant modified = file.modified().toInstant();
        String name = file.path().getFileName().toString();
        if ((nameFilter == null || nameFilter.matcher(name).matches())
                && modified.isAfter(after)
                && modified.isBefore(before)) {
            files.add(new ListedFile(file, folders));
        }
    }

    private List<Path> entries(Path folder, int depth, FileAccess access) {
        if (depth > MAX_DEPTH) {
            throw new SinterException("54000", "Folders are nested over " + MAX_DEPTH + " deep at " + folder);
        }
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            for (Path entry : stream) {
                cancellation.check();
                entries.add(entry);
            }
        } catch (IOException | DirectoryIteratorException e) {
            throw DataFile.failure(folder, e);
        }
        Collections.sort(entries);
        return CommittedView.settleAmong(entries, access) ? entries(folder, depth, access) : entries;
    }

    private static boolean isPartition(String name) {
        return name.indexOf('=') > 0;
    }

    private static boolean isHidden(String name) {
        return name.startsWith(".")
                || (name.startsWith("_") && !isPartition(name))
                || name.endsWith("._COPYING_")
                || name.endsWith("_$folder$")
                || name.equals("Thumbs.db")
                || name.equals("desktop.ini");
    }
}
