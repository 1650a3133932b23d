package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.query.QueryContext;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A file of which only a sample has been surveyed, and which scans survey further as they read it.
 *
 * <p>If no field of the sample holds a line break, the guess includes that none does. Every line is then a record, so the
 * sample can come from all over the file, and no worker needs to follow the quotes before its range. A field that spans
 * lines after all is met by the worker in whose range it starts, as one that spans lines or that is never closed.
 */
final class SampledFile {
    private static final int PIECES = 16;

    /** The sample is this share of the file, within limits. */
    private static final int SHARE = 256;

    final FileProfiler profiler;

    private SampledFile(FileProfiler profiler) {
        this.profiler = profiler;
    }

    /** Whether a file of this size is read so quickly that a guess would gain nothing. */
    static boolean isSmall(long bytes, int rangeBytes) {
        return bytes < rangeBytes / 4;
    }

    /**
     * Null for a file that is better surveyed whole.
     *
     * @param alone whether it is its table's only file
     */
    static @Nullable SampledFile of(
            CsvText text, CsvOptions options, int givenWidth, int rangeBytes, boolean alone, QueryContext context) {
        if (isSmall(text.estimatedSize(), rangeBytes)) {
            return null;
        }
        try {
            CsvLayout layout = options.detect
                    ? new CsvSniffer(text, options, rangeBytes, context).likeliestLayout()
                    : FileProfile.statedLayout(text, options, givenWidth, context);
            long share = text.estimatedSize() / SHARE / PIECES;
            int piece = (int) Math.max(1, Math.min(rangeBytes / PIECES, Math.max(rangeBytes / 512, share)));
            FileProfiler sample = byLines(new CsvFile(text, layout, piece, true, true), options, context);
            boolean lines = sample != null;
            if (sample == null) {
                sample = sample(new CsvFile(text, layout, piece, false, true), false, options, context);
            }
            CsvFile file = new CsvFile(text, layout, rangeBytes, lines, alone && CsvFile.relays(rangeBytes, context));
            SampledFile sampled = new SampledFile(new FileProfiler(file, options));
            sampled.profiler.learnFrom(sample);
            boolean usual = sample.isRegular()
                    && !sample.endsInTotals()
                    && layout.width() > 0
                    && sampled.profile(options).names().size() == layout.width();
            return usual ? sampled : null;
        } catch (SinterException leftToTheSurvey) {
            return null;
        }
    }

    private static @Nullable FileProfiler byLines(CsvFile pieces, CsvOptions options, QueryContext context) {
        try {
            FileProfiler sample = sample(pieces, pieces.text.isPlain(), options, context);
            return sample.spansLines() ? null : sample;
        } catch (SinterException mayBeCutInQuotes) {
            return null;
        }
    }

    /** Surveys the first pieces, or pieces that are spread from the first to the last. */
    private static FileProfiler sample(CsvFile pieces, boolean spread, CsvOptions options, QueryContext context) {
        BitSet chosen = new BitSet();
        // The last range of a stream is all the rest of it.
        int last = pieces.ranges() - (pieces.text.isPlain() ? 1 : 2);
        for (int i = 0; i < PIECES && i <= last; i++) {
            chosen.set(spread ? (int) ((long) last * i / (PIECES - 1)) : i);
        }
        FileProfiler sample = new FileProfiler(pieces, options);
        sample.run(chosen, context);
        return sample;
    }

    /** What a survey would find if the file held no other values than those seen so far. */
    FileProfile profile(CsvOptions options) {
        CsvFile file = profiler.file;
        return options.detect
                ? FileProfile.detected(file.text, file.layout, profiler.profiles())
                : new FileProfile(file.text, file.layout, file.layout.names(false), profiler.profiles());
    }

    /** Whether the records seen so far leave the layout as it was guessed. */
    boolean keepsLayout() {
        return profiler.isRegular() && !(profiler.file.byLines && profiler.spansLines());
    }
}
