package dev.sinter.files.delta.write;

import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.LastingFiles;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeletionVector;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.LogPaths;
import dev.sinter.files.delta.log.RowBitmap;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.delta.scan.DeltaScan;
import dev.sinter.files.delta.scan.ScannedFile;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows that an UPDATE, a DELETE or a MERGE takes out of a snapshot. A file that loses all its rows is removed. One that
 * loses some gets a deletion vector if the table has those enabled, and is otherwise written afresh without them.
 */
final class RowChanges {
    /** A bitmap grows by so much for each 65,536 positions that it touches, and is copied once. */
    private static final int BLOCK_BYTES = 2 * 8192 + 128;

    private final DeltaSnapshot base;
    private final TableMetadata metadata;
    private final Map<String, String> options;
    private final QueryContext context;
    private final FileAccess access;
    private final MemoryBudget.Reservation memory;
    private final LastingFiles vectors;
    private final @Nullable ChangeFeed feed;
    private final Map<Integer, RowBitmap.Builder> removed = new TreeMap<>();
    private final Set<Long> blocks = new HashSet<>();
    private @Nullable DataFiles copies;
    private long deleted;
    private long updated;
    private long inserted;

    RowChanges(DeltaSnapshot base, TableMetadata metadata, Map<String, String> options, QueryContext context) {
        this.base = base;
        this.metadata = metadata;
        this.options = options;
        this.context = context;
        this.access = FileAccess.of(context.settings());
        this.memory = context.memory().reservation("the rows that a statement removes");
        this.vectors = new LastingFiles(base.root(), access);
        this.feed = metadata.isEnabled(ChangeFeed.PROPERTY)
                ? new ChangeFeed(base.root(), metadata, options, context)
                : null;
    }

    /** The rows in a file, deleted or not. */
    static long allRows(Path root, AddFile file, QueryContext context) {
        long rows = file.numRecords();
        if (rows >= 0) {
            return rows;
        }
        Path path = LogPaths.resolve(root, file.path());
        FileAccess.of(context.settings()).check(path);
        return Footer.read(DataFile.of(path)).rows();
    }

    static long liveRows(Path root, AddFile file, QueryContext context) {
        DeletionVector vector = file.deletionVector();
        return allRows(root, file, context) - (vector == null ? 0 : vector.cardinality());
    }

    /** For one worker: notes the ids in a batch of changes, and gives the rows that are to be appended. */
    UnaryOperator<ColumnarBatch> newSplitter() {
        int width = metadata.schema().fields().size();
        ColumnarBatch kept = ColumnarBatch.of(metadata.columns().types(), 0);
        return changes -> {
            kept.clear();
            if (changes.columns.length == 1) {
                note((LongVector) changes.columns[0], null, changes.size);
                return kept;
            }
            LongVector ids = (LongVector) changes.columns[width];
            boolean[] appends = ((BooleanVector) changes.columns[width + 1]).values;
            note(ids, appends, changes.size);
            int[] rows = new int[changes.size];
            int count = 0;
            for (int row = 0; row < changes.size; row++) {
                rows[count] = row;
                count += appends[row] ? 1 : 0;
            }
            ColumnVector[] columns = Arrays.copyOf(changes.columns, width);
            ColumnarBatch all = new ColumnarBatch(columns, changes.size);
            if (feed != null) {
                feed.appended(all, rows, count, ids);
            }
            if (count == changes.size) {
                return all;
            }
            kept.appendRows(all, rows, 0, count);
            return kept;
        };
    }

    private synchronized void note(LongVector ids, boolean @Nullable [] appends, int count) {
        RowBitmap.Builder positions = null;
        long block = -1;
        for (int row = 0; row < count; row++) {
            boolean appended = appends != null && appends[row];
            if (ids.isNull(row)) {
                inserted += appended ? 1 : 0;
                continue;
            }
            long id = ids.values[row];
            if (positions == null || id >>> 16 != block) {
                block = id >>> 16;
                if (blocks.add(block)) {
                    memory.grow(feed == null ? BLOCK_BYTES : 2L * BLOCK_BYTES);
                }
                positions = removed.computeIfAbsent(ScannedFile.fileOf(id), file -> new RowBitmap.Builder());
            }
            positions.add(ScannedFile.positionOf(id));
            updated += appended ? 1 : 0;
            deleted += appended ? 0 : 1;
        }
    }

    /** Writes the vectors or the copies, adds the actions to a commit that has the appended files, and counts the changes. */
    long addTo(DeltaCommit commit, String operation, List<AddFile> appended) {
        boolean masks = metadata.isEnabled("delta.enableDeletionVectors")
                && base.protocol().features().contains("deletionVectors");
        List<ScannedFile> touched = new ArrayList<>();
        List<ScannedFile> partial = new ArrayList<>();
        List<RowBitmap> dead = new ArrayList<>();
        Map<Integer, RowBitmap> fresh = new TreeMap<>();
        removed.forEach((index, positions) -> {
            context.cancellation().check();
            AddFile file = base.files().get(index);
            DeletionVector old = file.deletionVector();
            RowBitmap gone = positions.build();
            RowBitmap all = old == null ? gone : gone.or(old.load(base.root(), access));
            commit.remove(file, true);
            fresh.put(index, gone);
            touched.add(new ScannedFile(file, null, ScannedFile.id(index, 0)));
            if (all.cardinality() < allRows(base.root(), file, context)) {
                partial.add(new ScannedFile(file, all, 0));
                dead.add(all);
            }
        });
        removed.clear();
        if (updated > 0 || (!masks && !partial.isEmpty())) {
            commit.copyRows();
        }
        commit.checkAllowed();
        List<AddFile> added = partial.isEmpty() ? List.of() : masks ? masked(partial, dead) : copied(partial);
        added.forEach(commit::add);
        if (feed != null) {
            feed.removed(scanOf(touched).withRowIds(), fresh);
            feed.finish().forEach(commit::add);
        }
        String prefix = operation.equals("MERGE") ? "numTarget" : "num";
        commit.count(prefix + (operation.equals("MERGE") ? "RowsDeleted" : "DeletedRows"), deleted);
        commit.count(prefix + (operation.equals("MERGE") ? "RowsUpdated" : "UpdatedRows"), updated);
        commit.count(prefix + (operation.equals("MERGE") ? "RowsInserted" : "InsertedRows"), inserted);
        commit.count(
                prefix + (operation.equals("MERGE") ? "FilesAdded" : "AddedFiles"),
                appended.size() + (masks ? 0L : added.size()));
        commit.count(
                prefix + (operation.equals("MERGE") ? "FilesRemoved" : "RemovedFiles"),
                touched.size() - (masks ? (long) added.size() : 0));
        commit.count(prefix + "DeletionVectorsAdded", masks ? added.size() : 0);
        return deleted + updated + inserted;
    }

    private DeltaScan scanOf(List<ScannedFile> files) {
        return new DeltaScan(base.root(), metadata, files, access, context);
    }

    private List<AddFile> masked(List<ScannedFile> files, List<RowBitmap> dead) {
        List<DeletionVector> written = DeletionVectorFile.write(vectors, dead);
        List<AddFile> masked = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            AddFile file = files.get(i).file();
            masked.add(DeletionVectorFile.masked(file, written.get(i), allRows(base.root(), file, context)));
        }
        return masked;
    }

    private List<AddFile> copied(List<ScannedFile> files) {
        copies = new DataFiles(base.root(), metadata, options, context);
        copies.copy(scanOf(files));
        return copies.finish();
    }

    /** Frees the memory, and deletes the new files unless they are kept. */
    void end(boolean keeps) {
        memory.release();
        if (!keeps) {
            vectors.discard();
        }
        if (feed != null) {
            feed.end(keeps);
        }
        if (copies != null) {
            copies.end(keeps);
        }
    }
}
