package dev.sinter.files.parquet.scan;

import dev.sinter.files.parquet.decode.PackedNumbers;
import dev.sinter.files.parquet.decode.RunDecoder;
import dev.sinter.files.parquet.metadata.ChunkMetadata;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.metadata.PageEncoding;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.files.parquet.page.PageReader;
import dev.sinter.memory.RevocableMemory;
import dev.sinter.types.DataType;
import dev.sinter.vector.Apart;
import dev.sinter.vector.BytesVector;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values of one window after another in the pages of a flat column that are PLAIN, hold packed differences
 * or use a dictionary. A page is loaded when a window in it is first wanted.
 */
final class PageWindows {
    /** Unpacking one code by itself costs as much as so many in a row. */
    private static final int ROWS_PER_PICKED_CODE = 4;

    final PageReader pages;

    /** Whether the window has NULLs. If so, {@link #places} tells them by the place {@link #present}. */
    boolean hasNulls;
    /** The number of the window's values that are not NULL. */
    int present;
    /** Where there are NULLs: each row's place among the window's values. */
    final int[] places;
    /** With a dictionary: each wanted row's entry. A NULL has the one after the last. */
    final int[] codes;
    /** For numbers without a dictionary: an array that has the window's in the PLAIN form, and where they start. */
    byte[] numbers = {};

    int numbersStart;
    /** For PLAIN strings: the window's, and then an empty one. */
    final BytesVector strings;

    private final SchemaNode leaf;
    private final RevocableMemory memory;
    private final Runnable loading = new Loading();
    private RunDecoder levels = new RunDecoder(new byte[0], 0, 0, 0, false);
    private RunDecoder entries = levels;

    private @Nullable PackedNumbers packed;

    private long pageStart;
    private long pageEnd;
    /** The first row whose value has not been passed, or -1 if the page is not loaded. */
    private long nextRow;

    private int nextByte;
    private long windowStart;

    PageWindows(PageReader pages, SchemaNode leaf, DataType type, int windowRows, RevocableMemory memory) {
        this.memory = memory;
        places = new int[windowRows];
        codes = new int[windowRows + 1];
        this.pages = pages;
        this.leaf = leaf;
        strings = new BytesVector(type, leaf.width() == 0 ? windowRows + 1 : 0);
    }

    void open(ChunkMetadata chunk) {
        pages.open(chunk);
        pageEnd = 0;
        windowStart = -1;
    }

    /** The row after the current page's last. */
    long pageEnd() {
        return pageEnd;
    }

    /** Reads the next page's header. */
    void nextPage() {
        if (!pages.next()) {
            throw Corruption.of("the pages hold fewer values than the row group has rows");
        }
        pageStart = pageEnd;
        pageEnd += pages.isDictionary ? 0 : pages.valueCount;
        nextRow = -1;
    }

    private final class Loading implements Runnable {
        @Override
        public void run() {
            pages.load();
            nextRow = pageStart;
            nextByte = pages.valuesStart;
            levels =
                    new RunDecoder(pages.levels, pages.definitionStart, pages.definitionEnd, 1, pages.definitionPacked);
            if (pages.encoding.usesDictionary()) {
                int width = nextByte < pages.valuesEnd ? pages.data[nextByte] & 255 : 0;
                entries = new RunDecoder(pages.data, nextByte + 1, pages.valuesEnd, width, false);
            }
        }
    }

    /** Whether a window is the one that was decoded last. */
    boolean isAt(RowWindow window) {
        return windowStart == window.start;
    }

    /** Decodes a later window of the current page. */
    void moveTo(RowWindow window, int dictionarySize) {
        if (nextRow < 0) {
            Apart.run(loading);
        }
        boolean coded = pages.encoding.usesDictionary();
        while (nextRow < window.start) {
            readLevels((int) Math.min(places.length, window.start - nextRow));
            if (coded) {
                entries.skip(present);
            } else {
                locateValues();
            }
        }
        windowStart = window.start;
        readLevels(window.rows);
        if (coded) {
            readCodes(window, dictionarySize);
        } else {
            locateValues();
            if (nextRow == pageEnd && pages.encoding == PageEncoding.PLAIN) {
                pages.requireEnd(nextByte);
            }
        }
    }

    private void readLevels(int rows) {
        nextRow += rows;
        present = rows;
        if (leaf.definitionLevel() > 0 && !levels.skipIfAll(1, rows)) {
            levels.read(places, 0, rows);
            if (!allBelow(places, rows, 2)) {
                throw Corruption.of("a definition level is higher than the column allows");
            }
            present = sum(places, rows);
            number(places, rows, present);
        }
        hasNulls = present < rows;
    }

    private void locateValues() {
        if (leaf.width() == 0) {
            nextByte = PageValues.locate(pages.data, nextByte, pages.valuesEnd, present, strings);
            strings.starts[present] = 0;
            strings.lengths[present] = 0;
        } else if (pages.encoding == PageEncoding.DELTA_BINARY_PACKED) {
            unpack();
        } else if (present * leaf.width() > pages.valuesEnd - nextByte) {
            throw Corruption.of("a page has fewer values than its header counts");
        } else {
            numbers = pages.data;
            numbersStart = nextByte;
            nextByte += present * leaf.width();
        }
    }

    private void unpack() {
        if (packed == null) {
            packed = new PackedNumbers(places.length, leaf.width(), memory);
        }
        // A page of NULLs need not have the header that comes before the numbers.
        if (present > 0) {
            packed.read(pages, nextByte == pages.valuesStart, present);
            nextByte = -1;
        }
        numbers = packed.plain;
        numbersStart = 0;
    }

    private void readCodes(RowWindow window, int dictionarySize) {
        boolean valid;
        if (!hasNulls && window.count * ROWS_PER_PICKED_CODE < window.rows) {
            entries.pick(codes, window.rows, window.selection, window.count);
            valid = allBelow(codes, window.selection, window.count, dictionarySize);
        } else {
            entries.read(codes, 0, present);
            valid = allBelow(codes, present, dictionarySize);
        }
        if (!valid) {
            throw Corruption.of("a value points past the " + dictionarySize + " entries of its dictionary");
        }
        if (hasNulls) {
            spread(codes, places, window.rows, present, dictionarySize);
        }
    }

    /** Goes backwards, so that no code is overwritten before it has moved. */
    private static void spread(int[] codes, int[] places, int rows, int present, int ofNull) {
        for (int row = rows - 1; row >= 0; row--) {
            int place = places[row];
            int valid = (place - present) >> 31;
            codes[row] = (codes[place] & valid) | (ofNull & ~valid);
        }
    }

    private static boolean allBelow(int[] values, int count, int limit) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= values[i] | (limit - 1 - values[i]);
        }
        return signs >= 0;
    }

    private static boolean allBelow(int[] values, int[] positions, int count, int limit) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= values[positions[i]] | (limit - 1 - values[positions[i]]);
        }
        return signs >= 0;
    }

    private static int sum(int[] values, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += values[i];
        }
        return sum;
    }

    /** Turns levels into places. */
    private static void number(int[] levels, int rows, int present) {
        int next = 0;
        for (int row = 0; row < rows; row++) {
            int level = levels[row];
            levels[row] = (next & -level) | (present & (level - 1));
            next += level;
        }
    }
}
