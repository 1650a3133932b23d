package dev.sinter.database;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import org.jspecify.annotations.Nullable;

/** A path of a {@link SimulatedDisk}, which borrows its syntax from the default file system. */
record SimulatedPath(SimulatedDisk disk, Path names) implements Path {
    private @Nullable Path wrap(@Nullable Path other) {
        return other == null ? null : new SimulatedPath(disk, other);
    }

    private static Path namesOf(Path other) {
        return ((SimulatedPath) other).names;
    }

    @Override
    public FileSystem getFileSystem() {
        return disk;
    }

    @Override
    public boolean isAbsolute() {
        return names.getRoot() != null;
    }

    @Override
    public Path getRoot() {
        return wrap(names.getRoot());
    }

    @Override
    public Path getFileName() {
        return wrap(names.getFileName());
    }

    @Override
    public Path getParent() {
        return wrap(names.getParent());
    }

    @Override
    public int getNameCount() {
        return names.getNameCount();
    }

    @Override
    public Path getName(int index) {
        return wrap(names.getName(index));
    }

    @Override
    public Path subpath(int from, int to) {
        return wrap(names.subpath(from, to));
    }

    @Override
    public boolean startsWith(Path other) {
        return other.getFileSystem().equals(disk) && names.startsWith(namesOf(other));
    }

    @Override
    public boolean endsWith(Path other) {
        return other.getFileSystem().equals(disk) && names.endsWith(namesOf(other));
    }

    @Override
    public Path normalize() {
        return wrap(names.normalize());
    }

    @Override
    public Path resolve(Path other) {
        return wrap(names.resolve(namesOf(other)));
    }

    @Override
    public Path relativize(Path other) {
        return wrap(names.relativize(namesOf(other)));
    }

    @Override
    public URI toUri() {
        return URI.create("simulated:" + names.toUri().getRawPath());
    }

    @Override
    public Path toAbsolutePath() {
        return disk.getPath("/").resolve(this);
    }

    @Override
    public Path toRealPath(LinkOption... options) throws IOException {
        disk.provider().checkAccess(this);
        return toAbsolutePath().normalize();
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int compareTo(Path other) {
        return names.compareTo(namesOf(other));
    }

    @Override
    public String toString() {
        return names.toString();
    }
}
