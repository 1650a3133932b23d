package dev.sinter.runtime.window;

import dev.sinter.SinterException;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.IntVector;
import java.util.List;

/** Computes the functions of a row's place in its partition. */
final class RankingWriter implements TermWriter {
    private final WindowTerm.Ranking term;
    private final PartitionBlock block;
    private final ColumnVector result;
    private int denseRank;

    RankingWriter(WindowTerm.Ranking term, PartitionBlock block) {
        this.term = term;
        this.block = block;
        this.result = ColumnVector.of(term.column().type(), 0);
    }

    @Override
    public List<ColumnVector> vectors() {
        return List.of(result);
    }

    @Override
    public void writeSlice() {
        result.ensureCapacity(block.count);
        Runs partitions = block.partitions();
        switch (term.kind()) {
            case ROW_NUMBER -> rowNumbers(partitions.starts, ((IntVector) result).values);
            case RANK -> ranks(partitions.starts, block.peers().starts, ((IntVector) result).values);
            case DENSE_RANK -> denseRanks(partitions.starts, block.peers().starts, ((IntVector) result).values);
            case NTILE -> tiles(partitions, ((IntVector) result).values);
            case PERCENT_RANK -> shares(partitions, block.peers().starts, 1, ((DoubleVector) result).values);
            case CUME_DIST -> shares(partitions, block.peers().ends, 0, ((DoubleVector) result).values);
            case LAG, LEAD, NTH_VALUE -> throw SinterException.internal(term.kind() + " is not a ranking");
        }
    }

    private void rowNumbers(int[] starts, int[] out) {
        for (int i = 0; i < block.count; i++) {
            out[i] = block.from + i - starts[i] + 1;
        }
    }

    private void ranks(int[] starts, int[] firstPeers, int[] out) {
        for (int i = 0; i < block.count; i++) {
            out[i] = firstPeers[i] - starts[i] + 1;
        }
    }

    private void denseRanks(int[] starts, int[] firstPeers, int[] out) {
        int rank = denseRank;
        for (int i = 0; i < block.count; i++) {
            int row = block.from + i;
            rank = (starts[i] == row ? 0 : rank) + (firstPeers[i] == row ? 1 : 0);
            out[i] = rank;
        }
        denseRank = rank;
    }

    /** The rows that are left over go one each to the first parts. */
    private void tiles(Runs partitions, int[] out) {
        for (int i = 0; i < block.count; i++) {
            int position = block.from + i - partitions.starts[i];
            int rows = partitions.ends[i] - partitions.starts[i];
            int smallPart = rows / term.parts();
            int largeParts = rows % term.parts();
            boolean inLargePart = position < largeParts * (smallPart + 1);
            out[i] = 1 + (inLargePart ? position / (smallPart + 1) : (position - largeParts) / smallPart);
        }
    }

    /** The share of the partition's rows, of which some are not counted, that come before a bound. */
    private void shares(Runs partitions, int[] bounds, int uncounted, double[] out) {
        for (int i = 0; i < block.count; i++) {
            int start = partitions.starts[i];
            out[i] = (double) (bounds[i] - start) / Math.max(1, partitions.ends[i] - start - uncounted);
        }
    }
}
