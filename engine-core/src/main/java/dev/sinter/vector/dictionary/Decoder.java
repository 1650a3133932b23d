package dev.sinter.vector.dictionary;

import dev.sinter.types.DataType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.Codebook;
import dev.sinter.vector.IntVector;

/** Turns batches of a dictionary's codes into views of its entries, which keep the codes for whoever can use them. */
public final class Decoder {
    /** A view is weighed without its strings, so a batch of longer ones could surprise whoever copies it. */
    private static final int MAX_ENTRY_BYTES = 512;

    private final Dictionary dictionary;
    private final Codebook codebook;
    private final BytesVector view;
    private int[] codes = {};

    public Decoder(Dictionary dictionary, DataType type) {
        this.dictionary = dictionary;
        this.codebook = new Codebook(dictionary.size());
        this.view = new BytesVector(type, 0);
    }

    /** Whether views of a dictionary may be handed to any operator. */
    public static boolean suits(Dictionary dictionary) {
        return dictionary.longestEntry() <= MAX_ENTRY_BYTES;
    }

    /** The strings of the first rows of a vector, valid until the next call. */
    public BytesVector decode(IntVector source, int rows) {
        view.clear();
        view.ensureCapacity(rows);
        if (codes.length < rows) {
            codes = new int[view.capacity()];
        }
        view.borrow(dictionary.data);
        boolean[] nulls = source.nulls;
        if (nulls == null) {
            System.arraycopy(source.values, 0, codes, 0, rows);
            locate(rows);
        } else {
            keepUnlessNull(source.values, nulls, codes, rows);
            locate(rows);
            keepUnlessNull(view.lengths, nulls, view.lengths, rows);
        }
        view.addWritten(nulls, 0, rows);
        view.setCodes(codebook, codes);
        return view;
    }

    private void locate(int rows) {
        int[] offsets = dictionary.offsets;
        for (int row = 0; row < rows; row++) {
            int start = offsets[codes[row]];
            view.starts[row] = start;
            view.lengths[row] = offsets[codes[row] + 1] - start;
        }
    }

    private static void keepUnlessNull(int[] in, boolean[] nulls, int[] out, int rows) {
        for (int row = 0; row < rows; row++) {
            out[row] = in[row] & ((nulls[row] ? 1 : 0) - 1);
        }
    }
}
