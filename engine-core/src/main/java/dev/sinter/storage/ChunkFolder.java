package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.IntLoops;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.storage.chunk.PackedIntegers;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanFolds;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Primitive;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates a row group on its stored integers. A column is summed as it lies, and its extremes are its chunk's bounds.
 * Arithmetic runs in {@link IntLoops}, a block at a time, where the chunks' bounds prove that ints hold every result.
 *
 * <p>JDK 17 vectorises no loop that widens a byte to an int. But the order of the rows does not matter here, so bytes are copied
 * four to an int, and give four blocks: that of rows 0, 4, 8 and so on, that of rows 1, 5, 9, and two more.
 */
final class ChunkFolder {
    private static final int BLOCK = 2048;

    private final ScanFolds request;
    private final List<ScanColumn> output;

    /** For each term: the values of a column, its bounds in the row group, and a block of it if arithmetic involves it. */
    private final PackedIntegers[] columns;

    private final long[] mins;
    private final long[] maxes;
    private final int[][] blocks;
    private final int[][] quads;
    private final boolean readsValues;
    private boolean computes;

    /** Whether all the columns that have blocks are stored as bytes. */
    private boolean bytes;

    ChunkFolder(ScanFolds request, List<ScanColumn> output) {
        this.request = request;
        this.output = output;
        int terms = request.terms.size();
        columns = new PackedIntegers[terms];
        mins = new long[terms];
        maxes = new long[terms];
        blocks = new int[terms][0];
        quads = new int[terms][0];
        for (int i = 0; i < terms; i++) {
            if (request.terms.get(i) instanceof ScanFolds.Operation operation) {
                computes = true;
                makeBlock(operation.left());
                makeBlock(operation.right());
                makeBlock(i);
            }
        }
        boolean reads = computes;
        for (ScanFolds.Fold fold : request.folds) {
            reads |= request.terms.get(fold.term()) instanceof ScanFolds.Column;
        }
        readsValues = reads;
    }

    private void makeBlock(int term) {
        if (blocks[term].length == 0) {
            blocks[term] = new int[BLOCK];
            if (request.terms.get(term) instanceof ScanFolds.Constant constant) {
                Arrays.fill(blocks[term], (int) constant.value());
            } else if (request.terms.get(term) instanceof ScanFolds.Column) {
                quads[term] = new int[BLOCK];
            }
        }
    }

    /** Whether it matters which rows are folded, and not only how many. If so, they must be all of their group. */
    boolean readsValues() {
        return readsValues;
    }

    /** Turns to a row group, and says whether it can be folded. */
    boolean bind(Chunk[] chunks) {
        bytes = true;
        for (int i = 0; i < mins.length; i++) {
            ScanFolds.Term term = request.terms.get(i);
            if (term instanceof ScanFolds.Column column) {
                ScanColumn stored = output.get(column.position());
                if (stored.isRowId()
                        || stored.ordinal() == chunks.length
                        || !(chunks[stored.ordinal()] instanceof IntegerChunk chunk)
                        || chunk.nullCount > 0) {
                    return false;
                }
                columns[i] = chunk.values;
                mins[i] = chunk.min;
                maxes[i] = chunk.max;
                bytes &= blocks[i].length == 0 || chunk.values.hasQuads();
            } else if (term instanceof ScanFolds.Constant constant) {
                mins[i] = constant.value();
                maxes[i] = constant.value();
            } else {
                bound(i, (ScanFolds.Operation) term);
            }
            boolean fitsInt =
                    mins[i] == (int) mins[i] && maxes[i] == (int) maxes[i] && maxes[i] - mins[i] <= Integer.MAX_VALUE;
            if (blocks[i].length > 0 && !fitsInt) {
                return false;
            }
        }
        return true;
    }

    /** The operands fit ints, so nothing here overflows a long. */
    private void bound(int term, ScanFolds.Operation operation) {
        long a = mins[operation.left()];
        long b = maxes[operation.left()];
        long c = mins[operation.right()];
        long d = maxes[operation.right()];
        if (operation.primitive() == Primitive.MULTIPLY) {
            mins[term] = Math.min(Math.min(a * c, a * d), Math.min(b * c, b * d));
            maxes[term] = Math.max(Math.max(a * c, a * d), Math.max(b * c, b * d));
        } else {
            mins[term] = operation.primitive() == Primitive.ADD ? a + c : a - d;
            maxes[term] = operation.primitive() == Primitive.ADD ? b + d : b - c;
        }
    }

    /** The batch that stands for this many rows of the group, or null for none. */
    @Nullable
    ColumnarBatch fold(int rows) {
        for (int i = 0; i < request.results.length; i++) {
            request.results[i] = beforeBlocks(request.folds.get(i), rows);
        }
        int inQuads = bytes ? rows & -64 : 0;
        for (int from = 0; computes && from < inQuads; from += 4 * BLOCK) {
            foldQuads(from, Math.min(BLOCK, (inQuads - from) / 4));
        }
        for (int from = inQuads; computes && from < rows; from += BLOCK) {
            foldDecoded(from, Math.min(BLOCK, rows - from));
        }
        request.batch.size = rows;
        return rows == 0 ? null : request.batch;
    }

    /**
     * As {@link #fold(int)}, for all of a group's rows that are not deleted. The others are folded too, and then taken out
     * again. It gives null if they are too many for that, or one of them may be the only row with an extreme.
     */
    @Nullable
    ColumnarBatch fold(RowGroup group) {
        long[] live = group.live();
        if (live == null || !readsValues) {
            return fold(group.liveRows());
        }
        if (group.rows() - group.liveRows() > group.rows() / 16) {
            return null;
        }
        ColumnarBatch batch = fold(group.rows());
        long[] terms = new long[mins.length];
        for (int word = 0; word < live.length; word++) {
            for (long gone = ~live[word]; gone != 0; gone &= gone - 1) {
                int row = 64 * word + Long.numberOfTrailingZeros(gone);
                if (row < group.rows() && !takeOut(row, terms)) {
                    return null;
                }
            }
        }
        request.batch.size = group.liveRows();
        return batch;
    }

    private boolean takeOut(int row, long[] values) {
        for (int i = 0; i < values.length; i++) {
            ScanFolds.Term term = request.terms.get(i);
            if (term instanceof ScanFolds.Operation operation) {
                long a = values[operation.left()];
                long b = values[operation.right()];
                Primitive primitive = operation.primitive();
                values[i] = primitive == Primitive.ADD ? a + b : primitive == Primitive.SUBTRACT ? a - b : a * b;
            } else {
                values[i] = term instanceof ScanFolds.Column ? columns[i].get(row) : mins[i];
            }
        }
        for (int i = 0; i < request.results.length; i++) {
            ScanFolds.Fold fold = request.folds.get(i);
            if (fold.primitive() == Primitive.ADD) {
                request.results[i] -= values[fold.term()];
            } else if (request.results[i] == values[fold.term()] && mins[fold.term()] < maxes[fold.term()]) {
                return false;
            }
        }
        return true;
    }

    /** A fold's result, or for an operation the value to start from. */
    private long beforeBlocks(ScanFolds.Fold fold, int rows) {
        int term = fold.term();
        if (fold.primitive() == Primitive.ADD) {
            return request.terms.get(term) instanceof ScanFolds.Column ? columns[term].sum(rows) : mins[term] * rows;
        }
        boolean computed = request.terms.get(term) instanceof ScanFolds.Operation;
        return (fold.primitive() == Primitive.MIN) == computed ? maxes[term] : mins[term];
    }

    private void foldQuads(int from, int count) {
        for (int which = 0; which < 4; which++) {
            for (int i = 0; i < quads.length; i++) {
                if (quads[i].length > 0) {
                    if (which == 0) {
                        columns[i].copyQuads(from, count, quads[i]);
                    }
                    IntLoops.takeByte(quads[i], which, (int) mins[i], blocks[i], count);
                }
            }
            foldBlocks(count);
        }
    }

    private void foldDecoded(int from, int count) {
        for (int i = 0; i < quads.length; i++) {
            if (quads[i].length > 0) {
                columns[i].decode(from, count, blocks[i]);
            }
        }
        foldBlocks(count);
    }

    private static void apply(Primitive primitive, int[] a, int[] b, int[] out, int count) {
        if (primitive == Primitive.ADD) {
            IntLoops.add(a, b, out, count);
        } else if (primitive == Primitive.SUBTRACT) {
            IntLoops.subtract(a, b, out, count);
        } else {
            IntLoops.multiply(a, b, out, count);
        }
    }

    private void foldBlocks(int count) {
        for (int i = 0; i < blocks.length; i++) {
            if (request.terms.get(i) instanceof ScanFolds.Operation operation) {
                apply(operation.primitive(), blocks[operation.left()], blocks[operation.right()], blocks[i], count);
            }
        }
        long[] results = request.results;
        for (int i = 0; i < results.length; i++) {
            ScanFolds.Fold fold = request.folds.get(i);
            int term = fold.term();
            if (!(request.terms.get(term) instanceof ScanFolds.Operation)) {
                continue;
            }
            if (fold.primitive() == Primitive.ADD) {
                results[i] += IntLoops.sumOfDistances(blocks[term], count, (int) mins[term], maxes[term] - mins[term]);
            } else {
                int flip = fold.primitive() == Primitive.MIN ? 0 : -1;
                results[i] = IntLoops.least(blocks[term], count, (int) results[i], flip);
            }
        }
    }
}
