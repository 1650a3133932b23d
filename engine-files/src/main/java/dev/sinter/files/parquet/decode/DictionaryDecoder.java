package dev.sinter.files.parquet.decode;

import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.memory.RevocableMemory;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;

/** PLAIN_DICTIONARY and RLE_DICTIONARY: runs of positions in the chunk's dictionary. */
final class DictionaryDecoder implements ValueDecoder {
    private final RunDecoder runs;
    private final ColumnVector dictionary;
    private final RevocableMemory memory;
    private int[] codes = new int[0];

    DictionaryDecoder(PageInput input, ColumnVector dictionary, RevocableMemory memory) {
        int width = input.nextByte();
        runs = new RunDecoder(input.bytes, input.position, input.end, width, false);
        this.dictionary = dictionary;
        this.memory = memory;
    }

    @Override
    public void read(ColumnVector out, int count) {
        if (codes.length < count) {
            codes = new int[count];
        }
        runs.read(codes, 0, count);
        int last = dictionary.size - 1;
        int outside = 0;
        for (int i = 0; i < count; i++) {
            outside |= codes[i] | (last - codes[i]);
        }
        if (outside < 0) {
            throw Corruption.of("a page refers to an entry past the dictionary's " + dictionary.size);
        }
        if (dictionary instanceof BytesVector entries) {
            long total = ((BytesVector) out).usedBytes();
            for (int i = 0; i < count; i++) {
                total += entries.lengths[codes[i]];
            }
            ValueDecoder.probe(memory, total);
        }
        out.appendRows(dictionary, codes, 0, count);
        out.size -= count;
    }
}
