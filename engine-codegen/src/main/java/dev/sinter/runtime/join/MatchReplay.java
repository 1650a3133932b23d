package dev.sinter.runtime.join;

import dev.sinter.expression.ScalarSubquery;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.plan.JoinType;
import dev.sinter.query.QueryContext;
import dev.sinter.spill.SpillFile;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.RowBytes;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives the streamed rows of a {@link SpilledJoin} in their order, each once for every match, or once if it has none and
 * is kept. With each batch it fills a {@link #table} with the matches, and as that table's index it answers the probes
 * in turn, so the join's ordinary code produces the result.
 */
public final class MatchReplay implements BatchIterator, RowIndex {
    static final String HOLDER = "the rows of a spilled join";

    private static final int MIN_WINDOW_ROWS = 64;
    private static final long MAX_BYTES = SpilledJoin.MAX_CHUNK_BYTES;

    final JoinTable table;

    private final SpilledJoin spilled;
    private final JoinSpec spec;
    private final MemoryBudget.Reservation memory;
    private final ColumnarBatch chunk;
    private final ColumnarBatch block;
    /** The matches of the chunk's rows from {@link #row} up to {@link #windowEnd}, or some of one row's. */
    private final ColumnarBatch window;

    private final ColumnarBatch page;
    private final ColumnarBatch output;
    private final int[] outputRows = new int[ColumnarBatch.ROWS];
    private final int[] pageRows = new int[ColumnarBatch.ROWS];
    private final int[] answers = new int[ColumnarBatch.ROWS];
    private int answer;

    private Iterator<SpilledJoin.Chunk> chunks = Collections.emptyIterator();
    private List<SpilledJoin.Matches> matches = List.of();
    private long windowRows;
    /** For each row of the chunk, how many matches it has in all blocks together. */
    private long[] counts = {};
    /** For each row of the chunk, about how many bytes those matches take. */
    private long[] sizes = {};
    /** For each row of the chunk, its next match in the window, or -1; and for each match there, the row's next. */
    private int[] heads = {};

    private int[] successors = {};
    private int row;
    private int windowEnd;
    /** The next block to read for a row whose matches take several windows, and otherwise 0. */
    private int nextBlock;

    public MatchReplay(SpilledJoin spilled, QueryContext context) {
        this.spilled = spilled;
        spec = spilled.join.spec();
        memory = context.memory().reservation(HOLDER);
        chunk = ColumnarBatch.of(spilled.chunkFile.types(), 0);
        output = chunk.emptyLike(0);
        block = ColumnarBatch.of(spilled.matchFile.types(), 0);
        window = block.emptyLike(0);
        page = block.emptyLike(0);
        table = new JoinTable(page, this, spilled.hasNullKey);
    }

    @Override
    public void open(int morsel) {
        chunks = spilled.chunksOf(morsel).iterator();
        chunk.clear();
        row = 0;
        windowEnd = 0;
        nextBlock = 0;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        do {
            if (row == windowEnd && !nextWindow()) {
                return null;
            }
            fill();
        } while (output.size == 0);
        return output;
    }

    @Override
    public int first(long packedKey) {
        return answers[answer++];
    }

    @Override
    public int next(int match) {
        return -1;
    }

    @Override
    public void close() {
        memory.release();
    }

    private void fill() {
        ColumnVector packedKeys = chunk.columns[chunk.columns.length - 1];
        boolean pairs = spec.type().outputsRight();
        boolean keepsUnmatched = spec.keepsUnmatchedStreamed() || !pairs;
        int size = 0;
        int matched = 0;
        int probes = 0;
        long bytes = 0;
        while (row < windowEnd && size < outputRows.length && bytes < MAX_BYTES) {
            if (counts[row] > 1 && spec.type() == JoinType.LEFT_SINGLE) {
                if (size > 0) {
                    break;
                }
                throw ScalarSubquery.tooManyRows().at(spec.origin());
            }
            int match = heads[row];
            if (match >= 0) {
                outputRows[size++] = row;
                answers[probes++] = matched;
                pageRows[matched++] = match;
                // A streamed row is copied once for each match.
                bytes += SpillFile.bytesOf(chunk, row, 1);
                heads[row] = pairs ? successors[match] : -1;
                nextBlock = pairs ? nextBlock : 0;
            } else if (counts[row] == 0 && keepsUnmatched) {
                outputRows[size++] = row;
                // A row without a packed key is not looked up.
                if (!packedKeys.isNull(row)) {
                    answers[probes++] = -1;
                }
            }
            row += heads[row] < 0 ? 1 : 0;
        }
        answer = 0;
        output.clear();
        output.appendRows(chunk, outputRows, 0, size);
        page.clear();
        page.appendRows(window, pageRows, 0, matched);
    }

    private boolean nextWindow() {
        if (nextBlock > 0) {
            row--;
        } else if (row == chunk.size && !nextChunk()) {
            return false;
        }
        long total = counts[row];
        long bytes = sizes[row];
        windowEnd = row + 1;
        while (windowEnd < chunk.size && fits(total + counts[windowEnd], bytes + sizes[windowEnd])) {
            bytes += sizes[windowEnd];
            total += counts[windowEnd++];
        }
        window.clear();
        int index = nextBlock;
        boolean whole = fits(total, bytes);
        for (; index < matches.size() && (whole || fits(window.size + 1, RowBytes.used(window))); index++) {
            gather(matches.get(index));
        }
        nextBlock = index < matches.size() ? index : 0;
        if (successors.length < window.size) {
            successors = new int[window.size];
        }
        Arrays.fill(heads, row, windowEnd, -1);
        int[] places = placesOf(window);
        for (int match = window.size - 1; match >= 0; match--) {
            successors[match] = heads[places[match]];
            heads[places[match]] = match;
        }
        memory.resize(chunk.retainedBytes() + window.retainedBytes() + 20L * heads.length + 4L * successors.length);
        return true;
    }

    private boolean fits(long rows, long bytes) {
        return rows <= windowRows && bytes <= MAX_BYTES;
    }

    /** Adds those of a block's matches that belong to the window, which are adjacent. */
    private void gather(SpilledJoin.Matches some) {
        if (some.firstRow() >= row && some.lastRow() < windowEnd) {
            spilled.matchFile.readMore(some.block(), window);
        } else if (some.lastRow() >= row && some.firstRow() < windowEnd) {
            spilled.matchFile.read(some.block(), block);
            int[] places = placesOf(block);
            int from = 0;
            while (places[from] < row) {
                from++;
            }
            int to = from;
            while (to < block.size && places[to] < windowEnd) {
                to++;
            }
            window.appendRange(block, from, to - from);
        }
    }

    private boolean nextChunk() {
        if (!chunks.hasNext()) {
            return false;
        }
        SpilledJoin.Chunk next = chunks.next();
        spilled.chunkFile.read(next.rows(), chunk);
        matches = next.matches();
        row = 0;
        if (counts.length < chunk.size) {
            counts = new long[chunk.size];
            sizes = new long[chunk.size];
            heads = new int[chunk.size];
        }
        Arrays.fill(counts, 0, chunk.size, 0);
        Arrays.fill(sizes, 0, chunk.size, 0);
        long rows = 1;
        long bytes = 1;
        for (SpilledJoin.Matches some : matches) {
            rows += some.block().rows();
            bytes += some.block().bytes();
            if (some.firstRow() == some.lastRow()) {
                counts[some.firstRow()] += some.block().rows();
                sizes[some.firstRow()] += some.block().bytes();
                continue;
            }
            spilled.matchFile.read(some.block(), block);
            int[] places = placesOf(block);
            for (int match = 0; match < block.size; match++) {
                counts[places[match]]++;
                sizes[places[match]] += SpillFile.bytesOf(block, match, 1);
            }
        }
        windowRows = Math.max(MIN_WINDOW_ROWS, spilled.chunkBytes / (bytes / rows + 1));
        return true;
    }

    private static int[] placesOf(ColumnarBatch matched) {
        return ((IntVector) matched.columns[matched.columns.length - 1]).values;
    }
}
