package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.context.QueryContext;
import java.util.ArrayList;
import java.util.List;

/**
 * All that is known about one version of a file.
 *
 * @param profiles one for each field, or none if the values were not looked at
 */
record FileSurvey(CsvText text, CsvLayout layout, List<String> names, List<ColumnProfile> profiles) {
    /** Looks at the start of a file, and at all of it if types or quoting must be found. */
    static FileSurvey of(CsvText text, CsvOptions options, int givenWidth, int rangeBytes, QueryContext context) {
        if (!options.detect) {
            CsvLayout layout = new LayoutFinder(text, options, options.escape).stated(givenWidth);
            boolean profiles = options.inferSchema && !options.schemaGiven;
            return new FileSurvey(
                    text,
                    layout,
                    layout.names(false),
                    profiles
                            ? new FileProfiler(new CsvFile(text, layout, rangeBytes), options, context).run()
                            : List.of());
        }
        int escape =
                options.escapeGiven || options.hasLongMarks() || text.isJobOutput() ? options.escape : CsvDialect.NONE;
        try {
            return detect(text, options, escape, rangeBytes, context);
        } catch (SinterException first) {
            if (options.escapeGiven
                    || options.hasLongMarks()
                    || !first.sqlState().equals(Tokenizer.BAD_FORMAT)) {
                throw first;
            }
            // Quotes inside quotes are either doubled or follow a backslash, and only the right reading gets through.
            try {
                return detect(text, options, escape == CsvDialect.NONE ? '\\' : CsvDialect.NONE, rangeBytes, context);
            } catch (SinterException second) {
                first.addSuppressed(second);
                throw second.sqlState().equals(Tokenizer.BAD_FORMAT) ? first : second;
            }
        }
    }

    private static FileSurvey detect(
            CsvText text, CsvOptions options, int escape, int rangeBytes, QueryContext context) {
        CsvLayout layout = new LayoutFinder(text, options, escape).detected();
        FileProfiler profiler = new FileProfiler(new CsvFile(text, layout, rangeBytes), options, context);
        List<ColumnProfile> profiles = profiler.run();
        if (profiler.totals() >= 0 && !text.isJobOutput()) {
            if (options.extraRows == CsvOptions.ExtraRows.FAIL) {
                throw new SinterException(
                        Tokenizer.BAD_FORMAT,
                        "Ambiguous CSV in " + text.place(profiler.totals())
                                + ": the last row seems to hold totals, not data; set the option `extraRows` to 'skip' or 'keep'");
            }
            layout = layout.endingAt(profiler.totals());
            profiles = new FileProfiler(new CsvFile(text, layout, rangeBytes), options, context).run();
        }
        List<String> names = layout.names(true);
        int width = names.size();
        // Separators at the end of every line make columns without a name or a value.
        while (width > 1
                && !text.isJobOutput()
                && !layout.isNamed(width - 1)
                && !profiles.get(width - 1).hasValues
                && !profiles.get(width - 1).has(ColumnProfile.Trait.MARKER)) {
            width--;
        }
        return new FileSurvey(text, layout, names.subList(0, width), profiles);
    }

    ColumnReading.Evidence evidence() {
        ColumnReading.Evidence evidence = ColumnReading.Evidence.NONE;
        for (ColumnProfile profile : profiles) {
            evidence = evidence.and(ColumnReading.Evidence.of(profile));
        }
        return evidence;
    }

    /** How to read each named column, given what the table's other files show. */
    List<ColumnReading> readings(ColumnReading.Evidence elsewhere, CsvOptions options) {
        ColumnReading.Evidence around = evidence().orElse(elsewhere);
        List<ColumnReading> readings = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            readings.add(
                    profiles.isEmpty() || !options.inferSchema
                            ? ColumnReading.TEXT
                            : ColumnReading.of(profiles.get(i), around, layout.dialect(), options));
        }
        return readings;
    }
}
