package dev.sinter.database;

import dev.sinter.database.log.DurableFile;
import dev.sinter.files.access.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The folders of a database's own tables. Each is named by what its table was first called, in letters that every disk
 * takes, and by a number that no other table has had: {@code orders-7}.
 */
final class TableFolders {
    private static final int MAX_NAME = 40;

    private final Path parent;
    private final AtomicLong lastNumber;

    TableFolders(Path parent, long lastNumber) {
        this.parent = parent;
        this.lastNumber = new AtomicLong(lastNumber);
    }

    /** The number in a folder's name, or -1 if it is not such a name. */
    static long numberOf(String folder) {
        int hyphen = folder.lastIndexOf('-');
        return folder.matches("[a-z0-9_]+-[0-9]{1,18}") ? Long.parseLong(folder.substring(hyphen + 1)) : -1;
    }

    /** A path where nothing is yet. */
    Path next(String table) {
        String plain = table.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_");
        // Spark passes over names that begin with an underscore.
        plain = plain.substring(0, Math.min(MAX_NAME, plain.length())).replaceAll("^_|_$", "");
        Path folder;
        do {
            folder = parent.resolve((plain.isEmpty() ? "table" : plain) + "-" + lastNumber.incrementAndGet());
        } while (Disk.exists(folder));
        return folder;
    }

    /** A path for a table that takes the place of the one in a folder. */
    Path after(Path folder) {
        String name = Disk.name(folder);
        return next(name.substring(0, name.lastIndexOf('-')));
    }

    /** Deletes the folders of tables that were dropped or never committed. No statement may be running. */
    void deleteAllBut(Set<Long> numbers) throws IOException {
        for (Path folder : Disk.entries(parent)) {
            long number = numberOf(Disk.name(folder));
            if (number >= 0 && !numbers.contains(number)) {
                delete(folder);
            }
        }
    }

    void delete(Path folder) throws IOException {
        new Disk().delete(folder);
        DurableFile.forceFolder(parent);
    }
}
