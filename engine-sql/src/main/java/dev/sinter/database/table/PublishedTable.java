package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeletionVector;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.LogAction;
import dev.sinter.files.delta.log.RowBitmap;
import dev.sinter.files.delta.log.SetTransaction;
import dev.sinter.files.delta.log.TableMetadata;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A table as a checkpoint has left it in the Delta log. Besides the files and their ids, each of the database's commits
 * there notes three numbers as {@code txn} actions, which other programs hand on unchanged.
 */
final class PublishedTable {
    /** The last record of the database's log that the commit holds. */
    private static final String POSITION = "sinter.position";

    private static final String NEXT_ID = "sinter.nextId";

    /** The commit's own version, by which it is found among those of others. */
    private static final String VERSION = "sinter.version";

    private PublishedTable() {}

    static List<LogAction> marks(long version, long position, long nextId) {
        return List.of(
                new SetTransaction(VERSION, version, null),
                new SetTransaction(POSITION, position, null),
                new SetTransaction(NEXT_ID, nextId, null));
    }

    static long position(DeltaSnapshot snapshot) {
        return mark(snapshot, POSITION);
    }

    /** The version of the database's own last commit. */
    static long ownVersion(DeltaSnapshot snapshot) {
        return mark(snapshot, VERSION);
    }

    private static long mark(DeltaSnapshot snapshot, String name) {
        SetTransaction mark = snapshot.transactions().get(name);
        if (mark == null) {
            throw damaged(snapshot.root(), "it was not written by this database");
        }
        return mark.version();
    }

    /** The rows at one of the database's own commits. */
    static TableState read(DeltaSnapshot snapshot, TableShape shape) {
        List<StoredFile> files = new ArrayList<>();
        IdBitmap live = IdBitmap.EMPTY;
        for (AddFile action : snapshot.files()) {
            StoredFile file = StoredFile.published(action);
            if (file == null) {
                throw damaged(snapshot.root(), "the ids of " + action.path() + " are missing");
            }
            files.add(file);
            live = live.plus(file.ids().minus(deadIds(file, action, snapshot.root())));
        }
        files.sort(Comparator.comparingLong(StoredFile::firstId));

        return new TableState(
                shape,
                PartList.EMPTY.plus(files),
                live,
                mark(snapshot, NEXT_ID),
                snapshot.version(),
                new TableState.Revision(0));
    }

    /** The ids of a file's rows that an action's deletion vector names. */
    static IdBitmap deadIds(StoredFile file, AddFile action, Path root) {
        DeletionVector vector = action.deletionVector();
        if (vector == null) {
            return IdBitmap.EMPTY;
        }
        RowBitmap positions = vector.load(root, FileAccess.ALL);
        if (positions.next(file.rows()) >= 0) {
            throw damaged(root, "a deletion vector names a row that " + action.path() + " does not have");
        }
        return file.idsAt(positions);
    }

    /** Whether two schemas agree in all that reading and writing rows depends on. */
    static boolean sameColumns(TableMetadata one, TableMetadata other) {
        if (!one.columns().equals(other.columns()) || !one.partitionColumns().equals(other.partitionColumns())) {
            return false;
        }
        for (int i = 0; i < one.schema().fields().size(); i++) {
            if (!one.physicalName(one.schema().fields().get(i))
                    .equals(other.physicalName(other.schema().fields().get(i)))) {
                return false;
            }
        }
        return true;
    }

    static SinterException damaged(Path root, String problem) {
        return new SinterException("XX001", "The table in " + root + " is damaged: " + problem);
    }
}
