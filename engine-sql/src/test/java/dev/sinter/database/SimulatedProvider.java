package dev.sinter.database;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The operations on the names of a {@link SimulatedDisk}. */
final class SimulatedProvider extends FileSystemProvider {
    private final SimulatedDisk disk;

    SimulatedProvider(SimulatedDisk disk) {
        this.disk = disk;
    }

    private SimulatedFile find(Path path) throws IOException {
        SimulatedFile file = disk.root;
        for (Path name : path.toAbsolutePath().normalize()) {
            file = file.entries.get(name.toString());
            if (file == null) {
                throw new NoSuchFileException(path.toString());
            }
        }
        return file;
    }

    private Map<String, SimulatedFile> siblings(Path path) throws IOException {
        return find(path.toAbsolutePath().getParent()).entries;
    }

    private static String name(Path path) {
        return path.getFileName().toString();
    }

    private void add(Path path, SimulatedFile file) throws IOException {
        if (path.getParent() == null || siblings(path).containsKey(name(path))) {
            throw new FileAlreadyExistsException(path.toString());
        }
        disk.step.before("create " + path);
        siblings(path).put(name(path), file);
    }

    @Override
    public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
            throws IOException {
        synchronized (disk) {
            if (options.contains(StandardOpenOption.CREATE_NEW)
                    || (options.contains(StandardOpenOption.CREATE) && !Files.exists(path))) {
                add(path, new SimulatedFile(false));
            }
            FileChannel channel = new SimulatedChannel(disk, path, find(path));
            if (options.contains(StandardOpenOption.TRUNCATE_EXISTING)) {
                channel.truncate(0);
            }
            return options.contains(StandardOpenOption.APPEND) ? channel.position(channel.size()) : channel;
        }
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        return newFileChannel(path, options);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        List<Path> entries = new ArrayList<>();
        synchronized (disk) {
            if (!find(folder).isFolder) {
                throw new NotDirectoryException(folder.toString());
            }
            for (String name : find(folder).entries.keySet()) {
                if (filter.accept(folder.resolve(name))) {
                    entries.add(folder.resolve(name));
                }
            }
        }
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return entries.iterator();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
        synchronized (disk) {
            add(folder, new SimulatedFile(true));
        }
    }

    @Override
    public void createLink(Path link, Path existing) throws IOException {
        synchronized (disk) {
            add(link, find(existing));
        }
    }

    @Override
    public void delete(Path path) throws IOException {
        synchronized (disk) {
            if (!find(path).entries.isEmpty()) {
                throw new DirectoryNotEmptyException(path.toString());
            }
            disk.step.before("delete " + path);
            siblings(path).remove(name(path));
        }
    }

    @Override
    public void move(Path from, Path to, CopyOption... options) throws IOException {
        synchronized (disk) {
            SimulatedFile file = find(from);
            if (options.length == 0 && siblings(to).containsKey(name(to))) {
                throw new FileAlreadyExistsException(to.toString());
            }
            disk.step.before("move " + from);
            siblings(to).put(name(to), file);
            siblings(from).remove(name(from));
        }
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        synchronized (disk) {
            find(path);
        }
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        if (!type.equals(BasicFileAttributes.class)) {
            throw new UnsupportedOperationException();
        }
        synchronized (disk) {
            SimulatedFile file = find(path);
            FileTime time = FileTime.fromMillis(file.modified);
            return type.cast(new Attributes(
                    time, time, time, !file.isFolder, file.isFolder, false, false, file.bytes.length, file));
        }
    }

    private record Attributes(
            FileTime lastModifiedTime,
            FileTime lastAccessTime,
            FileTime creationTime,
            boolean isRegularFile,
            boolean isDirectory,
            boolean isSymbolicLink,
            boolean isOther,
            long size,
            Object fileKey)
            implements BasicFileAttributes {}

    @Override
    public boolean isSameFile(Path first, Path second) {
        return first.equals(second);
    }

    @Override
    public boolean isHidden(Path path) {
        return false;
    }

    @Override
    public String getScheme() {
        return "simulated";
    }

    @Override
    public Path getPath(URI uri) {
        return disk.getPath(uri.getPath());
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        return disk;
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> settings) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void copy(Path from, Path to, CopyOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileStore getFileStore(Path path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setAttribute(Path path, String attribute, Object value, LinkOption... options) {
        throw new UnsupportedOperationException();
    }
}
