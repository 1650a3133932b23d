package dev.sinter.profile;

import dev.sinter.SinterException;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.metrics.QueryMetrics.Phase;
import dev.sinter.metrics.StageMetrics;
import java.util.List;
import java.util.stream.Collectors;

/** The top of the page: the totals, where the time went, and the statement. */
record Overview(Html html, QueryMetrics query, Stages stages) {
    private static final int NAMED_STAGES = 5;

    /** A longer statement is folded, so that the plan stays in sight. */
    private static final int SHORT_LINES = 3;

    private static final int SHORT_CHARACTERS = 300;

    void write() {
        html.open("header").open("div", "class", "title");
        html.open("h1").span("brand", "Sinter").text(" query profile").close();
        html.open("nav", "aria-label", "Sections");
        html.leaf("a", "Plan", "href", "#plan").leaf("a", "Stages", "href", "#stages");
        html.leaf("a", "Optimizer", "href", "#optimizer").close().close();
        outcome();
        html.open("div", "class", "overview");
        totals();
        html.open("div", "class", "bars");
        phases();
        if (!stages.all().isEmpty()) {
            stageTimes();
        }
        html.close().close();
        statement();
        html.close();
    }

    private void outcome() {
        String outcome = switch (query.outcome()) {
            case SUCCEEDED -> "";
            case CLOSED_EARLY -> "The result was closed before its last row.";
            case CANCELLED -> "The query was cancelled.";
            case FAILED -> "The query failed.";
        };
        if (!outcome.isEmpty()) {
            html.open("div", "class", "notice").leaf("b", outcome).text(" The figures show how far it came.");
            SinterException failure = query.failure();
            if (failure != null) {
                html.leaf("pre", String.valueOf(failure.getMessage()));
            }
            html.close();
        }
    }

    private void totals() {
        html.open("dl", "class", "totals");
        total("Total time", Units.time(query.totalTime()), "lead");
        total("Result rows", Units.exactly(query.rows()), "");
        total("Peak memory", Units.bytes(query.peakMemory()), "");
        long spilled = query.spilledBytes();
        total("Spilled", spilled == 0 ? "none" : Units.bytes(spilled), spilled == 0 ? "" : "warning");
        html.close();
    }

    private void total(String name, String value, String style) {
        html.open("div", "class", style).leaf("dt", name).leaf("dd", value).close();
    }

    private void phases() {
        html.leaf("h2", "Phases").open("div").open("svg", "class", "bar", "aria-hidden", true);
        double start = 0;
        for (Phase phase : Phase.values()) {
            double share = Units.share(query.time(phase), query.totalTime());
            segment(colour(phase), start, share, phase.label());
            start += share;
        }
        html.close().open("ul", "class", "legend");
        for (Phase phase : Phase.values()) {
            html.open("li", "class", colour(phase)).text(phase.label() + " ");
            html.leaf("b", Units.time(query.time(phase))).close();
        }
        html.close().close();
    }

    private static String colour(Phase phase) {
        return "phase-" + phase.label().replace(' ', '-');
    }

    private void stageTimes() {
        List<StageMetrics> sorted = stages.slowestFirst();
        html.leaf("h2", "Stages").open("div").open("svg", "class", "bar", "aria-hidden", true);
        double start = 0;
        for (StageMetrics stage : sorted) {
            segment(stages.heat(stage), start, stages.share(stage), "stage " + stage.id());
            start += stages.share(stage);
        }
        html.close().open("ul", "class", "legend");
        for (StageMetrics stage : sorted.subList(0, Math.min(NAMED_STAGES, sorted.size()))) {
            html.open("li", "class", stages.heat(stage));
            html.leaf("a", "stage " + stage.id(), "href", "#stage-" + stage.id());
            html.text(" ").leaf("b", Units.time(stage.pipelineTime())).close();
        }
        if (sorted.size() > NAMED_STAGES) {
            html.open("li", "class", "more");
            html.leaf("a", (sorted.size() - NAMED_STAGES) + " more", "href", "#stages")
                    .close();
        }
        html.leaf("li", "(summed over the workers)", "class", "more");
        html.close().close();
    }

    private void segment(String style, double start, double share, String name) {
        html.open("rect", "class", style, "x", Units.length(start), "width", Units.length(share), "height", "100%");
        html.leaf("title", name + ": " + Units.percent(share)).close();
    }

    private void statement() {
        String text = query.text().strip();
        if (text.isEmpty()) {
            return;
        }
        if (text.length() <= SHORT_CHARACTERS && text.lines().count() <= SHORT_LINES) {
            html.leaf("pre", text, "class", "statement", "id", "statement");
            return;
        }
        html.open("details", "class", "statement").open("summary").leaf("b", "SQL");
        String start = text.lines()
                .dropWhile(line -> line.isBlank() || line.startsWith("--"))
                .collect(Collectors.joining(" "));
        html.leaf("span", Units.shortened(start.replaceAll("\\s+", " "), SHORT_CHARACTERS))
                .close();
        html.leaf("pre", text, "id", "statement").close();
    }
}
