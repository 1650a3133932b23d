package dev.sinter.spark.commit;

import dev.sinter.SinterException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Exchanges a folder's files for new ones, and deletes no old file until all the new ones are in place.
 *
 * <pre>
 * table/_overwrites/ID/new/      the new files, as they are written
 *                      old/0...  the old files, once they have been moved aside
 *                      journal   what is being moved; renamed to "done" to commit, or to "undoing" to give up
 * </pre>
 *
 * Hadoop has no locks. But only one of those two renames can succeed, so anyone may undo a switch whose writer seems
 * dead: if it is alive, it fails to commit, and undoes what it has moved since.
 */
public final class FileSwitch {
    private static final String SWITCHES = "_overwrites";
    private static final String JOURNAL = "journal";
    private static final String DONE = "done";
    private static final String UNDOING = "undoing";

    private final FileSystem files;
    private final Path work;
    private Moves moves = new Moves(List.of(), List.of());
    private boolean committed;

    private FileSwitch(FileSystem files, Path work) {
        this.files = files;
        this.work = work;
    }

    /** A new switch in a folder, whose path is qualified. */
    public static FileSwitch in(FileSystem files, Path folder) {
        return new FileSwitch(
                files, new Path(new Path(folder, SWITCHES), UUID.randomUUID().toString()));
    }

    /** The switches that have begun to move a folder's files, and have not ended. */
    static List<FileSwitch> unfinished(FileSystem files, Path folder) throws IOException {
        List<FileSwitch> found = new ArrayList<>();
        for (FileStatus entry : Folders.list(files, new Path(folder, SWITCHES))) {
            FileSwitch other = new FileSwitch(files, entry.getPath());
            if (other.has(JOURNAL) || other.has(UNDOING)) {
                found.add(other);
            }
        }
        return found;
    }

    /** Where the new files are to be written. */
    public Path staging() {
        return new Path(work, "new");
    }

    Path work() {
        return work;
    }

    /**
     * Moves the old files aside and the new ones in. After it, whether it fails or not, comes {@link #commit} or
     * {@link #undo}.
     *
     * @param replaced the folders whose files go
     * @param known the files that were there before the rows were computed. Others would be lost unseen, and so fail it
     * @param places the place of each new file
     */
    public void move(Set<Path> replaced, Set<Path> known, Map<Path, Path> places) throws IOException {
        List<Path> old =
                known.stream().filter(file -> Folders.isWithin(file, replaced)).toList();
        moves = new Moves(old, List.copyOf(places.values()));
        files.mkdirs(new Path(work, "old"));
        Path draft = new Path(work, "draft");
        try (var out = files.create(draft)) {
            moves.write(out);
        }
        rename(draft, new Path(work, JOURNAL));
        Path folder = work.getParent().getParent();
        // Of two writers, at least one sees the other's journal.
        if (unfinished(files, folder).size() > 1
                || !Folders.dataFiles(files, replaced).equals(Set.copyOf(old))) {
            moves = new Moves(List.of(), List.of());
            throw new SinterException(
                    "40001", "Another write changed " + folder + " while it was being overwritten; try again");
        }
        for (int i = 0; i < old.size(); i++) {
            rename(old.get(i), aside(i));
        }
        for (Map.Entry<Path, Path> file : places.entrySet()) {
            files.mkdirs(file.getValue().getParent());
            rename(file.getKey(), file.getValue());
        }
    }

    /** From here on the new files stay. */
    public void commit() throws IOException {
        try {
            rename(new Path(work, JOURNAL), new Path(work, DONE));
        } catch (IOException e) {
            // It may be only the answer that was lost.
            if (!has(DONE)) {
                throw e;
            }
        }
        committed = true;
    }

    /** Deletes the old files, after a commit. */
    public void cleanUp() throws IOException {
        files.delete(work, true);
        Folders.deleteIfEmpty(files, work.getParent());
    }

    /** Puts the old files back and deletes the new ones, unless the switch has been committed. */
    public void undo() throws IOException {
        if (!committed && claim()) {
            restore();
        }
    }

    /** Undoes another writer's switch, which may have touched only files within {@code folders}. */
    void undoAbandoned(Set<Path> folders) throws IOException {
        if (!claim() || !has(UNDOING)) {
            return;
        }
        try (var in = files.open(new Path(work, UNDOING))) {
            moves = Moves.read(in);
        }
        for (List<Path> named : List.of(moves.removed(), moves.added())) {
            for (Path file : named) {
                if (!Folders.isWithin(file, folders)) {
                    throw new IOException("The journal in " + work + " names " + file + ", which is not of that table");
                }
            }
        }
        restore();
    }

    /** Rules out a commit, unless there has been one. */
    private boolean claim() throws IOException {
        if (has(JOURNAL) && !has(DONE)) {
            rename(new Path(work, JOURNAL), new Path(work, UNDOING));
        }
        return !has(DONE);
    }

    /** Each step can be repeated. */
    private void restore() throws IOException {
        for (Path file : moves.added()) {
            delete(file);
        }
        for (int i = 0; i < moves.removed().size(); i++) {
            if (files.exists(aside(i))) {
                putBack(aside(i), moves.removed().get(i));
            }
        }
        if (!Folders.deleteIfEmpty(files, new Path(work, "old"))) {
            throw new IOException("Old files remain in " + work);
        }
        delete(new Path(work, UNDOING));
        // Not recursively, since a writer that was taken for dead may be moving more old files here.
        for (FileStatus entry : Folders.list(files, work)) {
            files.delete(entry.getPath(), entry.getPath().equals(staging()));
        }
        Folders.deleteIfEmpty(files, work);
        Folders.deleteIfEmpty(files, work.getParent());
    }

    /** Where a rename is a copy, one that was cut short leaves two files, of which the longer is whole. */
    private void putBack(Path aside, Path place) throws IOException {
        if (files.exists(place)
                && files.getFileStatus(place).getLen()
                        >= files.getFileStatus(aside).getLen()) {
            delete(aside);
            return;
        }
        delete(place);
        files.mkdirs(place.getParent());
        rename(aside, place);
    }

    private Path aside(int index) {
        return new Path(work, "old/" + index);
    }

    private boolean has(String name) throws IOException {
        return files.exists(new Path(work, name));
    }

    private void rename(Path from, Path to) throws IOException {
        if (!files.rename(from, to)) {
            throw new IOException("Cannot rename " + from + " to " + to);
        }
    }

    private void delete(Path file) throws IOException {
        if (!files.delete(file, false) && files.exists(file)) {
            throw new IOException("Cannot delete " + file);
        }
    }
}
