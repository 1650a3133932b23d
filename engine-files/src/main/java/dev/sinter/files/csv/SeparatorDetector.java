package dev.sinter.files.csv;

import dev.sinter.files.csv.Sample.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the separator that splits the most rows into the same number of fields. */
final class SeparatorDetector {
    /** In the order of preference when nothing else tells them apart: text holds commas far more often than tabs. */
    private static final String CANDIDATES = "\t;,|";

    private static final int ROWS = 100;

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

    private SeparatorDetector() {}

    static int find(Sample sample, CsvDialect dialect) {
        return sample.declaredSeparator != 0
                ? sample.declaredSeparator
                : best(sample, dialect, fit(sample, dialect, ',')).separator;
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

    private static Fit best(Sample sample, CsvDialect dialect, Fit initial) {
        Fit best = initial;
        for (int i = 0; i < CANDIDATES.length(); i++) {
            char candidate = CANDIDATES.charAt(i);
            if (candidate != initial.separator && candidate != dialect.quote() && sample.contains(candidate)) {
                Fit fit = fit(sample, dialect, candidate);
                boolean preferred =
                        fit.agreeing > 0 && CANDIDATES.indexOf(candidate) < CANDIDATES.indexOf(best.separator);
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
}
