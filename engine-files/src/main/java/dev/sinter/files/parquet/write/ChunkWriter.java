package dev.sinter.files.parquet.write;

import dev.sinter.files.parquet.metadata.PageEncoding;
import dev.sinter.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Makes the chunks of one leaf, row group after row group, with the same buffers. A chunk's values go through a dictionary
 * until that is full or fails its {@link DictionaryTrial}.
 */
final class ChunkWriter {
    /** What the objects of an empty chunk take. */
    private static final int OBJECT_BYTES = 768;
    /** A page of mostly NULLs may have so many times the entries of a full one. */
    private static final int SPARSE_PAGE_FACTOR = 4;

    private final Leaf leaf;
    private final WriteOptions options;
    private final PageWriter pageWriter;
    private final ValueEncoder values;
    private final Levels definitions;
    private final Levels repetitions;
    private final DictionaryTrial trial;
    private EncodedChunk chunk;
    private @Nullable ChunkDictionary dictionary;
    /** One that is not in use, and is kept for its arrays. */
    private @Nullable ChunkDictionary spare;

    private boolean onTrial;
    private int pageEntries;
    private int pageValues;

    ChunkWriter(Leaf leaf, WriteOptions options, PageWriter pageWriter, DictionaryTrial trial) {
        this.trial = trial;
        this.leaf = leaf;
        this.options = options;
        this.pageWriter = pageWriter;
        values = leaf.newEncoder(options);
        definitions = new Levels(leaf.definition());
        repetitions = new Levels(leaf.repetition());
        chunk = startChunk();
    }

    /** Adds rows of a column that is not nested. */
    void writeFlat(ColumnVector vector, int[] rows, int count) {
        boolean[] nulls = vector.nulls;
        int[] kept = nulls == null ? rows : pageWriter.rows(count);
        int present = nulls == null ? count : keepPresent(nulls, rows, count, kept);
        if (nulls == null || present == count) {
            definitions.addHighest(count);
        } else {
            definitions.addPresence(nulls, rows, count);
        }
        add(vector, kept, present, count);
    }

    /** Adds the entries of whole rows, as {@link Shredder} describes them. It overwrites {@code rows}. */
    void write(ColumnVector vector, int[] rows, int[] levels, int count) {
        definitions.addDefinitions(rows, count);
        if (leaf.repetition() > 0) {
            repetitions.add(levels, count);
        }
        add(vector, rows, keepRows(rows, count), count);
    }

    private static int keepPresent(boolean[] nulls, int[] rows, int count, int[] kept) {
        int present = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            kept[present] = row;
            present += 1 - (nulls[row] ? 1 : 0);
        }
        return present;
    }

    private static int keepRows(int[] entries, int count) {
        int present = 0;
        for (int i = 0; i < count; i++) {
            int row = entries[i];
            entries[present] = row;
            present += ~row >>> 31;
        }
        return present;
    }

    private void add(ColumnVector vector, int[] rows, int present, int entries) {
        if (chunk.entries == 0) {
            openDictionaryIfDue();
        }
        chunk.entries += entries;
        chunk.nullCount += entries - present;
        pageEntries += entries;
        pageValues += present;
        if (dictionary == null) {
            values.addValues(vector, rows, present);
        } else {
            values.addIndexes(vector, rows, present, dictionary);
            if (dictionary.page.size > options.dictionaryBytes()) {
                endPage();
                closeDictionary();
            } else if (onTrial && pageValues >= DictionaryTrial.VALUES) {
                judge(dictionary, false);
            }
        }
        if (pageValues >= options.pageValues()
                || pageEntries >= SPARSE_PAGE_FACTOR * options.pageValues()
                || values.pageBytes() + definitions.pageBytes() + repetitions.pageBytes() >= options.pageBytes()) {
            endPage();
        }
    }

    long retainedBytes() {
        return OBJECT_BYTES
                + chunk.retainedBytes()
                + values.retainedBytes()
                + definitions.retainedBytes()
                + repetitions.retainedBytes()
                + (dictionary == null ? 0 : dictionary.retainedBytes())
                + (spare == null ? 0 : spare.retainedBytes());
    }

    /** Ends the open page, which takes far less memory once it is packed and compressed, and lets go of the buffers. */
    void shrink() {
        endPage();
        values.release();
        definitions.release();
        repetitions.release();
        spare = null;
    }

    /** Hands over the chunk, and starts the next. */
    EncodedChunk finish() {
        if (dictionary != null && onTrial) {
            judge(dictionary, true);
        }
        endPage();
        // A dictionary tells the two zeros apart, which compare as equal.
        if (dictionary != null && !leaf.type().isFloating()) {
            chunk.distinctCount = dictionary.size();
        }
        closeDictionary();
        EncodedChunk finished = chunk;
        finished.bounds = values.bounds();
        finished.nanCount = values.nanCount();
        chunk = startChunk();
        return finished;
    }

    private EncodedChunk startChunk() {
        values.startChunk();
        return new EncodedChunk(leaf, options.codec());
    }

    private void openDictionaryIfDue() {
        onTrial = options.dictionaries() && !(values instanceof BooleanEncoder) && trial.isDue();
        if (onTrial) {
            dictionary = spare == null ? new ChunkDictionary() : spare;
            dictionary.clear();
        }
        spare = null;
    }

    /** A dictionary that fails is dropped, and the first page, which is still open, gets the values themselves. */
    private void judge(ChunkDictionary open, boolean lastPage) {
        onTrial = false;
        double growth = lastPage ? 1 : Math.max(1, (double) options.groupRows() / pageEntries);
        if (!trial.passes(open, values, growth * pageValues)) {
            values.expand(open);
            dictionary = null;
        }
    }

    private void closeDictionary() {
        if (dictionary != null) {
            values.cover(dictionary);
            pageWriter.writeDictionary(dictionary, chunk.dictionaryPage);
            spare = dictionary;
            dictionary = null;
        }
    }

    private void endPage() {
        if (pageEntries == 0) {
            return;
        }
        if (dictionary != null && onTrial) {
            judge(dictionary, false);
        }
        Bytes body = pageWriter.body;
        if (leaf.repetition() > 0) {
            repetitions.drainTo(body, pageWriter.numbers);
        }
        definitions.drainTo(body, pageWriter.numbers);
        PageEncoding encoding = dictionary == null ? values.drainValues(pageWriter) : drainIndexes(dictionary, body);
        pageWriter.writeData(pageEntries, encoding, chunk.dataPages);
        chunk.countDataPage(encoding);
        pageEntries = 0;
        pageValues = 0;
    }

    private PageEncoding drainIndexes(ChunkDictionary open, Bytes body) {
        int width = RunEncoder.widthOf(open.size() - 1);
        body.putByte(width);
        RunEncoder.drain(values.numbers, width, body);
        return PageEncoding.RLE_DICTIONARY;
    }
}
