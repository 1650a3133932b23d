package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.files.csv.Sample.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the separator that splits the most rows into the same number of fields. */
final class SeparatorFinder {
    /** In the order of preference when nothing else tells them apart: text holds commas far more often than tabs. */
    private static final String CANDIDATES = "\t;,|";

    private static final int ROWS = 40;

    /** How well a separator does: so many of the rows have this width. */
    private record Fit(int separator, List<Row> rows, int width, int agreeing) {
        boolean beats(Fit other) {
            if (agreeing != other.agreeing || agreeing == 0) {
                return agreeing > other.agreeing;
            }
            double difference = typedShare() - other.typedShare();
            return difference != 0 ? difference > 0 : width > other.width;
        }

        double typedShare() {
            int typed = 0;
            int cells = 0;
            for (Row row : rows) {
                for (String cell : row.cells()) {
                    typed += CellKind.of(cell).isTyped() ? 1 : 0;
                    cells++;
                }
            }
            return (double) typed / cells;
        }
    }

    private SeparatorFinder() {}

    static int find(Sample sample, CsvDialect dialect) {
        return sample.declaredSeparator != 0
                ? sample.declaredSeparator
                : best(sample, dialect, fit(sample, dialect, ','), true).separator;
    }

    /** Fails if the file plainly uses another separator than the dialect's. */
    static void check(Sample sample, CsvDialect dialect, CsvText text, CsvOptions options) {
        int other = sample.declaredSeparator;
        if (other == 0 && CANDIDATES.indexOf(dialect.separator()) >= 0) {
            Fit given = fit(sample, dialect, dialect.separator());
            boolean splits = given.agreeing == given.rows.size();
            if (splits && (options.separator != null || options.schemaGiven)) {
                return;
            }
            Fit best = best(sample, dialect, given, false);
            boolean plain = best.agreeing == best.rows.size()
                    && (best.agreeing > 1 || best.width > 2)
                    && (!splits || (best.width >= given.width && best.typedShare() > given.typedShare()));
            other = plain ? best.separator : 0;
        }
        if (other != 0 && other != dialect.separator()) {
            throw new SinterException(
                    Tokenizer.BAD_FORMAT,
                    "The fields of " + text.data.path() + " are separated by " + show(other) + ", not "
                            + show(dialect.separator()) + "; set the option `sep` to " + show(other));
        }
    }

    /** The most common width above 1 among the rows, or 1. */
    static int usualWidth(List<Row> rows) {
        Map<Integer, Integer> counts = new HashMap<>();
        int usual = 1;
        int most = 0;
        for (Row row : rows) {
            int count = row.width() == 1 || row.broken() ? -1 : counts.merge(row.width(), 1, Integer::sum);
            if (count > most || (count == most && row.width() > usual)) {
                most = count;
                usual = row.width();
            }
        }
        return usual;
    }

    private static Fit best(Sample sample, CsvDialect dialect, Fit initial, boolean breaksTies) {
        Fit best = initial;
        for (int i = 0; i < CANDIDATES.length(); i++) {
            char candidate = CANDIDATES.charAt(i);
            if (candidate != initial.separator && candidate != dialect.quote() && sample.contains(candidate)) {
                Fit fit = fit(sample, dialect, candidate);
                boolean preferred = breaksTies
                        && fit.agreeing > 0
                        && CANDIDATES.indexOf(candidate) < CANDIDATES.indexOf(best.separator);
                best = fit.beats(best) || (preferred && !best.beats(fit)) ? fit : best;
            }
        }
        return best;
    }

    private static Fit fit(Sample sample, CsvDialect dialect, int separator) {
        List<Row> rows = sample.rows(dialect.withSeparator(separator), ROWS);
        int width = usualWidth(rows);
        int agreeing = 0;
        for (Row row : rows) {
            agreeing += width > 1
                            && !row.broken()
                            && (row.width() == width
                                    || (row.reach() > 1
                                            && (row.reach() == width
                                                    || (row.width() == width - 1 && row.equals(rows.get(0))))))
                    ? 1
                    : 0;
        }
        return new Fit(separator, rows, width, agreeing);
    }

    private static String show(int separator) {
        return separator == '\t' ? "'\\t'" : "'" + (char) separator + "'";
    }
}
