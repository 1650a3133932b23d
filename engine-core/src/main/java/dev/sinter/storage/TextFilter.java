package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.StringChunk;
import dev.sinter.table.ScanFilter;
import dev.sinter.vector.BytesPredicate;
import org.jspecify.annotations.Nullable;

/** Tests a string column that has plain chunks, and hands any coded ones to a test of their codes. */
final class TextFilter extends ChunkFilter {
    private final ScanFilter.Text filter;
    private final ChunkFilter ofCodes;
    private @Nullable StringChunk plain;

    TextFilter(ScanFilter.Text filter, ChunkFilter ofCodes) {
        super(false);
        this.filter = filter;
        this.ofCodes = ofCodes;
    }

    @Override
    Verdict bind(Chunk[] chunks) {
        plain = chunks[filter.ordinal()] instanceof StringChunk strings ? strings : null;
        return plain == null ? ofCodes.bind(chunks) : Verdict.SOME;
    }

    @Override
    protected double cost() {
        return plain == null ? ofCodes.cost() : 40;
    }

    @Override
    int refine(int[] selection, int count) {
        if (plain == null) {
            return ofCodes.refine(selection, count);
        }
        byte[] data = plain.data;
        int[] offsets = plain.offsets;
        BytesPredicate predicate = filter.predicate();
        boolean negated = filter.negated();
        // Where most rows are wanted, one search through all their bytes beats a search in each.
        boolean adjacent = count > 0 && selection[count - 1] - selection[0] < 2 * count;
        int last = adjacent ? offsets[selection[count - 1] + 1] : 0;
        int skipped = 0;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selection[i];
            int start = offsets[row];
            int end = offsets[row + 1];
            if (adjacent && skipped <= start) {
                skipped = predicate.skipFailing(data, start, last);
            }
            selection[kept & (selection.length - 1)] = row;
            kept += (end >= skipped && predicate.test(data, start, end - start)) != negated ? 1 : 0;
        }
        return kept;
    }
}
