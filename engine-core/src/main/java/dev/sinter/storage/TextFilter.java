package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.InfixSearch;
import dev.sinter.storage.chunk.StringChunk;
import dev.sinter.table.ScanFilter;
import dev.sinter.vector.BytesPredicate;
import org.jspecify.annotations.Nullable;

/** Tests a string column that has plain chunks, and hands any coded ones to a test of their codes. */
final class TextFilter extends ChunkFilter {
    private final ScanFilter.Text filter;
    private final ChunkFilter ofCodes;
    private final @Nullable InfixSearch search;
    private final long[] candidates = new long[RowSelector.WINDOW / 64];
    private @Nullable StringChunk plain;

    /** The mean length of the plain strings. */
    private double length;

    TextFilter(ScanFilter.Text filter, ChunkFilter ofCodes) {
        super(false);
        this.filter = filter;
        this.ofCodes = ofCodes;
        byte[] infix = filter.predicate().infix();
        search = infix == null ? null : new InfixSearch(infix);
    }

    @Override
    Verdict bind(Chunk[] chunks) {
        plain = chunks[filter.ordinal()] instanceof StringChunk strings ? strings : null;
        Verdict found = plain == null ? ofCodes.bind(chunks) : Verdict.SOME;
        firstRow = plain == null ? ofCodes.firstRow : 0;
        endRow = plain == null ? ofCodes.endRow : plain.rows;
        length = plain == null ? 0 : (double) plain.data.length / plain.rows;
        return found;
    }

    @Override
    protected double cost() {
        return plain == null ? ofCodes.cost() : search == null ? 40 : 2 + length / 2;
    }

    @Override
    double listedCost() {
        return plain == null ? ofCodes.listedCost() : 30 + length;
    }

    @Override
    boolean canMask() {
        return plain == null ? ofCodes.canMask() : search != null;
    }

    @Override
    void mask(int from, int words, long[] mask) {
        if (plain == null || search == null) {
            ofCodes.mask(from, words, mask);
            return;
        }
        search.find(plain, from, Math.min(plain.rows, from + 64 * words), candidates);
        long flip = filter.negated() ? -1 : 0;
        for (int word = 0; word < words; word++) {
            mask[word] &= passing(plain, from + 64 * word, candidates[word] & mask[word]) ^ flip;
        }
    }

    /** Those of some rows that the predicate accepts. The lowest bit stands for row {@code first}. */
    private long passing(StringChunk strings, int first, long rows) {
        long passing = 0;
        for (long left = rows; left != 0; left &= left - 1) {
            int row = first + Long.numberOfTrailingZeros(left);
            int start = strings.offsets[row];
            passing |=
                    filter.predicate().test(strings.data, start, strings.offsets[row + 1] - start) ? left & -left : 0;
        }
        return passing;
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
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selection[i];
            int start = offsets[row];
            selection[kept & (selection.length - 1)] = row;
            kept += predicate.test(data, start, offsets[row + 1] - start) != negated ? 1 : 0;
        }
        return kept;
    }
}
