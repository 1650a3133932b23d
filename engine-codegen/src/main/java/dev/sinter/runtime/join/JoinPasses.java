package dev.sinter.runtime.join;

import dev.sinter.expression.Expression;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.spill.SpillFile;
import dev.sinter.spill.SpilledRun;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a join whose sides are on disk into passes, each a table that fits and the streamed rows that may match it. Both
 * sides are split by their packed keys for as long as that makes the build side smaller. What is left, such as one very
 * frequent key, is loaded a block at a time, and its streamed rows are read once for each block. Every build row is in
 * exactly one pass.
 */
public final class JoinPasses implements AutoCloseable {
    public static final System.Logger LOG = System.getLogger("dev.sinter.join");

    private static final int MIN_TABLE_ROWS = 64;
    private static final int INDEX_BYTES_PER_ROW = 48;
    private static final int MIN_PARTS = 8;
    private static final int MAX_PARTS = 64;
    private static final int MIN_BUFFER_BYTES = 1 << 10;

    /**
     * Rows that can match only each other. A streamed row's last column is its packed key, which is not NULL.
     *
     * @param depth how often they have been split
     * @param divisible whether another split may help
     */
    record Part(SpilledRun build, SpilledRun streamed, int depth, boolean divisible) {
        Part(SpilledRun build, SpilledRun streamed, JoinSpec spec) {
            this(build, streamed, 0, !spec.keys().isEmpty());
        }

        void close() {
            build.close();
            streamed.close();
        }
    }

    private final JoinInputs join;
    private final List<DataType> buildTypes;
    private final List<DataType> streamedTypes;
    private final QueryContext context;
    private final MemoryBudget.Reservation memory;
    private final Deque<Part> waiting = new ArrayDeque<>();
    private @Nullable Part part;
    private @Nullable BatchIterator buildRows;
    private @Nullable ColumnarBatch batch;
    private int position;

    JoinPasses(JoinInputs join, List<DataType> streamedTypes, Part whole, QueryContext context) {
        this.join = join;
        this.buildTypes = Expression.typesOf(join.build().output());
        this.streamedTypes = streamedTypes;
        this.context = context.serially();
        this.memory = context.memory().reservation(JoinTable.HOLDER);
        waiting.add(whole);
    }

    /** The next pass's table, or null. The caller must have let go of the last one. */
    @Nullable
    JoinTable next() {
        memory.release();
        if (batch != null) {
            LOG.log(System.Logger.Level.DEBUG, "A join goes on with the next block of its build side");
        }
        while (batch == null) {
            if (part != null) {
                part.close();
            }
            part = waiting.pollFirst();
            if (part == null) {
                return null;
            }
            if (part.streamed().rows() == 0 && !join.spec().hasTail()) {
                continue;
            }
            if (isTooLarge(part)) {
                split(part).forEach(waiting::addFirst);
            } else {
                buildRows = part.build().iterator();
                batch = buildRows.next();
                position = 0;
            }
        }
        return load();
    }

    /** The streamed rows of the present pass. */
    BatchIterator streamed() {
        return Objects.requireNonNull(part).streamed().iterator();
    }

    /** In place of {@link #next()}: the whole as parts that different workers can take, which the caller then owns. */
    List<Part> divide() {
        Part whole = waiting.removeFirst();
        if (!isTooLarge(whole)) {
            return List.of(whole);
        }
        List<Part> parts = split(whole);
        whole.close();
        return parts;
    }

    @Override
    public void close() {
        waiting.forEach(Part::close);
        waiting.clear();
        if (part != null) {
            part.close();
        }
        memory.release();
    }

    private boolean isTooLarge(Part rows) {
        return rows.divisible()
                && rows.streamed().rows() > 0
                && rows.build().rows() > MIN_TABLE_ROWS
                && tableBytes(rows.build()) > evaluation();
    }

    private long evaluation() {
        return Math.max(1, context.memory().share() / 2);
    }

    private long tableBytes(SpilledRun rows) {
        return rows.bytes() + indexBytes(rows.rows());
    }

    private long indexBytes(long rows) {
        return rows * (INDEX_BYTES_PER_ROW + (join.spec().ranges() == null ? 0 : RangeIndex.BYTES_PER_ROW));
    }

    /** Takes build rows for as long as there is room for them, but always some. */
    private JoinTable load() {
        List<ColumnarBatch> pages = new ArrayList<>();
        ColumnarBatch page = ColumnarBatch.of(buildTypes, 0);
        long share = context.memory().share();
        long fullPages = 0;
        long rows = 0;
        while (batch != null && pages.size() < JoinTable.MAX_PAGES - 1) {
            int count = Math.min(Math.min(batch.size - position, JoinIndex.PAGE_ROWS - page.size), MIN_TABLE_ROWS);
            page.appendRange(batch, position, count);
            rows += count;
            position += count;
            if (position == batch.size) {
                batch = Objects.requireNonNull(buildRows).next();
                position = 0;
            }
            long pageBytes = page.retainedBytes();
            long bytes = fullPages + pageBytes + indexBytes(rows);
            if (page.size == JoinIndex.PAGE_ROWS || pageBytes > BuildRows.MAX_PAGE_BYTES) {
                fullPages += pageBytes;
                pages.add(page);
                page = ColumnarBatch.of(buildTypes, 0);
            }
            boolean enough = rows >= MIN_TABLE_ROWS || bytes > SpilledJoin.MAX_CHUNK_BYTES;
            if (enough && bytes > share / 4 && (bytes > share || !memory.tryResize(bytes))) {
                break;
            }
        }
        if (page.size > 0) {
            pages.add(page);
        }
        memory.resize(fullPages + page.retainedBytes());
        JoinTable.Columns columns = new JoinTable.Columns(buildTypes, pages);
        KeyColumn packedKeys = new KeyColumn(columns.at(join.packedKeyPosition()), memory, context.workers());
        JoinTable table = new JoinTable(columns, packedKeys, false, memory, context);
        table.indexRanges(join.rangePositions());
        if (join.spec().hasTail()) {
            table.enableMarks();
        }
        return table;
    }

    private List<Part> split(Part whole) {
        LOG.log(System.Logger.Level.DEBUG, "A join splits its sides, at depth " + whole.depth());
        long wanted =
                Math.min(tableBytes(whole.build()) / evaluation(), whole.build().rows() / MIN_TABLE_ROWS) + 1;
        int count = (int) Math.max(MIN_PARTS, Math.min(MAX_PARTS, wanted));
        SpilledRun[] build = scatter(whole.build(), buildTypes, join.packedKeyPosition(), count, whole.depth());
        SpilledRun[] streamed =
                scatter(whole.streamed(), streamedTypes, streamedTypes.size() - 1, count, whole.depth());
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            boolean shrunk = build[i].rows() < 0.9 * whole.build().rows();
            parts.add(new Part(build[i], streamed[i], whole.depth() + 1, shrunk));
        }
        return parts;
    }

    /** Each part keeps its rows' order. */
    private SpilledRun[] scatter(SpilledRun rows, List<DataType> types, int packedKey, int count, int depth) {
        long bufferBytes = Math.min(SpilledRun.BLOCK_BYTES / 2, context.memory().share() / 8 / count);
        bufferBytes = Math.max(MIN_BUFFER_BYTES, bufferBytes);
        memory.resize(2 * bufferBytes * count);
        SpilledRun[] parts = new SpilledRun[count];
        ColumnarBatch[] buffers = new ColumnarBatch[count];
        for (int i = 0; i < count; i++) {
            parts[i] = new SpilledRun(context.spills().create(types));
            buffers[i] = ColumnarBatch.of(types, 0);
        }
        int[] targets = new int[ColumnarBatch.ROWS];
        int[] order = new int[ColumnarBatch.ROWS];
        int[] starts = new int[count + 1];
        BatchIterator input = rows.iterator();
        for (ColumnarBatch next = input.next(); next != null; next = input.next()) {
            Arrays.fill(starts, 0);
            ColumnVector packedKeys = next.columns[packedKey];
            for (int row = 0; row < next.size; row++) {
                targets[row] =
                        packedKeys.isNull(row) ? row % count : partOf(KeyColumn.valueAt(packedKeys, row), depth, count);
                starts[targets[row]]++;
            }
            for (int i = 0; i < count; i++) {
                starts[i + 1] += starts[i];
            }
            for (int row = next.size - 1; row >= 0; row--) {
                order[--starts[targets[row]]] = row;
            }
            for (int i = 0; i < count; i++) {
                buffers[i].appendRows(next, order, starts[i], starts[i + 1] - starts[i]);
                if (SpillFile.bytesOf(buffers[i], 0, buffers[i].size) >= bufferBytes) {
                    parts[i].append(buffers[i]);
                    buffers[i] = buffers[i].emptyLike(0);
                }
            }
        }
        for (int i = 0; i < count; i++) {
            parts[i].append(buffers[i]);
        }
        memory.release();
        return parts;
    }

    /** A hash of its own for each depth, unlike those of the exchange and the index. */
    private static int partOf(long packedKey, int depth, int count) {
        long hash = packedKey + (depth + 1) * 0x9E3779B97F4A7C15L;
        hash = (hash ^ (hash >>> 30)) * 0xBF58476D1CE4E5B9L;
        hash = (hash ^ (hash >>> 27)) * 0x94D049BB133111EBL;
        return (int) (((hash >>> 32) * count) >>> 32);
    }
}
