package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.files.dates.DateText;
import dev.sinter.query.QueryContext;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Reads all of a file, in parallel, for the profiles of its columns. */
final class FileProfiler {
    private static final List<String> TOTALS =
            List.of("total", "totals", "total:", "grand total", "sum", "summe", "gesamt");

    final StrayQuotes quotes;

    private final CsvFile file;
    private final CsvOptions options;
    private final QueryContext context;
    private final AtomicInteger nextRange = new AtomicInteger();
    private final List<ColumnProfile> columns;
    private @Nullable SinterException failure;
    private int failedRange = Integer.MAX_VALUE;
    private long lastRecord = -1;
    private boolean endsInTotals;
    private long records;
    private long emptyRows;
    private long firstEmptyRow = Long.MAX_VALUE;

    FileProfiler(CsvFile file, CsvOptions options, QueryContext context) {
        this.file = file;
        this.options = options;
        this.context = context;
        columns = newProfiles();
        quotes = new StrayQuotes(file.dialect, columns.size());
    }

    List<ColumnProfile> run() {
        context.workers().forEach(Math.min(file.ranges(), context.workers().threads()), worker -> work());
        if (failure != null) {
            throw failure;
        }
        return columns;
    }

    /** Where a last row of totals starts, or -1. */
    long totals() {
        return endsInTotals && records > 2 ? lastRecord : -1;
    }

    /** Where a row of bare separators starts that may be data, or -1. Several below a dense table are a sheet's unused rows. */
    long emptyRow() {
        boolean unused = emptyRows > 1 && firstEmptyRow > lastRecord && file.layout.dense();
        return emptyRows == 0 || unused ? -1 : firstEmptyRow;
    }

    private List<ColumnProfile> newProfiles() {
        NumberText number = new NumberText();
        DateText date = new DateText();
        List<ColumnProfile> profiles = new ArrayList<>();
        for (int i = 0; i < file.layout.width(); i++) {
            profiles.add(new ColumnProfile(options, number, date));
        }
        return profiles;
    }

    private void work() {
        List<ColumnProfile> profiles = newProfiles();
        Tokenizer tokenizer = new Tokenizer(file.dialect, profiles.size(), options.isLenient());
        StrayQuotes seen = new StrayQuotes(file.dialect, profiles.size());
        try (RangeBuffer buffer = new RangeBuffer(file, context)) {
            for (int range = nextRange.getAndIncrement(); range < file.ranges(); range = nextRange.getAndIncrement()) {
                try {
                    buffer.open(range);
                    do {
                        tokenizer.open(buffer);
                        for (int rows = next(tokenizer, buffer); rows > 0; rows = next(tokenizer, buffer)) {
                            if (options.detect) {
                                seen.add(tokenizer, buffer, rows);
                            }
                            addBatch(profiles, tokenizer, buffer, rows);
                        }
                    } while (buffer.refill());
                } catch (MalformedField e) {
                    nextRange.set(file.ranges());
                    fail(range, file.located(e, buffer.origin, file.layout.names(options.detect)));
                }
            }
        }
        synchronized (this) {
            quotes.merge(seen);
            for (int i = 0; i < profiles.size(); i++) {
                columns.get(i).merge(profiles.get(i));
            }
        }
    }

    private int next(Tokenizer tokenizer, RangeBuffer buffer) {
        context.cancellation().check();
        int rows = tokenizer.next();
        if (tokenizer.emptyRows > 0) {
            synchronized (this) {
                emptyRows += tokenizer.emptyRows;
                firstEmptyRow = Math.min(firstEmptyRow, buffer.origin + tokenizer.firstEmptyRow);
            }
        }
        return rows;
    }

    private synchronized void fail(int range, SinterException reason) {
        if (range < failedRange) {
            failedRange = range;
            failure = reason;
        }
    }

    private void addBatch(List<ColumnProfile> profiles, Tokenizer tokenizer, RangeBuffer buffer, int rows) {
        boolean drops = options.detect && options.mode == CsvOptions.Mode.DROPMALFORMED;
        // Where nullValue is quoted too, its fields cannot be told from bare ones by now.
        boolean notesEmpties = options.detect
                && (options.nullValue.length == 0 || !file.dialect.quoting().quotedNulls());
        if (options.sparkValues && !file.layout.header().isEmpty()) {
            blankRepeatedHeaders(tokenizer, buffer.data, rows);
        }
        for (int column = 0; column < profiles.size(); column++) {
            ColumnProfile profile = profiles.get(column);
            if (profile.isText()) {
                continue;
            }
            tokenizer.clean(column, rows, options.nullValue, false);
            int first = tokenizer.firstField(column);
            for (int row = 0; row < rows; row++) {
                long field = tokenizer.fields[first + row];
                int start = (int) (field >>> 32);
                if ((int) field > 0 && !(drops && tokenizer.malformed[row])) {
                    profile.add(buffer.data, start, start + (int) field, buffer.origin);
                } else if ((int) field <= 0 && notesEmpties && !isAllEmpty(tokenizer, row)) {
                    profile.empties |= (int) field == 0 ? ColumnProfile.BARE : ColumnProfile.QUOTED;
                }
            }
        }
        if (options.extraRows != CsvOptions.ExtraRows.KEEP) {
            noteLastRecord(tokenizer, buffer, rows);
        }
    }

    /** Sinter's writer marks a row of NULLs with empty quotes, which then say nothing about their column. */
    private boolean isAllEmpty(Tokenizer tokenizer, int row) {
        for (int column = 0; column < columns.size(); column++) {
            if ((int) tokenizer.fields[tokenizer.firstField(column) + row] > 0) {
                return false;
            }
        }
        return columns.size() > 1;
    }

    /** Spark infers nothing from lines that repeat the header, as those of joined files do. */
    private void blankRepeatedHeaders(Tokenizer tokenizer, byte[] data, int rows) {
        List<String> header = file.layout.header();
        int width = Math.min(header.size(), columns.size());
        byte[] firstName = header.get(0).getBytes(StandardCharsets.UTF_8);
        for (int row = 0; row < rows; row++) {
            boolean same = spells(data, tokenizer.fields[row], firstName);
            for (int column = 1; same && column < width; column++) {
                same = spells(
                        data,
                        tokenizer.fields[tokenizer.firstField(column) + row],
                        header.get(column).getBytes(StandardCharsets.UTF_8));
            }
            for (int column = 0; same && column < width; column++) {
                tokenizer.fields[tokenizer.firstField(column) + row] = 0;
            }
        }
    }

    private static boolean spells(byte[] data, long field, byte[] name) {
        int start = (int) (field >>> 32);
        return Math.max(0, (int) field) == name.length
                && Arrays.equals(data, start, start + name.length, name, 0, name.length);
    }

    private synchronized void noteLastRecord(Tokenizer tokenizer, RangeBuffer buffer, int rows) {
        records += rows;
        int start = (int) (tokenizer.fields[rows - 1] >>> 32);
        while (start > buffer.start && !CsvDialect.isLineBreak(buffer.data[start - 1])) {
            start--;
        }
        if (buffer.origin + start < lastRecord) {
            return;
        }
        lastRecord = buffer.origin + start;
        boolean labelled = false;
        boolean numbers = false;
        endsInTotals = false;
        for (int column = 0; column < columns.size(); column++) {
            long field = tokenizer.fields[tokenizer.firstField(column) + rows - 1];
            String cell = new String(
                            buffer.data,
                            (int) (field >>> 32),
                            Math.max(0, Math.min(64, (int) field)),
                            StandardCharsets.UTF_8)
                    .strip();
            if (!cell.isEmpty() && !labelled) {
                if (!TOTALS.contains(cell.toLowerCase(Locale.ROOT))) {
                    return;
                }
                labelled = true;
            } else if (!cell.isEmpty()) {
                CellKind kind = CellKind.of(cell);
                if (kind == CellKind.TEXT || kind == CellKind.DATE) {
                    return;
                }
                numbers |= kind.isTyped();
            }
        }
        endsInTotals = numbers;
    }
}
