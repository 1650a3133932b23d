package dev.sinter.files.access;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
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
                && !Glob.isPattern(Glob.of(paths.get(0)))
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

    /** For each path, the part before its first pattern. */
    public List<Path> roots() {
        return paths.stream().map(FileListing::rootOf).toList();
    }

    boolean namesOnlyFiles() {
        return paths.stream().allMatch(Files::isRegularFile);
    }

    private static Path rootOf(Path path) {
        Path root = path;
        while (Glob.isPattern(Glob.of(root)) && !Files.exists(root) && root.getParent() != null) {
            root = root.getParent();
        }
        return root;
    }

    /** The files as they are now: in the order of the paths, and by name within each. */
    public List<ListedFile> list(FileAccess access) {
        check(access);
        return CommittedView.list(access, cancellation, view -> new Walk(access, view).run());
    }

    /** One pass over the folders. */
    private final class Walk {
        private final FileAccess access;
        private final CommittedView view;
        private final TableFormats tables;
        private final List<ListedFile> files = new ArrayList<>();

        Walk(FileAccess access, CommittedView view) {
            this.access = access;
            this.view = view;
            this.tables = new TableFormats(access);
        }

        List<ListedFile> run() {
            for (Path path : paths) {
                Path root = rootOf(path);
                view.watchAround(root);
                if (root.equals(path)) {
                    addRoot(path, null, false);
                } else {
                    addMatches(path);
                }
            }
            return files;
        }

        private void addMatches(Path glob) {
            Path fixed = glob;
            while (fixed.getParent() != null && !Files.isDirectory(fixed)) {
                fixed = fixed.getParent();
            }
            Set<Path> matches = new TreeSet<>();
            for (String pattern :
                    Glob.alternatives(Glob.of(glob).substring(Glob.of(fixed).length()))) {
                List<String> names = new ArrayList<>(List.of(pattern.split("/", -1)));
                names.removeIf(String::isEmpty);
                match(fixed, names, 0, matches);
            }
            if (matches.isEmpty()) {
                throw new SinterException("58030", "Cannot read " + Glob.text(glob) + ": no file or folder matches")
                        .named("PATH_NOT_FOUND", "path", Glob.text(glob));
            }
            int first = files.size();
            for (Path match : matches) {
                addRoot(match, detect ? fixed : null, true);
            }
            Set<Path> seen = new HashSet<>();
            files.subList(first, files.size())
                    .removeIf(file -> !seen.add(file.file().path()));
        }

        private void match(Path path, List<String> names, int depth, Set<Path> matches) {
            if (names.isEmpty()) {
                matches.add(path);
                return;
            }
            if (!isFolder(path)) {
                return;
            }
            String name = names.get(0);
            List<String> rest = names.subList(1, names.size());
            Path literal = literal(path, name);
            if (literal != null) {
                access.checkPassage(literal);
                if (attributes(literal) != null) {
                    match(literal, rest, depth, matches);
                    return;
                }
            }
            if (!Glob.isPattern(name)) {
                return;
            }
            access.check(path);
            boolean anyDepth = name.equals("**");
            if (anyDepth && !rest.isEmpty()) {
                match(path, rest, depth, matches);
            }
            Pattern pattern = Glob.compile(name);
            for (Path entry : entries(path, depth)) {
                cancellation.check();
                String entryName = entry.getFileName().toString();
                if (isHidden(entryName) && !isHidden(name)) {
                    continue;
                }
                boolean fits = pattern.matcher(entryName).matches();
                if (fits) {
                    access.checkEntry(entry);
                }
                if (anyDepth && isFolder(entry)) {
                    match(entry, names, depth + 1, matches);
                } else if (fits) {
                    match(entry, rest, depth, matches);
                }
            }
        }

        /** The entry that has a pattern for its very name, or null if no entry can. */
        private static @Nullable Path literal(Path folder, String name) {
            try {
                return folder.resolve(name);
            } catch (InvalidPathException e) {
                return null;
            }
        }

        private void addRoot(Path root, @Nullable Path globBase, boolean matched) {
            access.check(root);
            cancellation.check();
            boolean isFolder = isFolder(root);
            tables.checkAround(view.realPath(root));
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
                addFolder(root, List.copyOf(folders), null, 0);
            } else {
                addFile(DataFile.ofRoot(root), folders, matched);
            }
        }

        private void addFolder(Path folder, List<String> folders, @Nullable Path unasked, int depth) {
            List<Path> entries = entries(folder, depth);
            entries.forEach(TableFormats::checkEntry);
            for (Path entry : entries) {
                cancellation.check();
                String name = entry.getFileName().toString();
                if (isHidden(name)) {
                    continue;
                }
                access.checkEntry(entry);
                BasicFileAttributes attributes = attributes(entry);
                if (attributes == null || !attributes.isDirectory()) {
                    addEntry(entry, attributes, folders, unasked);
                } else if (isPartition(name) && !recursive) {
                    List<String> deeper = new ArrayList<>(folders);
                    deeper.add(name);
                    addFolder(entry, deeper, unasked, depth + 1);
                } else if (!skipsFolders) {
                    addFolder(entry, folders, recursive || detect ? null : entry, depth + 1);
                }
            }
        }

        private void addEntry(
                Path entry, @Nullable BasicFileAttributes attributes, List<String> folders, @Nullable Path unasked) {
            int count = files.size();
            try {
                addFile(attributes == null ? DataFile.of(entry) : DataFile.of(entry, attributes), folders, true);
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
                                + " `recursiveFileLookup` to true to read such folders, or to false to leave them out, as Spark and read_mode = permissive do");
            }
        }

        /** A file without bytes has no rows in any format, so it is read only where it was named. */
        private void addFile(DataFile file, List<String> folders, boolean found) {
            Instant modified = file.modified().toInstant();
            String name = file.path().getFileName().toString();
            if ((file.size() > 0 || !found)
                    && (nameFilter == null || nameFilter.matcher(name).matches())
                    && modified.isAfter(after)
                    && modified.isBefore(before)) {
                files.add(new ListedFile(file, folders));
            }
        }

        private boolean isFolder(Path path) {
            BasicFileAttributes attributes = attributes(path);
            return attributes != null && attributes.isDirectory();
        }

        /** What is at a path, or null. Unless that is a file, it is watched, since a commit may be moving it. */
        private @Nullable BasicFileAttributes attributes(Path path) {
            BasicFileAttributes attributes = lookAt(path);
            if (attributes != null && attributes.isRegularFile()) {
                return attributes;
            }
            view.watch(path);
            return attributes != null ? attributes : lookAt(path);
        }

        private static @Nullable BasicFileAttributes lookAt(Path path) {
            try {
                return Files.readAttributes(path, BasicFileAttributes.class);
            } catch (IOException e) {
                return null;
            }
        }

        private List<Path> entries(Path folder, int depth) {
            if (depth > MAX_DEPTH) {
                throw new SinterException("54000", "Folders are nested over " + MAX_DEPTH + " deep at " + folder);
            }
            List<Path> entries = new ArrayList<>();
            try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
                for (Path entry : stream) {
                    cancellation.check();
                    entries.add(entry);
                }
            } catch (NoSuchFileException e) {
                // It went just before it was watched, or else the view finds that it has changed.
                return entries;
            } catch (IOException | DirectoryIteratorException e) {
                throw DataFile.failure(folder, e);
            }
            view.complete(entries);
            Collections.sort(entries);
            return entries;
        }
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
