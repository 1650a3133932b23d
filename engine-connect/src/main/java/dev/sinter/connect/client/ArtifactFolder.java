package dev.sinter.connect.client;

import dev.sinter.SinterException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A session's files for Python functions, in a private temporary folder that is made for the first of them. Arrivals and
 * packed archives lie at its top, and what functions see lies in {@code files}. Thread-safe.
 */
final class ArtifactFolder implements AutoCloseable {
    private static final long MOST_BYTES = 4L << 30;
    private static final int MOST_FILES = 100_000;
    private static final String FILES = "files";

    private final Supplier<Path> temporaryDirectory;

    /** Each artifact as it was sent, by its name. */
    private final Map<String, Path> received = new LinkedHashMap<>();

    private volatile List<Path> pythonPaths = List.of();
    private volatile @Nullable Path files;
    private @Nullable Path root;
    private long usedBytes;
    private int usedFiles;
    private volatile boolean closed;

    /** An artifact that is being written to {@code file}, and that functions will find at {@code target}. */
    record Arrival(String name, long size, Path file, Path target) {}

    ArtifactFolder(Supplier<Path> temporaryDirectory) {
        this.temporaryDirectory = temporaryDirectory;
    }

    @Nullable
    Path files() {
        return files;
    }

    List<Path> pythonPaths() {
        return pythonPaths;
    }

    synchronized Map<String, Path> received() {
        return new LinkedHashMap<>(received);
    }

    /** An archive's name may end in {@code #} and the name of the folder that it becomes. */
    synchronized Arrival arrival(String name, long size) {
        String path = name.substring(name.indexOf('/') + 1);
        try {
            checkOpen();
            if (root == null) {
                root = Files.createTempDirectory(Files.createDirectories(temporaryDirectory.get()), "sinter-artifacts-")
                        .toAbsolutePath()
                        .normalize();
            }
            Path target = inside(root.resolve(FILES), isArchive(name) ? path.substring(path.indexOf('#') + 1) : path);
            count(size, 1);
            return new Arrival(name, size, Files.createTempFile(root, "arrival", ""), target);
        } catch (IOException e) {
            throw new SinterException("58030", "Cannot make a file for the artifact " + name + ": " + e, e);
        }
    }

    private static boolean isArchive(String name) {
        return name.startsWith("archives/");
    }

    /** A path below a folder. No links are ever made here, so its text says where it leads. */
    private static Path inside(Path folder, String path) {
        try {
            Path resolved = folder.resolve(path).normalize();
            if (resolved.startsWith(folder)
                    && !resolved.equals(folder)
                    && !Path.of(path).isAbsolute()) {
                return resolved;
            }
        } catch (InvalidPathException e) {
            // Refused below, like any other name that is no file's in the folder.
        }
        throw new SinterException("22023", "The name '" + path + "' does not stay within its artifacts' folder")
                .named("INVALID_ARTIFACT_PATH", "name", path);
    }

    private void count(long bytes, int added) {
        if (bytes > MOST_BYTES - usedBytes || added > MOST_FILES - usedFiles) {
            throw new SinterException(
                    "54000",
                    "A session's artifacts have at most " + MOST_FILES + " files and " + MOST_BYTES
                            + " bytes, with its archives unpacked");
        }
        usedBytes += bytes;
        usedFiles += added;
    }

    private void checkOpen() {
        if (closed) {
            throw new SinterException("08003", "The session is closed");
        }
    }

    /** Puts an artifact in its place. Sending the same again does nothing. */
    synchronized void keep(Arrival arrival) throws IOException {
        checkOpen();
        String name = arrival.name();
        Path target = arrival.target();
        if (Files.exists(target)) {
            Path earlier = received.getOrDefault(name, target);
            if (!Files.isRegularFile(earlier) || Files.mismatch(earlier, arrival.file()) >= 0) {
                throw new SinterException("42713", "The session has another artifact in the place of " + name)
                        .named("ARTIFACT_ALREADY_EXISTS", "normalizedRemoteRelativePath", name);
            }
        } else if (isArchive(name)) {
            unpack(arrival);
            received.put(name, arrival.file());
        } else {
            Files.createDirectories(target.getParent());
            received.put(name, Files.move(arrival.file(), target));
        }
        Path visible = Objects.requireNonNull(root).resolve(FILES);
        List<Path> paths = new ArrayList<>(pythonPaths.isEmpty() ? List.of(visible) : pythonPaths);
        if (name.startsWith("pyfiles/") && !name.endsWith(".py") && !paths.contains(target)) {
            paths.add(target);
        }
        files = visible;
        pythonPaths = List.copyOf(paths);
    }

    private void unpack(Arrival archive) throws IOException {
        long bytesBefore = usedBytes;
        int filesBefore = usedFiles;
        Path folder = Files.createDirectories(archive.target());
        try {
            Archives.read(archive.file(), archive.name(), (path, content, executable) -> {
                if (content != null) {
                    write(inside(folder, path), content, executable);
                } else if (!path.matches("[./]?/?")) {
                    count(0, 1);
                    Files.createDirectories(inside(folder, path));
                }
            });
        } catch (IOException | RuntimeException e) {
            delete(folder);
            usedBytes = bytesBefore;
            usedFiles = filesBefore;
            throw e;
        }
    }

    private void write(Path file, InputStream content, boolean executable) throws IOException {
        count(0, 1);
        Files.createDirectories(file.getParent());
        byte[] buffer = new byte[1 << 14];
        try (OutputStream out = Files.newOutputStream(file)) {
            for (int read = content.read(buffer); read >= 0; read = content.read(buffer)) {
                checkOpen();
                count(read, 0);
                out.write(buffer, 0, read);
            }
        }
        if (executable) {
            file.toFile().setExecutable(true);
        }
    }

    /** Deletes what is left of an arrival, unless it was kept. */
    synchronized void discard(Arrival arrival) {
        if (Files.exists(arrival.file()) && !arrival.file().equals(received.get(arrival.name()))) {
            delete(arrival.file());
            count(-arrival.size(), -1);
        }
    }

    private static void delete(Path fileOrFolder) {
        try (Stream<Path> all = Files.walk(fileOrFolder)) {
            all.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
        } catch (IOException | UncheckedIOException e) {
            // What cannot be deleted stays among the temporary files.
        }
    }

    @Override
    public void close() {
        closed = true;
        synchronized (this) {
            if (root != null) {
                delete(root);
            }
        }
    }
}
