package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.context.QueryContext;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Reads all of a file, in parallel, for the profiles of its columns. */
final class FileProfiler {
    private static final List<String> TOTALS =
            List.of("total", "totals", "total:", "grand total", "sum", "summe", "gesamt");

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

    FileProfiler(CsvFile file, CsvOptions options, QueryContext context) {
        this.file = file;
        this.options = options;
        this.context = context;
        columns = newProfiles();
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
        Tokenizer tokenizer = new Tokenizer(
                file.dialect, profiles.size(), options.mode != null && options.mode != CsvOptions.Mode.FAILFAST);
        try (RangeBuffer buffer = new RangeBuffer(file, context)) {
            for (int range = nextRange.getAndIncrement(); range < file.ranges(); range = nextRange.getAndIncrement()) {
                try {
                    buffer.open(range);
                    do {
                        tokenizer.open(buffer);
                        for (int rows = tokenizer.next(); rows > 0; rows = tokenizer.next()) {
                            context.cancellation().check();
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
            for (int i = 0; i < profiles.size(); i++) {
                columns.get(i).merge(profiles.get(i));
            }
        }
    }

    private synchronized void fail(int range, SinterException reason) {
        if (range < failedRange) {
            failedRange = range;
            failure = reason;
        }
    }

    private void addBatch(List<ColumnProfile> profiles, Tokenizer tokenizer, RangeBuffer buffer, int rows) {
        boolean drops = options.mode == CsvOptions.Mode.DROPMALFORMED;
        for (int column = 0; column < profiles.size(); column++) {
            ColumnProfile profile = profiles.get(column);
            if (profile.isText()) {
                continue;
            }
            tokenizer.clean(column, rows, options.nullValue);
            int first = tokenizer.firstField(column);
            for (int row = 0; row < rows; row++) {
                long field = tokenizer.fields[first + row];
                int start = (int) (field >>> 32);
                if ((int) field > 0 && !(drops && tokenizer.malformed[row])) {
                    profile.add(buffer.data, start, start + (int) field, buffer.origin);
                }
            }
        }
        if (options.extraRows != CsvOptions.ExtraRows.KEEP) {
            noteLastRecord(tokenizer, buffer, rows);
        }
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
