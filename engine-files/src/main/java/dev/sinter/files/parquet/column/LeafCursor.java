package dev.sinter.files.parquet.column;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.parquet.decode.PlainDecoder;
import dev.sinter.files.parquet.decode.RunDecoder;
import dev.sinter.files.parquet.decode.ValueDecoder;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.PageEncoding;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.files.parquet.page.PageReader;
import dev.sinter.memory.RevocableMemory;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a leaf's chunk by whole rows: their levels, and their values without the NULLs. */
final class LeafCursor {
    private static final int STEP = ValueDecoder.STEP;

    final SchemaNode leaf;

    /** The levels of the rows last read. A kind that the leaf does not have is all zeros. */
    int[] repetitions = new int[0];

    int[] definitions = new int[0];
    int levelCount;

    private final PageReader pages;
    private final RevocableMemory memory;
    private final Cancellation cancellation;

    /** Repetition levels are decoded ahead, since only the next row's first one shows where a row ends. */
    private final int[] ahead;

    private int aheadAt;
    private int aheadEnd;
    private int pageLeft;
    /** The values, NULLs aside, that have been read from the page. */
    private int pageValues;

    private long rowsLeft;
    private @Nullable RunDecoder repetitionRuns;
    private @Nullable RunDecoder definitionRuns;
    private @Nullable ValueDecoder decoder;
    private @Nullable ColumnVector dictionary;

    LeafCursor(Footer footer, SchemaNode leaf, RevocableMemory memory, Cancellation cancellation) {
        this.leaf = leaf;
        this.memory = memory;
        this.cancellation = cancellation;
        pages = new PageReader(footer, leaf, memory);
        ahead = new int[leaf.repetitionLevel() == 0 ? 0 : STEP];
    }

    void open(RowGroupMetadata group) {
        rowsLeft = group.rows();
        pageLeft = 0;
        aheadAt = 0;
        aheadEnd = 0;
        dropDictionary();
        if (rowsLeft > 0) {
            pages.open(group.chunk(leaf));
        }
    }

    /** Reads the next rows, and appends their values to a vector of the stored layout. */
    void read(int rows, ColumnVector values) {
        levelCount = 0;
        rowsLeft -= rows;
        if (leaf.repetitionLevel() > 0) {
            readRepeated(rows, values);
            return;
        }
        while (levelCount < rows) {
            if (pageLeft == 0 && !nextPage(0)) {
                throw tooFewRows();
            }
            int step = Math.min(Math.min(STEP, pageLeft), rows - levelCount);
            pageLeft -= step;
            take(step, values);
            if (pageLeft == 0) {
                endPage();
            }
        }
    }

    /** Passes over rows, with a vector to decode into. Whole pages of a leaf that does not repeat stay unread. */
    void skip(long rows, ColumnVector scratch) {
        long target = rowsLeft - rows;
        while (rowsLeft > target) {
            boolean flat = leaf.repetitionLevel() == 0;
            long wanted = rowsLeft - target;
            if (flat && pageLeft == 0) {
                if (!nextPage(wanted)) {
                    throw tooFewRows();
                }
            } else if (flat && pageLeft <= wanted) {
                rowsLeft -= pageLeft;
                pageLeft = 0;
            } else {
                scratch.clear();
                read((int) Math.min(STEP, wanted), scratch);
            }
        }
    }

    private void readRepeated(int rows, ColumnVector values) {
        int started = 0;
        while (aheadAt < aheadEnd || lookAhead()) {
            if (levelCount == 0 && ahead[aheadAt] != 0) {
                throw Corruption.of("the first repetition level is not 0");
            }
            int end = aheadAt;
            for (; end < aheadEnd && (ahead[end] != 0 || started < rows); end++) {
                started += ahead[end] == 0 ? 1 : 0;
            }
            int step = end - aheadAt;
            take(step, values);
            System.arraycopy(ahead, aheadAt, repetitions, levelCount - step, step);
            aheadAt = end;
            if (end == aheadEnd && pageLeft == 0) {
                endPage();
            }
            if (end < aheadEnd) {
                if (rowsLeft == 0) {
                    throw Corruption.of("the chunk has more rows than its row group");
                }
                return;
            }
        }
        if (started < rows) {
            throw tooFewRows();
        }
    }

    private boolean lookAhead() {
        cancellation.check();
        if (pageLeft == 0 && !nextPage(0)) {
            return false;
        }
        aheadAt = 0;
        aheadEnd = Math.min(STEP, pageLeft);
        pageLeft -= aheadEnd;
        Objects.requireNonNull(repetitionRuns).read(ahead, 0, aheadEnd);
        for (int i = 0; i < aheadEnd; i++) {
            if (ahead[i] > leaf.repetitionLevel()) {
                throw Corruption.of("a repetition level is higher than the schema allows");
            }
        }
        return true;
    }

    /** Reads the current page's next definition levels, and the values that they call for. */
    private void take(int count, ColumnVector values) {
        if (definitions.length - levelCount < count) {
            int length = ColumnVector.grown(definitions.length, (long) levelCount + count);
            // The vectors that the levels turn into grow with them, and are counted once they are filled.
            ValueDecoder.probe(memory, 32L * length);
            memory.grow(8L * (length - definitions.length));
            definitions = Arrays.copyOf(definitions, length);
            repetitions = Arrays.copyOf(repetitions, length);
        }
        int present = count;
        if (definitionRuns != null) {
            definitionRuns.read(definitions, levelCount, count);
            present = countPresent(levelCount, levelCount + count);
        }
        levelCount += count;
        if (present > 0) {
            if (decoder == null) {
                decoder = ValueDecoder.of(pages, leaf, dictionary, memory);
            }
            if (values instanceof BytesVector bytes) {
                ValueDecoder.probe(memory, bytes.usedBytes());
            }
            values.ensureCapacity((long) values.size + present);
            decoder.read(values, present);
            values.size += present;
            pageValues += present;
        }
    }

    private void endPage() {
        if (definitionRuns != null && !definitionRuns.isInLastRun()) {
            throw Corruption.of("a page has more levels than its header counts");
        }
        if (pages.encoding == PageEncoding.PLAIN) {
            pages.requireEnd(decoder instanceof PlainDecoder plain ? plain.position() : pages.valuesStart);
        } else if (pages.encoding == PageEncoding.BYTE_STREAM_SPLIT) {
            pages.requireEnd(pages.valuesStart + pageValues * leaf.width());
        }
    }

    private int countPresent(int from, int to) {
        int most = leaf.definitionLevel();
        int present = 0;
        int excess = 0;
        for (int i = from; i < to; i++) {
            present += definitions[i] == most ? 1 : 0;
            excess |= most - definitions[i];
        }
        if (excess < 0) {
            throw Corruption.of("a definition level is higher than the schema allows");
        }
        return present;
    }

    /** Moves to the next data page, and loads it unless all its values are among those about to be skipped. */
    private boolean nextPage(long skipped) {
        while (pages.next()) {
            if (pages.isDictionary) {
                pages.load();
                ColumnVector entries = ValueDecoder.dictionary(pages, leaf, memory);
                memory.grow(entries.retainedBytes());
                dictionary = entries;
                continue;
            }
            pageLeft = pages.valueCount;
            if (pageLeft > skipped) {
                pages.load();
                repetitionRuns = runs(
                        leaf.repetitionLevel(), pages.repetitionStart, pages.repetitionEnd, pages.repetitionPacked);
                definitionRuns = runs(
                        leaf.definitionLevel(), pages.definitionStart, pages.definitionEnd, pages.definitionPacked);
                decoder = null;
                pageValues = 0;
            }
            return true;
        }
        return false;
    }

    private @Nullable RunDecoder runs(int most, int start, int end, boolean packed) {
        return most == 0 ? null : new RunDecoder(pages.levels, start, end, PageReader.bitWidth(most), packed);
    }

    private void dropDictionary() {
        if (dictionary != null) {
            memory.grow(-dictionary.retainedBytes());
            dictionary = null;
        }
    }

    private static SinterException tooFewRows() {
        return Corruption.of("the chunk has fewer rows than its row group");
    }
}
