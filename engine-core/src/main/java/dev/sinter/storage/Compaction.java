package dev.sinter.storage;

import dev.sinter.query.QueryContext;
import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.ChunkReader;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DebugFlags;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Joins runs of small row groups, which small morsels and single inserts leave. */
final class Compaction {
    private static final int SMALL_ROWS = DebugFlags.MORSEL_ROWS / 8;

    private Compaction() {}

    /** The same rows in fewer groups. Those before {@code firstAdded} have been through here already. */
    static List<RowGroup> compact(
            List<RowGroup> groups, int firstAdded, Schema schema, Dictionary[] dictionaries, QueryContext context) {
        List<List<RowGroup>> runs = new ArrayList<>();
        int start = firstToRewrite(groups, firstAdded);
        for (int from = start; from < groups.size(); ) {
            int to = endOfRun(groups, from);
            runs.add(groups.subList(from, to));
            from = to;
        }
        RowGroup[] joined = new RowGroup[runs.size()];
        context.workers().forEach(joined.length, task -> {
            context.cancellation().check();
            List<RowGroup> run = runs.get(task);
            joined[task] = run.size() == 1 ? run.get(0) : join(run, schema, dictionaries);
        });
        List<RowGroup> result = new ArrayList<>(groups.subList(0, start));
        Collections.addAll(result, joined);
        return result;
    }

    /** An old group is rewritten only once as many rows follow it, so that a row is copied a few times in all. */
    private static int firstToRewrite(List<RowGroup> groups, int firstAdded) {
        long following = 0;
        for (int i = firstAdded; i < groups.size() && isSmall(groups.get(i)); i++) {
            following += groups.get(i).rows();
        }
        int first = firstAdded;
        while (first > 0
                && isSmall(groups.get(first - 1))
                && groups.get(first - 1).rows() <= 2 * following + 64) {
            following += groups.get(--first).rows();
        }
        return first;
    }

    private static int endOfRun(List<RowGroup> groups, int from) {
        int rows = 0;
        long textBytes = 0;
        int to = from;
        while (to < groups.size() && isSmall(groups.get(to))) {
            rows += groups.get(to).rows();
            textBytes += groups.get(to).textBytes();
            if (rows > DebugFlags.MORSEL_ROWS || textBytes > RowGroup.MAX_TEXT_BYTES) {
                break;
            }
            to++;
        }
        return Math.max(to, from + 1);
    }

    static boolean isSmall(RowGroup group) {
        return group.rows() < SMALL_ROWS && group.textBytes() < RowGroup.MAX_TEXT_BYTES / 8;
    }

    private static RowGroup join(List<RowGroup> run, Schema schema, Dictionary[] dictionaries) {
        int rows = 0;
        long textBytes = 0;
        for (RowGroup group : run) {
            rows += group.rows();
            textBytes += group.textBytes();
        }
        Chunk[] chunks = new Chunk[schema.size()];
        for (int ordinal = 0; ordinal < chunks.length; ordinal++) {
            DataType type = schema.field(ordinal).type();
            if (type.layout() == Layout.BYTES && !StoredColumn.hasPlainChunks(run, ordinal)) {
                type = AtomicType.INT;
            }
            ChunkReader reader = StoredColumn.reader(dictionaries[ordinal], type);
            ColumnVector all = ColumnVector.of(type, rows);
            for (RowGroup group : run) {
                all.appendRange(reader.read(group.chunks()[ordinal]), 0, group.rows());
            }
            chunks[ordinal] = Chunk.of(all);
        }
        return new RowGroup(rows, chunks, textBytes);
    }
}
