package dev.sinter.files.access;

import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * The folder of a {@link Staging} in which other processes write. Each attempt has a folder of its own there, so one
 * that dies or is repeated leaves nothing in the result.
 */
public record Attempts(URI folder, URI target, String id) implements Serializable {
    /** Starts an attempt. It never makes the staging folder again, which has gone if the write is over. */
    public Attempt begin() throws IOException {
        Path all = Path.of(folder);
        if (!Disk.isFolder(all)) {
            throw new IOException("its staging folder is not on this machine; write to a path that all machines share");
        }
        return new Attempt(all.resolve(UUID.randomUUID().toString()), Path.of(target), id);
    }

    /** The files of one attempt. Thread-safe. */
    public static final class Attempt implements NewFiles {
        private final Disk disk = new Disk();
        private final Path root;
        private final Path target;
        private final String id;
        private final NewFolders folders;
        private final List<String> files = new ArrayList<>();

        private Attempt(Path root, Path target, String id) {
            this.root = root;
            this.target = target;
            this.id = id;
            this.folders = new NewFolders(root, disk);
        }

        /** The name by which {@link Staging#adopt} finds this attempt. */
        public String name() {
            return Disk.name(root);
        }

        public synchronized List<String> files() {
            return List.copyOf(files);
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
            String spelled = folders.placeFor(name);
            files.add(spelled);
            return disk.createFile(root.resolve(spelled));
        }
    }
}
