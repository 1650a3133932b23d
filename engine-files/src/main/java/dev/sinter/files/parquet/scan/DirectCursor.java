package dev.sinter.files.parquet.scan;

import dev.sinter.SinterException;
import dev.sinter.expression.Domain;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.PageEncoding;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.files.parquet.page.PageReader;
import dev.sinter.memory.HeapSizes;
import dev.sinter.memory.RevocableMemory;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Apart;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.Codebook;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.IntVector;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a flat column whose stored values need no conversion, straight from its pages. At a page of an unusual encoding it
 * leaves the rest of the chunk to a general cursor.
 */
final class DirectCursor implements ColumnCursor {
    /** What the arrays of this, of its windows and of its vectors take together. */
    private static final int BYTES_PER_WINDOW_ROW = 32;

    private final Footer footer;
    private final SchemaNode leaf;
    private final RevocableMemory memory;
    private final Supplier<ColumnCursor> newGeneral;
    private final PageWindows windows;
    private final PageReader pages;
    private final PageStatistics statistics;
    private final Runnable seeking = new Seeking();
    private final Runnable decoding = new Decoding();
    private final Runnable gathering = new Gathering();
    private final ColumnVector vector;
    /** What the type allows, where the stored form could hold more. */
    private final @Nullable Domain bounds;

    private final int[] positions;
    private final boolean[] nulls;

    /** The chunk's dictionary, with room for one more entry that stands in for NULL. */
    private final ColumnVector dictionary;

    private byte[] dictionaryBytes = {};
    /** Tells one dictionary from the next. */
    private long dictionaries;

    private Codebook codebook = new Codebook(0);
    private boolean hasDictionary;

    /** Whether to pass over the chunk's dictionary until it is needed, since the last chunk's never was. */
    private boolean defers;

    private boolean dictionaryUnused;
    private long lastRow;

    @SuppressWarnings("NullAway.Init")
    private RowGroupMetadata group;

    private boolean started;

    @SuppressWarnings("NullAway.Init")
    private RowWindow current;

    @SuppressWarnings("NullAway.Init")
    private ColumnVector gathered;

    private @Nullable ColumnCursor general;
    /** The general cursor, while it has taken over. */
    private @Nullable ColumnCursor substitute;

    DirectCursor(
            Footer footer,
            SchemaNode leaf,
            DataType type,
            int windowRows,
            RevocableMemory memory,
            Supplier<ColumnCursor> newGeneral) {
        this.footer = footer;
        this.leaf = leaf;
        this.memory = memory;
        this.newGeneral = newGeneral;
        memory.grow((long) BYTES_PER_WINDOW_ROW * windowRows);
        positions = new int[windowRows];
        nulls = new boolean[windowRows];
        pages = new PageReader(footer, leaf, memory);
        statistics = new PageStatistics(footer.file(), pages, memory);
        windows = new PageWindows(pages, leaf, type, windowRows, memory);
        vector = ColumnVector.of(type, windowRows);
        dictionary = ColumnVector.of(type, 0);
        Domain domain = Domain.of(type);
        boolean narrow = type instanceof DecimalType || type == AtomicType.BYTE || type == AtomicType.SHORT;
        bounds = narrow ? domain : null;
    }

    static boolean reads(SchemaNode leaf) {
        return switch (leaf.physical()) {
            case INT32, INT64, FLOAT, DOUBLE, BYTE_ARRAY -> true;
            default -> false;
        };
    }

    @Override
    public void open(RowGroupMetadata next) {
        group = next;
        defers = dictionaryUnused;
        started = false;
        hasDictionary = false;
        substitute = null;
    }

    @Override
    public int available(long row) {
        lastRow = row;
        if (!started || (substitute == null && row >= windows.pageEnd())) {
            run(seeking);
        }
        return substitute != null ? substitute.available(row) : (int) (windows.pageEnd() - row);
    }

    /** Goes on to the page of the last row that was asked about. */
    private final class Seeking implements Runnable {
        @Override
        public void run() {
            if (!started) {
                started = true;
                windows.open(group.chunk(leaf));
                statistics.open(group.chunk(leaf));
            }
            while (substitute == null && lastRow >= windows.pageEnd()) {
                nextPage();
            }
        }
    }

    private void nextPage() {
        windows.nextPage();
        if (pages.isDictionary) {
            hasDictionary = true;
            dictionaryUnused = true;
            if (!defers) {
                readDictionary();
            }
        } else if (pages.encoding.usesDictionary() ? !hasDictionary : !readsValues(pages.encoding)) {
            handOver();
        }
    }

    private boolean readsValues(PageEncoding encoding) {
        boolean integers = leaf.physical() == PhysicalType.INT32 || leaf.physical() == PhysicalType.INT64;
        return encoding == PageEncoding.PLAIN || (integers && encoding == PageEncoding.DELTA_BINARY_PACKED);
    }

    private void handOver() {
        if (general == null) {
            general = newGeneral.get();
        }
        general.open(group);
        substitute = general;
    }

    private void readDictionary() {
        pages.load();
        int count = pages.valueCount;
        int bytes = pages.valuesEnd - pages.valuesStart;
        if (count > bytes / Math.max(Integer.BYTES, leaf.width())) {
            throw Corruption.of("a dictionary of " + bytes + " bytes cannot hold " + count + " entries");
        }
        if (count >= dictionary.capacity()) {
            int capacity = ColumnVector.grown(dictionary.capacity(), count + 1L);
            memory.grow(heapOfEntries(capacity) - heapOfEntries(dictionary.capacity()));
            dictionary.ensureCapacity(count + 1L);
        }
        dictionary.size = count;
        if (dictionary instanceof BytesVector strings) {
            dictionaryBytes = PageReader.room(dictionaryBytes, bytes, memory);
            System.arraycopy(pages.data, pages.valuesStart, dictionaryBytes, 0, bytes);
            PageValues.locate(dictionaryBytes, 0, bytes, count, strings);
            strings.starts[count] = 0;
            strings.lengths[count] = 0;
            codebook = new Codebook(count);
        } else {
            PageValues.copy(pages.data, pages.valuesStart, leaf.width(), count, positions, dictionary);
            requireBounds(dictionary);
        }
        dictionaries++;
    }

    /** Goes back for a dictionary that was passed over, and returns to the current page. */
    private void useDictionary() {
        if (defers) {
            defers = false;
            started = false;
            available(lastRow);
        }
        dictionaryUnused = false;
    }

    /** Filters keep a byte for each entry. */
    private long heapOfEntries(long count) {
        return HeapSizes.ofArray(count)
                + (dictionary instanceof BytesVector
                        ? 2 * HeapSizes.ofArray(Integer.BYTES * count)
                        : HeapSizes.ofArray(Long.BYTES * count));
    }

    @Override
    public boolean rulesOut(ColumnFilter test) {
        if (substitute != null) {
            return false;
        }
        boolean ruledOut = !test.mayPass(statistics);
        if (ruledOut || !pages.encoding.usesDictionary()) {
            return ruledOut;
        }
        useDictionary();
        return !test.prepare(dictionary, dictionaries);
    }

    @Override
    public void filter(ColumnFilter test, RowWindow window) {
        if (substitute != null) {
            substitute.filter(test, window);
            return;
        }
        moveTo(window);
        if (test.test.filter instanceof ScanFilter.IsNotNull) {
            if (windows.hasNulls) {
                window.keepBelow(windows.places, windows.present);
            }
        } else if (pages.encoding.usesDictionary()) {
            test.prepare(dictionary, dictionaries);
            test.keepPassing(windows.codes, window);
        } else {
            test.keepPassing(read(window), 2 * window.count > window.rows, window);
        }
    }

    @Override
    public ColumnVector read(RowWindow window) {
        if (substitute != null) {
            return substitute.read(window);
        }
        moveTo(window);
        run(gathering);
        return gathered;
    }

    private final class Gathering implements Runnable {
        @Override
        public void run() {
            gathered = gather(current);
        }
    }

    private ColumnVector gather(RowWindow window) {
        vector.nulls = null;
        if (pages.encoding.usesDictionary()) {
            int[] codes = select(windows.codes, window);
            PageValues.gather(dictionary, codes, window.count, vector);
            if (vector instanceof BytesVector strings) {
                strings.setCodes(codebook, codes);
            }
            return finish(vector, codes, dictionary.size, window.count);
        }
        int[] places = windows.hasNulls ? select(windows.places, window) : window.selection;
        boolean adjacent = window.isWhole() && !windows.hasNulls;
        if (vector instanceof BytesVector && adjacent) {
            windows.strings.size = window.count;
            return windows.strings;
        } else if (vector instanceof BytesVector) {
            PageValues.gather(windows.strings, places, window.count, vector);
        } else if (adjacent) {
            PageValues.copy(windows.numbers, windows.numbersStart, leaf.width(), window.count, positions, vector);
        } else {
            PageValues.gather(windows.numbers, windows.numbersStart, leaf.width(), places, window.count, vector);
        }
        finish(vector, places, windows.present, window.count);
        requireBounds(vector);
        return vector;
    }

    /** The wanted rows as codes, for a column all of whose pages were seen to use a dictionary. */
    ColumnVector readCodes(RowWindow window, CodeReader reader) {
        if (substitute != null || !pages.encoding.usesDictionary()) {
            throw CodeReader.changed();
        }
        moveTo(window);
        int[] codes = select(windows.codes, window);
        IntVector translated = reader.translate((BytesVector) dictionary, dictionaries, codes, window.count);
        return finish(translated, codes, dictionary.size, window.count);
    }

    private void moveTo(RowWindow window) {
        if (pages.encoding.usesDictionary()) {
            useDictionary();
        }
        if (!windows.isAt(window)) {
            current = window;
            run(decoding);
        }
    }

    private final class Decoding implements Runnable {
        @Override
        public void run() {
            windows.moveTo(current, dictionary.size);
        }
    }

    private void run(Runnable task) {
        try {
            Apart.run(task);
        } catch (SinterException e) {
            throw Corruption.at(footer.place(group, leaf), e);
        }
    }

    private int[] select(int[] ofEachRow, RowWindow window) {
        if (window.isWhole()) {
            return ofEachRow;
        }
        PageValues.gather(ofEachRow, window.selection, window.count, positions);
        return positions;
    }

    private ColumnVector finish(ColumnVector out, int[] places, int placeOfNull, int count) {
        out.size = count;
        if (windows.hasNulls) {
            for (int i = 0; i < count; i++) {
                nulls[i] = (places[i] - placeOfNull) >>> 31 == 0;
            }
            Arrays.fill(nulls, count, nulls.length, false);
            out.nulls = nulls;
        }
        return out;
    }

    /** Arithmetic is planned on what a type allows, so a value beyond that must not get through. */
    private void requireBounds(ColumnVector values) {
        if (bounds != null && !PageValues.within(values, bounds)) {
            throw Corruption.of("a value does not fit the column's type " + vector.type.sql());
        }
    }
}
