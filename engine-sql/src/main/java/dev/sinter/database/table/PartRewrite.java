package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.query.QueryContext;
import dev.sinter.table.OrderedWrite;
import dev.sinter.table.ScanRequest;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Decides which of a table's parts are written afresh, and writes them, leaving out their dead rows. */
final class PartRewrite {
    private static final long SMALL_BYTES = 16 << 20;
    private static final long FULL_BYTES = 128 << 20;

    /** So many small files in a row are joined. Each row is thus copied a few times in all. */
    private static final int MOST_SMALL_FILES = 8;

    /** How far to go, beyond writing blocks to files. */
    enum Goal {
        NO_BLOCKS,
        /** Few small files, and none of which a third is dead. */
        TIDY,
        /** As few files as may be, and no dead rows. */
        COMPACT,
        /** No dead rows, and no values of dropped columns. */
        PURGED
    }

    private final Path root;
    private final TableState state;
    private final List<StoredFile> written;
    private final QueryContext context;

    /** @param written gets each new file as soon as it is whole */
    PartRewrite(Path root, TableState state, List<StoredFile> written, QueryContext context) {
        this.root = root;
        this.state = state;
        this.written = written;
        this.context = context;
    }

    /** Files that hold the live rows of some parts. */
    List<StoredPart> run(List<StoredPart> parts, Goal goal) {
        List<StoredPart> result = new ArrayList<>();
        for (Group group : join(groups(parts, goal), goal)) {
            result.addAll(group.rewritten ? write(group) : group.parts);
        }
        return result;
    }

    /** Adjacent parts that become one file, or a few if they are large. */
    private static final class Group {
        final List<StoredPart> parts = new ArrayList<>();
        long bytes;
        boolean rewritten;

        void add(Group other) {
            parts.addAll(other.parts);
            bytes += other.bytes;
            rewritten = true;
        }
    }

    private List<Group> groups(List<StoredPart> parts, Goal goal) {
        List<Group> groups = new ArrayList<>();
        Group blocks = null;
        for (StoredPart part : parts) {
            if (part instanceof RowBlock) {
                if (blocks == null) {
                    blocks = new Group();
                    blocks.rewritten = true;
                    groups.add(blocks);
                }
                blocks.parts.add(part);
                blocks.bytes += part.bytes() / 4;
                continue;
            }
            long alive = state.live().within(part.firstId(), part.endId()).size();
            // A file without live rows stays until a checkpoint, which sees to it that it is deleted.
            if (alive > 0 || goal == Goal.NO_BLOCKS) {
                long dead = part.rows() - alive;
                Group file = new Group();
                file.parts.add(part);
                file.bytes = (long) ((double) part.bytes() * (double) alive / (double) part.rows());
                file.rewritten = switch (goal) {
                    case NO_BLOCKS -> false;
                    case TIDY -> 3 * dead >= part.rows();
                    case COMPACT -> dead > 0;
                    case PURGED -> dead > 0 || state.shape().hasDroppedColumns();
                };
                groups.add(file);
                blocks = null;
            }
        }
        return groups;
    }

    private static List<Group> join(List<Group> groups, Goal goal) {
        if (goal == Goal.NO_BLOCKS) {
            return groups;
        }
        long small = goal == Goal.COMPACT ? FULL_BYTES / 2 : SMALL_BYTES;
        List<Group> joined = new ArrayList<>();
        for (int from = 0, to; from < groups.size(); from = to) {
            long bytes = 0;
            for (to = from; to < groups.size() && groups.get(to).bytes < small && bytes < FULL_BYTES; to++) {
                bytes += groups.get(to).bytes;
            }
            if (to - from < (goal == Goal.COMPACT ? 2 : MOST_SMALL_FILES)) {
                to = Math.max(to, from + 1);
                joined.addAll(groups.subList(from, to));
                continue;
            }
            // A file that outweighs all after it waits until they have grown.
            while (goal != Goal.COMPACT && to - from > 2 && 2 * groups.get(from).bytes > bytes) {
                bytes -= groups.get(from).bytes;
                joined.add(groups.get(from++));
            }
            Group all = new Group();
            groups.subList(from, to).forEach(all::add);
            joined.add(all);
        }
        return joined;
    }

    private List<StoredFile> write(Group group) {
        long endId = group.parts.get(group.parts.size() - 1).endId();
        IdBitmap ids = state.live().within(group.parts.get(0).firstId(), endId);
        if (ids.isEmpty()) {
            return List.of();
        }
        TableShape shape = state.shape();
        NewDataFiles target = new NewDataFiles(root, shape, context);
        try {
            copy(new PartScan(root, shape, group.parts, ids, ScanRequest.of(shape.allOrdinals()), context), target);
            List<StoredFile> files = numbered(target.finish(), ids);
            written.addAll(files);
            return files;
        } catch (RuntimeException | Error e) {
            target.abort();
            throw e;
        }
    }

    private List<StoredFile> numbered(List<StoredFile> files, IdBitmap ids) {
        long rows = files.stream().mapToLong(StoredFile::rows).sum();
        if (rows != ids.size()) {
            throw new SinterException(
                    "XX001", "Files in " + root + " hold " + rows + " rows where " + ids.size() + " were written");
        }
        List<StoredFile> numbered = new ArrayList<>();
        IdBitmap.Ranks ranks = ids.ranks();
        long rank = 0;
        for (StoredFile file : files) {
            long firstId = ranks.id(rank);
            rank += file.rows();
            numbered.add(StoredFile.of(file.file(), ids.within(firstId, ranks.id(rank - 1) + 1)));
        }
        return numbered;
    }

    private void copy(PartScan source, NewDataFiles target) {
        OrderedWrite write = target.ordered();
        int lanes = write.workers(source.morsels(), context.workers().threads());
        context.workers().forEach(lanes, lane -> {
            try (BatchIterator rows = source.newIterator()) {
                OrderedWrite.Share share = write.newShare();
                Relabelling stored = target.relabelling();
                BatchSink sink = (morsel, batch) -> share.accept(morsel, stored.apply(batch));
                int end = source.morsels();
                for (int morsel = share.nextMorsel(end); morsel >= 0; morsel = share.nextMorsel(end)) {
                    PartScan.copy(rows, morsel, sink);
                }
            } catch (RuntimeException | Error e) {
                write.stop();
                throw e;
            }
        });
    }
}
