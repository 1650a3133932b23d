package dev.sinter.database;

import dev.sinter.database.log.DurableFile;
import dev.sinter.database.log.WriteAheadLog;
import dev.sinter.files.access.Disk;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the parts of a database lie. The catalog's file is written last, so a folder without it is no database yet. */
record FolderLayout(Path root) {
    private static final String CATALOG = "catalog.json";

    /** What a crash may leave of a new database, and what systems put into any folder. */
    private static final Set<String> HARMLESS = Set.of(
            FolderLock.OF_PROCESS,
            FolderLock.WITHIN_PROCESS,
            CATALOG + DurableFile.UNFINISHED,
            "lost+found",
            ".DS_Store",
            ".gitkeep");

    Path catalog() {
        return root.resolve(CATALOG);
    }

    Path log() {
        return root.resolve("log");
    }

    Path tables() {
        return root.resolve("tables");
    }

    /** Another program's folder may have a file of the catalog's name too. */
    boolean isDatabase() {
        return Files.isRegularFile(catalog())
                && (Files.isDirectory(log()) || Disk.exists(root.resolve(FolderLock.OF_PROCESS)));
    }

    /** The name of something that keeps a new database from being made here, or null. */
    @Nullable
    String obstacle() throws IOException {
        for (Path entry : Disk.entries(root)) {
            boolean unusedLog = entry.equals(log()) && Disk.isFolder(entry) && WriteAheadLog.isUnused(entry);
            if (!unusedLog && !HARMLESS.contains(Disk.name(entry))) {
                return Disk.name(entry);
            }
        }
        return null;
    }

    /** Makes the folder a database, whose tables are there already. */
    void complete(String catalog, long position) throws IOException {
        WriteAheadLog.create(log(), position);
        DurableFile.forceFolder(root);
        writeCatalog(catalog);
    }

    void writeCatalog(String text) throws IOException {
        DurableFile.replace(catalog(), text.getBytes(StandardCharsets.UTF_8));
    }
}
