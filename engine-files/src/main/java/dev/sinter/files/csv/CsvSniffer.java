package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Surveys a file under each way of quoting until one gets through all of it: quotes inside quotes are doubled, or follow a
 * backslash, or quotes are ordinary text. It fails on a file that can be read with different rows.
 */
final class CsvSniffer {
    private record Reading(CsvLayout layout, List<ColumnProfile> profiles, FileProfiler profiler) {}

    private final CsvText text;
    private final CsvOptions options;
    private final int rangeBytes;
    private final QueryContext context;

    CsvSniffer(CsvText text, CsvOptions options, int rangeBytes, QueryContext context) {
        this.text = text;
        this.options = options;
        this.rangeBytes = rangeBytes;
        this.context = context;
    }

    FileProfile run() {
        Reading reading;
        try {
            reading = quoted();
        } catch (SinterException failure) {
            Reading literal = mayBeMisquoted(failure) ? literal() : null;
            if (literal == null) {
                throw failure;
            }
            return finish(literal);
        }
        long swallowing = reading.profiler.quotes().swallowing;
        if (swallowing != Long.MAX_VALUE && literal() != null) {
            throw ambiguous(
                    swallowing,
                    "a quote may be ordinary text, or enclose the lines that follow; set the option `quote` to ''"
                            + " to read each line as a row, or `multiLine` to true");
        }
        return finish(reading);
    }

    /** The layout under the way of quoting that is tried first, from the start of the file alone. */
    CsvLayout likeliestLayout() {
        return layout(options.quote, firstEscape());
    }

    private int firstEscape() {
        return options.escapeGiven || options.hasLongMarks() || text.isJobOutput() ? options.escape : CsvDialect.NONE;
    }

    private Reading quoted() {
        boolean settled = options.escapeGiven || options.hasLongMarks();
        int escape = firstEscape();
        try {
            return read(options.quote, escape);
        } catch (SinterException first) {
            if (settled || !first.sqlState().equals(Tokenizer.BAD_FORMAT)) {
                throw first;
            }
            try {
                return read(options.quote, escape == CsvDialect.NONE ? '\\' : CsvDialect.NONE);
            } catch (SinterException second) {
                throw mayBeMisquoted(second) ? first : second;
            }
        }
    }

    /** The file with its quotes as text, unless the options rule that out or it does not read so. */
    private @Nullable Reading literal() {
        if (options.quoteGiven
                || options.escapeGiven
                || options.multiLine != null
                || options.hasLongMarks()
                || text.isWrittenAsCsv()) {
            return null;
        }
        try {
            Reading reading = read(CsvDialect.NONE, CsvDialect.NONE);
            return reading.profiler.quotes().mayBeText() ? reading : null;
        } catch (SinterException e) {
            if (mayBeMisquoted(e)) {
                return null;
            }
            throw e;
        }
    }

    private static boolean mayBeMisquoted(SinterException failure) {
        return failure.sqlState().equals(Tokenizer.BAD_FORMAT)
                || failure.sqlState().equals(Tokenizer.TOO_LONG);
    }

    private Reading read(int quote, int escape) {
        return profile(layout(quote, escape));
    }

    private CsvLayout layout(int quote, int escape) {
        MemoryBudget.Reservation memory = context.memory().reservation("the start of a CSV file");
        try {
            return new LayoutDetector(text, options, CsvDialect.of(text, options, quote, escape), memory).detected();
        } finally {
            memory.release();
        }
    }

    private Reading profile(CsvLayout layout) {
        FileProfiler profiler = FileProfiler.ofWhole(text, layout, options, rangeBytes, context);
        return new Reading(layout, profiler.profiles(), profiler);
    }

    /** Deals with the rows that may be decoration. */
    private FileProfile finish(Reading whole) {
        boolean fails = options.extraRows == CsvOptions.ExtraRows.FAIL;
        String advice = "; set the option `extraRows` to 'skip' or 'keep'";
        if (fails && !whole.layout.titled() && whole.profiler.emptyRow() >= 0) {
            throw ambiguous(
                    whole.profiler.emptyRow(), "the row may be a gap in a spreadsheet, or a row of NULLs" + advice);
        }
        long totals = text.isJobOutput() ? -1 : whole.profiler.totals();
        if (fails && totals >= 0) {
            throw ambiguous(totals, "the last row seems to hold totals, not data" + advice);
        }
        Reading reading = totals < 0 ? whole : profile(whole.layout.endingAt(totals));
        return FileProfile.detected(text, reading.layout, reading.profiles);
    }

    private SinterException ambiguous(long position, String reason) {
        return new SinterException(Tokenizer.BAD_FORMAT, "Ambiguous CSV in " + text.place(position) + ": " + reason);
    }
}
