package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.context.Workers;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.memory.MemoryPool;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.ChunkReader;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.storage.chunk.StringChunk;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DebugFlags;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Stores the same rows, with the same ids, in less memory and fewer groups. Each kind of work waits until the changes
 * that call for it have paid for it, and is left for a later change if there is no room for the copy.
 *
 * <ul>
 *   <li>Runs of small groups, which small morsels and single inserts leave, are joined.
 *   <li>A group of which a third is deleted is rewritten without those rows.
 *   <li>A table that has lost twice the rows that it has is encoded anew, which drops the strings and keys of those rows.
 * </ul>
 */
final class Compaction {
    private static final int SMALL_ROWS = DebugFlags.MORSEL_ROWS / 8;

    private static final int TINY_ROWS = 4;
    private static final int MAX_TINY_GROUPS = 8;

    /** A table of few rows is not encoded anew more often than this many are deleted. */
    private static final int MIN_CHURN = DebugFlags.MORSEL_ROWS / 64;

    /** So little is copied without asking the pool. */
    private static final long FEW_BYTES = 64 << 10;

    private final TableSnapshot table;
    private final List<RowGroup> groups;
    private final QueryContext context;

    /** The groups from {@code from} up to {@code to}, which are to become one. */
    private record Run(int from, int to) {}

    private Compaction(TableSnapshot table, QueryContext context) {
        this.table = table;
        this.groups = table.groups();
        this.context = context;
    }

    /** No group before {@code firstDue} is due, and those before {@code firstAdded} have been through here already. */
    static TableSnapshot tidy(TableSnapshot table, int firstDue, int firstAdded, QueryContext context) {
        Compaction compaction = new Compaction(table, context);
        if (table.rows().churn() >= Math.max(MIN_CHURN, 2 * table.rowCount())) {
            TableSnapshot fresh = compaction.encodeAnew();
            if (fresh.rows().churn() == 0) {
                return fresh;
            }
        }
        return firstDue >= firstAdded && compaction.canWait(firstAdded)
                ? table
                : compaction.rewrite(Math.min(firstDue, compaction.firstOfTiny(firstAdded)));
    }

    /** Joining costs as much as the rest of a small change, so a table of many groups lets a few tiny ones gather. */
    private boolean canWait(int firstAdded) {
        int first = firstOfTiny(groups.size());
        return table.rowCount() > DebugFlags.MORSEL_ROWS
                && first <= firstAdded
                && groups.size() - first < MAX_TINY_GROUPS;
    }

    private int firstOfTiny(int end) {
        int first = end;
        while (first > 0
                && end - first < MAX_TINY_GROUPS
                && groups.get(first - 1).rows() <= TINY_ROWS) {
            first--;
        }
        return first;
    }

    /** Whether a group has lost enough rows to be rewritten. Fewer are enough when the tables have little room left. */
    static boolean isDue(RowGroup group, MemoryPool pool) {
        int deleted = group.rows() - group.liveRows();
        return 3 * deleted >= group.rows()
                || (16 * deleted >= group.rows() && pool.stored() > pool.storageLimit() / 4 * 3);
    }

    private static boolean isSmall(RowGroup group) {
        return group.liveRows() < SMALL_ROWS && group.textBytes() < RowGroup.MAX_TEXT_BYTES / 8;
    }

    /** The bytes that a copy may take while the old rows are still held. The tables' own limit leaves some. */
    private long room() {
        MemoryPool pool = context.memory().pool();
        return pool.limit() - pool.stored() - pool.working();
    }

    private TableSnapshot rewrite(int firstChanged) {
        List<Run> runs = new ArrayList<>();
        long copied = 0;
        long rows = 0;
        long room = -1;
        boolean untidy = false;
        for (int from = firstToRewrite(firstChanged), to; from < groups.size(); from = to) {
            to = endOfRun(from);
            if (to - from > 1 || isDue(groups.get(from), context.memory().pool())) {
                long bytes = 0;
                for (RowGroup group : groups.subList(from, to)) {
                    bytes += (group.retainedBytes() + 4L * group.rows()) * group.liveRows() / group.rows();
                    rows += group.liveRows();
                }
                room = room < 0 && copied + bytes > FEW_BYTES ? Math.max(0, room()) : room;
                if (copied + bytes <= Math.max(FEW_BYTES, room)) {
                    runs.add(new Run(from, to));
                    copied += bytes;
                } else {
                    untidy = true;
                }
            }
        }
        if (runs.isEmpty() && !untidy) {
            return table;
        }
        RowGroup[] joined = new RowGroup[runs.size()];
        MemoryPool.Account copies = context.memory().pool().account(this, false);
        try {
            copies.set(copied > FEW_BYTES ? copied : 0);
            Workers workers = Revision.forRows(rows, context).workers();
            workers.forEach(joined.length, task -> {
                context.cancellation().check();
                Run run = runs.get(task);
                joined[task] = join(groups.subList(run.from, run.to), joined.length == 1 ? workers : Workers.SERIAL);
            });
        } finally {
            copies.release();
        }
        return replace(runs, joined, untidy);
    }

    private TableSnapshot replace(List<Run> runs, RowGroup[] joined, boolean untidy) {
        TableSnapshot.Rows old = table.rows();
        List<RowGroup> result = new ArrayList<>(groups);
        long bytes = old.bytes();
        for (int i = joined.length - 1; i >= 0; i--) {
            List<RowGroup> run = result.subList(runs.get(i).from, runs.get(i).to);
            for (RowGroup group : run) {
                bytes -= group.retainedBytes();
            }
            run.clear();
            run.add(joined[i]);
            bytes += joined[i].retainedBytes();
        }
        return table.with(new TableSnapshot.Rows(result, old.count(), bytes, old.nextId(), old.churn(), untidy));
    }

    /** An old group is rewritten only once as many rows follow it, so that a row is copied a few times in all. */
    private int firstToRewrite(int firstChanged) {
        long following = 0;
        for (int i = firstChanged; i < groups.size() && isSmall(groups.get(i)); i++) {
            following += groups.get(i).liveRows();
        }
        int first = firstChanged;
        while (following > 0
                && first > 0
                && isSmall(groups.get(first - 1))
                && groups.get(first - 1).liveRows() <= 2 * following + 64) {
            following += groups.get(--first).liveRows();
        }
        return first;
    }

    private int endOfRun(int from) {
        int rows = 0;
        long textBytes = 0;
        int to = from;
        while (to < groups.size() && isSmall(groups.get(to))) {
            rows += groups.get(to).liveRows();
            textBytes += groups.get(to).textBytes();
            if (rows > DebugFlags.MORSEL_ROWS || textBytes > RowGroup.MAX_TEXT_BYTES) {
                break;
            }
            to++;
        }
        return Math.max(to, from + 1);
    }

    private RowGroup join(List<RowGroup> run, Workers workers) {
        int[][] selections = new int[run.size()][];
        int count = 0;
        for (int i = 0; i < selections.length; i++) {
            count += run.get(i).liveRows();
            selections[i] = run.get(i).selection();
        }
        int rows = count;
        AtomicLong textBytes = new AtomicLong();
        Chunk[] chunks = new Chunk[table.schema().size()];
        workers.forEach(chunks.length, ordinal -> chunks[ordinal] = join(run, selections, ordinal, rows, textBytes));
        return numbered(new RowGroup(rows, chunks, textBytes.get()), run, selections);
    }

    private Chunk join(List<RowGroup> run, int[][] selections, int ordinal, int rows, AtomicLong textBytes) {
        DataType type = table.schema().field(ordinal).type();
        boolean coded = type.layout() == Layout.BYTES;
        for (RowGroup group : run) {
            coded &= !(group.chunks()[ordinal] instanceof StringChunk);
        }
        ChunkReader reader = table.values(ordinal).reader(coded ? AtomicType.INT : type);
        ColumnVector all = ColumnVector.of(reader.vector.type, rows);
        for (int i = 0; i < selections.length; i++) {
            int count = run.get(i).liveRows();
            all.appendRange(reader.read(run.get(i).chunks()[ordinal], selections[i], 0, count), 0, count);
        }
        if (coded) {
            textBytes.addAndGet(textBytes((IntVector) all, table.values(ordinal).dictionary()));
        } else if (all instanceof BytesVector strings) {
            textBytes.addAndGet(strings.bytesOf(0, rows));
        }
        Chunk chunk = Chunk.of(all);
        return table.column(ordinal).searched() ? ((IntegerChunk) chunk).searchable() : chunk;
    }

    private static long textBytes(IntVector codes, Dictionary dictionary) {
        long bytes = 0;
        for (int row = 0; row < codes.size; row++) {
            bytes += codes.isNull(row) ? 0 : dictionary.length(codes.values[row]);
        }
        return bytes;
    }

    private static RowGroup numbered(RowGroup joined, List<RowGroup> run, int[][] selections) {
        long first = run.get(0).firstId();
        if (run.get(run.size() - 1).lastId() - first + 1 == joined.rows()) {
            return joined.withIdsFrom(first);
        }
        long[] ids = new long[joined.rows()];
        for (int i = 0, at = 0; i < selections.length; i++) {
            RowGroup group = run.get(i);
            for (int row = 0; row < group.liveRows(); row++) {
                ids[at++] = group.id(selections[i][row]);
            }
        }
        return joined.withIds(IntegerChunk.of(ids, ids.length, null));
    }

    /** Gives the table as it is if there is no room. */
    private TableSnapshot encodeAnew() {
        long stored = 0;
        for (RowGroup group : groups) {
            stored += (group.retainedBytes() + 8L * group.rows()) * group.liveRows() / group.rows();
        }
        long perRow = 24L * table.indexes().size();
        long staged = 16L * (table.schema().size() + 1);
        for (int ordinal = 0; ordinal < table.schema().size(); ordinal++) {
            ColumnValues values = table.values(ordinal);
            long entries = Math.min(table.rowCount(), values.dictionary().size());
            stored += 2 * entries * (table.statistics(ordinal).averageBytes() + 32L);
        }
        long needed =
                2 * stored + perRow * table.rowCount() + staged * Math.min(table.rowCount(), DebugFlags.MORSEL_ROWS);
        long room = room();
        if (needed > room) {
            return table;
        }
        // The copy has a budget of its own, since the tables' share may be full of the rows that it is to replace.
        MemoryPool.Account claim = context.memory().pool().account(this, false);
        claim.set(needed);
        try (MemoryBudget own = new MemoryBudget(room)) {
            QueryContext apart = new QueryContext(
                    context.settings(), own, context.cancellation(), context.workers(), context.spills());
            ChangeBuilder builder = new ChangeBuilder(table.schema(), ChangeBuilder.Shape.ROWS_WITH_IDS, apart);
            NetChange.copy(table, 0, table.schema().size() + 1, builder, apart);
            TableSnapshot fresh = new Revision(table.emptied(0), builder.build(), apart).result(table.nextId());
            return fresh.in(new SnapshotMemory.Lineage(context.memory().pool()));
        } catch (SinterException failure) {
            if (!failure.sqlState().equals("53200")) {
                throw failure;
            }
            TableSnapshot.Rows old = table.rows();
            return table.with(new TableSnapshot.Rows(groups, old.count(), old.bytes(), old.nextId(), 0, true));
        } finally {
            claim.release();
        }
    }
}
