package dev.sinter.database.table;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table at one moment. Ids are given in the order in which rows are appended, and never given again.
 *
 * @param live the ids of the rows that count
 * @param deltaVersion the newest version of the Delta table that this state accounts for, or -1
 */
record TableState(TableShape shape, PartList parts, IdBitmap live, long nextId, long deltaVersion, Revision revision) {
    /** Stands for a table's rows, however they are stored: a checkpoint keeps it, and every change makes another. */
    static final class Revision {
        /** Greater than that of every revision from which it was made. */
        final long number;

        /** The committed state on which a transaction built this one; null once it is committed itself. */
        volatile @Nullable TableState base;

        /** An image of these rows or of earlier ones. Only the newest is counted, so the collector may take this. */
        volatile @Nullable SoftReference<ResidentImage> image;

        Revision(long number) {
            this.number = number;
        }
    }

    static TableState empty(TableShape shape) {
        return new TableState(shape, PartList.EMPTY, IdBitmap.EMPTY, 0, -1, new Revision(0));
    }

    /** This state if it is committed, and otherwise the one that its transaction began with. */
    TableState committed() {
        TableState base = revision.base;
        return base == null ? this : base;
    }

    /** The uncommitted state after a change whose ids start at {@link #nextId}. */
    TableState apply(TableChange change) {
        return new TableState(
                shape,
                parts.plus(change.parts()),
                live.minus(change.removed()).plus(change.added()),
                change.nextId(),
                Math.max(deltaVersion, change.deltaVersion()),
                nextRevision());
    }

    TableState reshaped(TableShape next) {
        return new TableState(next, parts, live, nextId, deltaVersion, nextRevision());
    }

    /** The same rows in other parts. */
    TableState stored(PartList others, long version) {
        return new TableState(shape, others, live, nextId, version, revision);
    }

    /** The files that have a live row. */
    List<StoredFile> liveFiles() {
        List<StoredFile> files = new ArrayList<>();
        for (StoredPart part : parts.since(0)) {
            if (part instanceof StoredFile file
                    && !live.within(file.firstId(), file.endId()).isEmpty()) {
                files.add(file);
            }
        }
        return files;
    }

    private Revision nextRevision() {
        Revision next = new Revision(revision.number + 1);
        next.base = committed();
        next.image = revision.image;
        return next;
    }
}
