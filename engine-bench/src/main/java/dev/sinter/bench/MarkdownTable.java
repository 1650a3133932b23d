package dev.sinter.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** A table of named rows and columns of numbers. */
public final class MarkdownTable {
    private final String rowHeading;
    private final List<String> rowNames;
    private final Map<String, double[]> columns = new LinkedHashMap<>();

    public MarkdownTable(String rowHeading, List<String> rowNames) {
        this.rowHeading = rowHeading;
        this.rowNames = rowNames;
    }

    public void addColumn(String heading, double[] values) {
        columns.put(heading, values);
    }

    /** Adds the quotient of two earlier columns, or nothing if either was not measured. */
    public void addRatio(String heading, String numerator, String denominator) {
        double[] above = columns.get(numerator);
        double[] below = columns.get(denominator);
        if (above != null && below != null) {
            addColumn(
                    heading,
                    IntStream.range(0, above.length)
                            .mapToDouble(row -> above[row] / below[row])
                            .toArray());
        }
    }

    String render() {
        StringBuilder text = new StringBuilder(line(rowHeading, List.copyOf(columns.keySet())));
        text.append("|---|").append("--:|".repeat(columns.size())).append('\n');
        for (int row = 0; row < rowNames.size(); row++) {
            List<String> cells = new ArrayList<>();
            for (double[] column : columns.values()) {
                cells.add(format(column[row]));
            }
            text.append(line(rowNames.get(row), cells));
        }
        return text.toString();
    }

    public String renderWithGeometricMeans() {
        return render()
                + line(
                        "**Geometric mean**",
                        columns.values().stream()
                                .map(column -> format(geometricMean(column)))
                                .toList());
    }

    private static double geometricMean(double[] values) {
        return Math.exp(Arrays.stream(values).map(Math::log).average().orElseThrow());
    }

    private static String line(String name, List<String> cells) {
        return "| " + name + " | " + String.join(" | ", cells) + " |\n";
    }

    private static String format(double value) {
        return String.format(Locale.ROOT, value >= 100 ? "%.0f" : value >= 10 ? "%.1f" : "%.2f", value);
    }
}
