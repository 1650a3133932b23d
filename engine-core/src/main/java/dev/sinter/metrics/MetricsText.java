package dev.sinter.metrics;

import dev.sinter.SinterException;
import dev.sinter.metrics.QueryMetrics.Phase;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** A query's metrics as {@code EXPLAIN ANALYZE} prints them. */
final class MetricsText {
    private static final List<String> BYTE_UNITS = List.of("KiB", "MiB", "GiB", "TiB");

    private final StringBuilder text = new StringBuilder();

    /** An operator that is yet to be printed, with what comes before its line and before its children's. */
    private record Branch(OperatorMetrics operator, String lead, String indent) {}

    private MetricsText() {}

    static String of(QueryMetrics query) {
        MetricsText page = new MetricsText();
        OperatorMetrics root = query.root();
        if (root != null) {
            page.heading("Physical Plan");
            page.tree(root);
        }
        for (int i = 0; i < query.subqueries().size(); i++) {
            page.heading("Subquery " + (i + 1));
            page.tree(query.subqueries().get(i));
        }
        if (!query.stages().isEmpty()) {
            page.heading("Stages");
            query.stages().forEach(page::stage);
        }
        page.heading("Phases");
        for (Phase phase : Phase.values()) {
            page.phase(phase.label(), query.time(phase));
        }
        page.phase("total", query.totalTime());
        page.heading("Result");
        page.result(query);
        return page.text.toString();
    }

    private void heading(String title) {
        line((text.isEmpty() ? "" : "\n") + "== " + title + " ==");
    }

    /** Without recursion, since a plan may be deeper than the caller's stack allows. */
    private void tree(OperatorMetrics root) {
        Deque<Branch> pending = new ArrayDeque<>();
        pending.push(new Branch(root, "", ""));
        while (!pending.isEmpty()) {
            Branch branch = pending.pop();
            OperatorMetrics operator = branch.operator();
            String mark = operator.stage().isPresent() ? "*(" + operator.stage().getAsInt() + ") " : "";
            List<OperatorMetrics> children = operator.children();
            line(branch.lead() + mark + plain(operator.description()));
            line(branch.indent() + (children.isEmpty() ? "     " : "|    ") + figures(operator));
            for (int i = children.size() - 1; i >= 0; i--) {
                boolean last = i == children.size() - 1;
                pending.push(new Branch(
                        children.get(i),
                        branch.indent() + (last ? "+- " : ":- "),
                        branch.indent() + (last ? "   " : ":  ")));
            }
        }
    }

    private static String figures(OperatorMetrics operator) {
        StringJoiner figures = new StringJoiner(", ");
        String estimate = operator.estimatedRows().isPresent()
                ? " (estimated " + count(operator.estimatedRows().getAsLong()) + ")"
                : "";
        figures.add("rows " + count(operator.rows()) + estimate);
        if (operator.peakMemory() > 0) {
            figures.add("peak memory " + bytes(operator.peakMemory()));
        }
        if (operator.spilledBytes() > 0) {
            figures.add("spilled " + bytes(operator.spilledBytes()));
        }
        operator.times().forEach((name, time) -> figures.add(name + " time " + time(time)));
        return figures.toString();
    }

    private void stage(StageMetrics stage) {
        StringJoiner figures = new StringJoiner(", ", "*(" + stage.id() + ") ", "");
        figures.add("pipeline " + time(stage.pipelineTime()));
        if (stage.mode() == StageMetrics.Mode.VECTORIZED || stage.vectorizedRows() > 0) {
            figures.add("rows in steps " + count(stage.vectorizedRows()));
        }
        if (stage.mode() == StageMetrics.Mode.COMPILED) {
            figures.add("rows fused " + count(stage.inputRows() - stage.vectorizedRows()));
        }
        if (stage.mode() == StageMetrics.Mode.COMPILED || stage.mode() == StageMetrics.Mode.FALLBACK) {
            figures.add("generation " + time(stage.generationTime()));
            figures.add("compile " + time(stage.compileTime()) + (stage.cacheHit() ? " (cache hit)" : ""));
        }
        if (stage.largestMethod() > 0) {
            figures.add("largest method " + count(stage.largestMethod()) + " bytes");
        }
        String reason = stage.reason();
        if (reason != null && stage.mode() != StageMetrics.Mode.VECTORIZED) {
            figures.add((stage.mode() == StageMetrics.Mode.FALLBACK ? "fallback: " : "interpreted: ") + plain(reason));
        }
        line(figures.toString());
    }

    private void phase(String name, Duration time) {
        line(String.format(Locale.ROOT, "%-16s%11s", name, time(time)));
    }

    private void result(QueryMetrics query) {
        long spilled = query.spilledBytes();
        line("rows " + count(query.rows()) + ", peak memory " + bytes(query.peakMemory()) + ", spilled "
                + bytes(spilled));
        SinterException failure = query.failure();
        if (query.outcome() != QueryMetrics.Outcome.SUCCEEDED) {
            String outcome = query.outcome().name().toLowerCase(Locale.ROOT).replace('_', ' ');
            line(failure == null ? outcome : outcome + ": " + plain(failure.reason()));
        }
    }

    private void line(String line) {
        text.append(line).append('\n');
    }

    /** Users' text must not break a line, steer a terminal or reorder what it shows. */
    private static String plain(String words) {
        return words.replaceAll("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069]", " ");
    }

    private static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    private static String time(Duration time) {
        double millis = time.toNanos() / 1e6;
        return millis < 1000
                ? String.format(Locale.ROOT, "%.2f ms", millis)
                : String.format(Locale.ROOT, "%.2f s", millis / 1000);
    }

    private static String bytes(long bytes) {
        if (bytes < 1024) {
            return bytes + " B";
        }
        double size = bytes / 1024.0;
        int unit = 0;
        for (; size >= 1024 && unit < BYTE_UNITS.size() - 1; unit++) {
            size /= 1024;
        }
        return String.format(Locale.ROOT, "%.1f %s", size, BYTE_UNITS.get(unit));
    }
}
