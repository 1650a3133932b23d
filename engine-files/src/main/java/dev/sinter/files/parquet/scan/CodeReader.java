package dev.sinter.files.parquet.scan;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.dictionary.Dictionary;

/** Gives a string column as codes in a dictionary that spans its chunks, by way of each chunk's own codes. */
final class CodeReader {
    private final Dictionary dictionary;
    private final IntVector codes;
    /** The code of each entry of the chunk's dictionary, and then one for the slot of a NULL. */
    private final int[] translation;

    private long dictionaryNumber = -1;

    CodeReader(Dictionary dictionary, int windowRows) {
        codes = new IntVector(AtomicType.INT, windowRows);
        this.dictionary = dictionary;
        translation = new int[ParquetScan.MOST_CODES + 1];
    }

    /** Translates the first {@code count} of a chunk's codes. The caller marks the NULLs. */
    IntVector translate(BytesVector entries, long number, int[] own, int count) {
        if (number != dictionaryNumber) {
            dictionaryNumber = number;
            for (int i = 0; i < entries.size; i++) {
                int code = dictionary.find(entries.data, entries.starts[i], entries.lengths[i]);
                if (code < 0 || i >= ParquetScan.MOST_CODES) {
                    throw changed();
                }
                translation[i] = code;
            }
        }
        PageValues.gather(translation, own, count, codes.values);
        codes.nulls = null;
        return codes;
    }

    static SinterException changed() {
        return new SinterException("58030", "A Parquet file changed while the query was running");
    }
}
