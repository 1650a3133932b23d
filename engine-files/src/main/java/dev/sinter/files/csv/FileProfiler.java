package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.files.format.SchemaGuess;
import dev.sinter.query.QueryContext;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Gathers what workers find in a file's ranges, and reads in parallel those that nobody has reported on. Thread-safe. */
final class FileProfiler {
    final CsvFile file;

    private final CsvOptions options;
    private final RangeSurvey whole;
    private final BitSet done = new BitSet();

    /** The fields whose values are looked at. */
    private volatile BitSet fields = new BitSet();

    FileProfiler(CsvFile file, CsvOptions options) {
        this.file = file;
        this.options = options;
        whole = new RangeSurvey(file.layout, options);
        fields.set(0, file.layout.width());
    }

    /** Reads all of a file. */
    static FileProfiler ofWhole(
            CsvText text, CsvLayout layout, CsvOptions options, int rangeBytes, QueryContext context) {
        CsvFile file = new CsvFile(text, layout, rangeBytes, false, CsvFile.relays(rangeBytes, context));
        FileProfiler profiler = new FileProfiler(file, options);
        profiler.run(context);
        return profiler;
    }

    /** From now on, looks at the values of these fields only. */
    void confineTo(BitSet wanted) {
        fields = wanted;
    }

    BitSet fields() {
        return fields;
    }

    /** A worker's survey, which starts from what is known of the columns. */
    synchronized RangeSurvey newSurvey() {
        RangeSurvey survey = new RangeSurvey(file.layout, options);
        survey.learnColumns(whole);
        return survey;
    }

    synchronized boolean isDone(int range) {
        return done.get(range);
    }

    /** Takes a worker's survey when it has come to the end of a range. */
    synchronized void report(int range, RangeSurvey survey) {
        whole.takeOver(survey);
        done.set(range);
    }

    /** Takes in what is known of the columns from some records of the same file. */
    synchronized void learnFrom(FileProfiler sample) {
        whole.learnColumns(sample.whole);
    }

    /** Reads all the ranges that are left. */
    void run(QueryContext context) {
        BitSet left = new BitSet();
        left.set(0, file.ranges());
        synchronized (this) {
            left.andNot(done);
        }
        run(left, context);
    }

    /** Reads some ranges. */
    void run(BitSet ranges, QueryContext context) {
        int[] order = new int[file.text.isPlain() ? ranges.cardinality() : ranges.length()];
        for (int i = 0, range = -1; i < order.length; i++) {
            // A stream has to pass through the other ranges too.
            range = file.text.isPlain() ? ranges.nextSetBit(range + 1) : i;
            order[i] = range;
        }
        Pass pass = new Pass(order, context);
        context.workers().forEach(Math.min(order.length, context.workers().threads()), pass);
        if (pass.failure != null) {
            throw pass.failure;
        }
    }

    /** The profiles as they are now. */
    List<ColumnProfile> profiles() {
        return newSurvey().profiles;
    }

    synchronized StrayQuotes quotes() {
        return whole.quotes;
    }

    synchronized boolean spansLines() {
        return whole.spansLines;
    }

    /** Where a last row of totals starts, or -1. */
    synchronized long totals() {
        return whole.endsInTotals && whole.records > 2 ? whole.lastRecord : -1;
    }

    /** Where a row of bare separators starts that may be data, or -1. Several below a dense table are a sheet's unused rows. */
    synchronized long emptyRow() {
        boolean unused = whole.emptyRows > 1 && whole.firstEmptyRow > whole.lastRecord && file.layout.dense();
        return whole.emptyRows == 0 || unused ? -1 : whole.firstEmptyRow;
    }

    /** Whether no record so far may be decoration, or be quoted by mistake. Ranges that were read twice make no difference. */
    synchronized boolean isRegular() {
        return whole.emptyRows == 0 && whole.quotes.swallowing == Long.MAX_VALUE;
    }

    /** Whether the last record so far looks like a row of totals. */
    synchronized boolean endsInTotals() {
        return whole.endsInTotals;
    }

    /** One parallel reading of some ranges. Of several faults it keeps the first in the file. */
    private final class Pass implements IntConsumer {
        private final CsvFile text = file.forAnotherPass();
        private final int[] ranges;
        private final QueryContext context;
        private final AtomicInteger next = new AtomicInteger();
        private @Nullable SinterException failure;
        private int failedRange = Integer.MAX_VALUE;

        Pass(int[] ranges, QueryContext context) {
            this.ranges = ranges;
            this.context = context;
        }

        @Override
        public void accept(int worker) {
            RangeSurvey survey = newSurvey();
            Tokenizer tokenizer = new Tokenizer(text.dialect, text.layout.width(), options.isLenient());
            try (RangeBuffer buffer = new RangeBuffer(text, context)) {
                for (int i = next.getAndIncrement(); i < ranges.length; i = next.getAndIncrement()) {
                    try {
                        read(ranges[i], buffer, tokenizer, survey);
                    } catch (MalformedField e) {
                        next.set(ranges.length);
                        fail(ranges[i], errorFor(e, buffer));
                    } catch (SinterException e) {
                        next.set(ranges.length);
                        fail(ranges[i], e);
                    }
                }
            }
        }

        /** Only a guess reads by lines. Nobody sees its errors, so the lines before the fault need not be counted. */
        private SinterException errorFor(MalformedField fault, RangeBuffer buffer) {
            return text.byLines
                    ? SchemaGuess.refuted()
                    : text.located(fault, buffer.origin, text.layout.names(options.detect));
        }

        private void read(int range, RangeBuffer buffer, Tokenizer tokenizer, RangeSurvey survey) {
            buffer.open(range);
            if (isDone(range)) {
                return;
            }
            do {
                tokenizer.open(buffer);
                for (int rows = -1; rows != 0; ) {
                    context.cancellation().check();
                    rows = tokenizer.next();
                    survey.add(tokenizer, buffer, rows, fields);
                }
            } while (buffer.refill());
            report(range, survey);
        }

        private synchronized void fail(int range, SinterException reason) {
            if (range < failedRange) {
                failedRange = range;
                failure = reason;
            }
        }
    }
}
