package dev.sinter.runtime.window;

import dev.sinter.SinterException;
import dev.sinter.query.QueryContext;
import dev.sinter.spill.Block;
import dev.sinter.spill.SpillFile;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.RowBytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a block that is on disk, as pages that are found by the number of a row. */
final class RowPages {
    private static final long MIN_PAGE_BYTES = 1 << 10;
    private static final long MAX_PAGE_BYTES = 1 << 17;

    private final List<DataType> types;
    private final QueryContext context;
    private final List<Block> pages = new ArrayList<>();
    private @Nullable SpillFile file;

    /** The first row of each page, and then the number of rows. */
    private int[] firstRows = {0};

    RowPages(List<DataType> types, QueryContext context) {
        this.types = types;
        this.context = context;
    }

    int size() {
        return firstRows[pages.size()];
    }

    /** Adds rows, in pages of which so many readers can each afford one. */
    void append(ColumnarBatch batch, int from, int count, int readers) {
        if (count >= Integer.MAX_VALUE - size()) {
            throw new SinterException("54000", "A window partition has " + Integer.MAX_VALUE + " rows or more");
        }
        if (file == null) {
            file = context.spills().create(types);
        }
        long affordable = context.memory().share() / 4 / readers;
        long pageBytes = Math.max(MIN_PAGE_BYTES, Math.min(MAX_PAGE_BYTES, affordable));
        int rows;
        for (int row = from; row < from + count; row += rows) {
            rows = RowBytes.fitting(batch, null, row, Math.min(2 * ColumnarBatch.ROWS, from + count - row), pageBytes);
            if (firstRows.length == pages.size() + 1) {
                firstRows = Arrays.copyOf(firstRows, 2 * firstRows.length);
            }
            firstRows[pages.size() + 1] = size() + rows;
            pages.add(file.write(batch, row, rows));
        }
    }

    /** Reads the page that has a row, and returns that page's first row. */
    int read(int row, ColumnarBatch into) {
        int page = pageOf(row);
        Objects.requireNonNull(file).read(pages.get(page), into);
        return firstRows[page];
    }

    /** The row after the page that has this one. */
    int endOfPage(int row) {
        return firstRows[pageOf(row) + 1];
    }

    private int pageOf(int row) {
        int found = Arrays.binarySearch(firstRows, 0, pages.size(), row);
        return found >= 0 ? found : -found - 2;
    }

    /** Forgets all rows, and frees their room on disk. */
    void clear() {
        pages.clear();
        if (file != null) {
            file.close();
            file = null;
        }
    }
}
