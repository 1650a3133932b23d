package dev.sinter.database;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** A file system in memory that knows what was forced, and so can show what a crash would leave. It is its own lock. */
final class SimulatedDisk extends FileSystem {
    /** Is called before each change and each force, and may fail it. */
    interface Step {
        void before(String what) throws IOException;
    }

    final SimulatedFile root;
    volatile Step step = what -> {};
    volatile long capacity = Long.MAX_VALUE;
    private final SimulatedProvider provider = new SimulatedProvider(this);

    SimulatedDisk() {
        this(new SimulatedFile(true));
    }

    private SimulatedDisk(SimulatedFile root) {
        this.root = root;
    }

    /** Another disk, as this one would be after a crash now. */
    synchronized SimulatedDisk after(SimulatedFile.Crash crash, Random random) {
        return new SimulatedDisk(root.after(crash, random, new HashMap<>()));
    }

    @Override
    public FileSystemProvider provider() {
        return provider;
    }

    @Override
    public Path getPath(String first, String... more) {
        return new SimulatedPath(this, Path.of(first, more));
    }

    @Override
    public void close() {}

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public String getSeparator() {
        return FileSystems.getDefault().getSeparator();
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of(getPath("/"));
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        return List.of();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return Set.of("basic");
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
        throw new UnsupportedOperationException();
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw new UnsupportedOperationException();
    }

    @Override
    public WatchService newWatchService() {
        throw new UnsupportedOperationException();
    }
}
