package dev.sinter.files.csv;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import java.util.ArrayList;
import java.util.List;

/**
 * All that is known about one version of a file.
 *
 * @param profiles one for each field, or none if the values were not looked at
 */
record FileProfile(CsvText text, CsvLayout layout, List<String> names, List<ColumnProfile> profiles) {
    /** Looks at the start of a file, and at all of it if types or quoting must be found. */
    static FileProfile of(CsvText text, CsvOptions options, int givenWidth, int rangeBytes, QueryContext context) {
        if (options.detect) {
            return new CsvSniffer(text, options, rangeBytes, context).run();
        }
        CsvLayout layout = statedLayout(text, options, givenWidth, context);
        List<ColumnProfile> profiles = options.inferSchema && !options.schemaGiven
                ? FileProfiler.ofWhole(text, layout, options, rangeBytes, context)
                        .profiles()
                : List.of();
        return new FileProfile(text, layout, layout.names(false), profiles);
    }

    /** The layout under Spark's rules. */
    static CsvLayout statedLayout(CsvText text, CsvOptions options, int givenWidth, QueryContext context) {
        MemoryBudget.Reservation memory = context.memory().reservation("the start of a CSV file");
        try {
            CsvDialect dialect = CsvDialect.of(text, options, options.quote, options.escape);
            return new LayoutDetector(text, options, dialect, memory).stated(givenWidth);
        } finally {
            memory.release();
        }
    }

    /** The survey of a file whose layout was detected. */
    static FileProfile detected(CsvText text, CsvLayout layout, List<ColumnProfile> profiles) {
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
        return new FileProfile(text, layout, names.subList(0, width), profiles);
    }

    InferredColumn.Evidence evidence() {
        InferredColumn.Evidence evidence = InferredColumn.Evidence.NONE;
        for (ColumnProfile profile : profiles) {
            evidence = evidence.and(InferredColumn.Evidence.of(profile));
        }
        return evidence;
    }

    /** How to read each named column, given what the table's other files show. */
    List<InferredColumn> readings(InferredColumn.Evidence elsewhere, CsvOptions options) {
        InferredColumn.Evidence around = evidence().orElse(elsewhere);
        List<InferredColumn> readings = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            readings.add(
                    profiles.isEmpty() || !options.inferSchema
                            ? InferredColumn.TEXT
                            : InferredColumn.of(profiles.get(i), around, layout.dialect(), options));
        }
        return readings;
    }
}
