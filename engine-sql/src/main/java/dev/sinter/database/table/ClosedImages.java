package dev.sinter.database.table;

import dev.sinter.files.access.Disk;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The images of tables whose database has been closed, until the collector wants their memory. A program without a pool
 * closes its database with each connection, and would otherwise load the same columns again and again.
 */
final class ClosedImages {
    private static final Map<Path, SoftReference<Left>> LEFT = new ConcurrentHashMap<>();

    /** An image, and a published state that can be made from it. */
    private record Left(TableState state, ResidentImage image) {}

    private ClosedImages() {}

    static void leave(Path folder, TableState published, ResidentImage image) {
        LEFT.values().removeIf(left -> left.refersTo(null));
        if (Disk.isLocal(folder)) {
            LEFT.put(folder, new SoftReference<>(new Left(published, image)));
        }
    }

    /** Gives a table that has just been read from its Delta log the image that it had, if its rows are still the same. */
    static void inherit(Path folder, TableState opened) {
        SoftReference<Left> reference = LEFT.remove(folder);
        Left left = reference == null ? null : reference.get();
        if (left != null && haveSameRows(left.state, opened)) {
            opened.revision().image = new SoftReference<>(left.image.inherited(opened.shape()));
        }
    }

    /** A data file never changes, and no two have the same name. */
    private static boolean haveSameRows(TableState one, TableState other) {
        return one.shape().schema.equals(other.shape().schema)
                && one.shape().keys.equals(other.shape().keys)
                && one.shape().mapping().equals(other.shape().mapping())
                && one.nextId() == other.nextId()
                && one.live().size() == other.live().size()
                && one.live().containsAll(other.live())
                && filesOf(one).equals(filesOf(other));
    }

    private static List<String> filesOf(TableState state) {
        return state.liveFiles().stream()
                .map(file -> file.firstId() + " " + file.file().path())
                .toList();
    }
}
