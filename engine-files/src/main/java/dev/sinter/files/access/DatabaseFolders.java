package dev.sinter.files.access;

import dev.sinter.SinterException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps writes by path out of the folders of databases, whether or not those are open. */
public final class DatabaseFolders {
    /** The file by which a database's folder is known. */
    public static final String MARK = "sinter.lock";

    private DatabaseFolders() {}

    /** Refuses a path that is, or lies in, a database's folder. It need not exist. */
    public static void checkOutside(Path path) {
        Path existing = path.toAbsolutePath();
        while (existing.getParent() != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        try {
            for (Path folder = existing.toRealPath(); folder != null; folder = folder.getParent()) {
                if (Disk.exists(folder.resolve(MARK))) {
                    throw new SinterException(
                            "42501",
                            "Cannot write " + path + ": it lies in the database " + folder
                                    + ", whose tables are changed only by their names");
                }
            }
        } catch (IOException e) {
            throw Disk.failure(path, e);
        }
    }
}
