package dev.sinter.files.access;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** New files below a folder that other processes write to as well, and which can all be taken back. Thread-safe. */
public final class LastingFiles implements NewFiles {
    /** Another write may take back an empty folder just after this one has found it. */
    private static final int ATTEMPTS = 4;

    private final Path target;
    private final FileAccess access;
    private final String id = UUID.randomUUID().toString();
    private final List<String> names = new ArrayList<>();
    private final List<Path> madeFolders = new ArrayList<>();
    private final Set<Path> changedFolders = new LinkedHashSet<>();

    public LastingFiles(Path target, FileAccess access) {
        this.target = target.toAbsolutePath();
        this.access = access;
    }

    @Override
    public Path target() {
        return target;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public synchronized DiskFile create(String name) throws IOException {
        Path file = target.resolve(name);
        access.check(file);
        for (int attempt = 1; ; attempt++) {
            try {
                makeFolder(Disk.parent(file));
                DiskFile created = new Disk().createFile(file);
                names.add(name);
                // Whoever made a folder on the way may not have forced its name yet.
                for (Path folder = Disk.parent(file); folder != null && folder.startsWith(target); ) {
                    changedFolders.add(folder);
                    folder = folder.getParent();
                }
                return created;
            } catch (NoSuchFileException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** Writes a whole file, and forces it. */
    public Path write(String name, byte[] bytes) throws IOException {
        try (DiskFile file = create(name)) {
            file.write(bytes);
        }
        return target.resolve(name);
    }

    /** Makes a folder, unless it is there. */
    public synchronized void createFolder(String name) throws IOException {
        access.check(target.resolve(name));
        makeFolder(target.resolve(name));
    }

    private void makeFolder(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return;
        }
        makeFolder(Disk.parent(folder));
        changedFolders.add(Disk.parent(folder));
        try {
            Files.createDirectory(folder);
            madeFolders.add(folder);
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(folder)) {
                throw e;
            }
        }
    }

    /** The files so far, in the order of their names. */
    public synchronized List<String> names() {
        return names.stream().sorted().toList();
    }

    /** Makes the names of the files last. Each file forces its own bytes when it is closed. */
    public synchronized void forceFolders() throws IOException {
        for (Path folder : changedFolders) {
            forceFolder(folder);
        }
    }

    /** Forces a folder's entries to the device, where the system can open a folder: Windows cannot. */
    public static void forceFolder(Path folder) throws IOException {
        FileChannel channel;
        try {
            channel = FileChannel.open(folder, StandardOpenOption.READ);
        } catch (AccessDeniedException | UnsupportedOperationException e) {
            return;
        } catch (FileSystemException e) {
            if (Disk.isLocal(folder)) {
                throw e;
            }
            return;
        }
        try (channel) {
            channel.force(true);
        }
    }

    /** Deletes the files, and the folders that were made for them and are empty then. What will not go does no harm. */
    public synchronized void discard() {
        names.forEach(name -> Disk.tidy(target.resolve(name)));
        for (int i = madeFolders.size() - 1; i >= 0; i--) {
            Disk.tidy(madeFolders.get(i));
        }
        names.clear();
        madeFolders.clear();
    }
}
