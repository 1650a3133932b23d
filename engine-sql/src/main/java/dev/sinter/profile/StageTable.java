package dev.sinter.profile;

import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.metrics.StageMetrics;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The stages side by side, slowest first. */
record StageTable(Html html, QueryMetrics query, Stages stages) {
    private static final List<String> HEADINGS = List.of(
            "Stage", "Operators", "Pipeline time", "Share", "Generation", "Compilation", "Largest method", "Ran");

    void write() {
        html.open("section", "id", "stages", "class", "panel")
                .open("div", "class", "heading")
                .leaf("h2", "Stages");
        if (stages.all().isEmpty()) {
            html.leaf("p", "No operators were fused into stages.").close().close();
            return;
        }
        html.leaf("p", "A stage is a run of operators fused into one loop. Its time is summed over the workers.");
        html.close()
                .open("div", "class", "scrolls", "tabindex", 0)
                .open("table")
                .open("thead")
                .open("tr");
        HEADINGS.forEach(heading -> html.leaf("th", heading, "scope", "col"));
        html.close().close().open("tbody");
        Map<Integer, Deque<String>> names = new HashMap<>();
        for (OperatorMetrics operator : query.operators()) {
            operator.stage()
                    .ifPresent(id ->
                            names.computeIfAbsent(id, key -> new ArrayDeque<>()).push(operator.name()));
        }
        for (StageMetrics stage : stages.slowestFirst()) {
            row(stage, String.join(" → ", names.getOrDefault(stage.id(), new ArrayDeque<>())));
        }
        html.close().close().close().close();
    }

    private void row(StageMetrics stage, String operators) {
        html.open("tr", "class", stages.heat(stage)).open("th", "scope", "row");
        html.leaf("a", "Stage " + stage.id(), "href", "#stage-" + stage.id()).close();
        html.leaf("td", operators, "title", operators).leaf("td", Units.time(stage.pipelineTime()));
        html.open("td").open("svg", "class", "bar", "aria-hidden", true);
        html.leaf("rect", "", "width", Units.length(stages.share(stage)), "height", "100%")
                .close();
        html.text(Units.percent(stages.share(stage))).close();
        html.leaf("td", stage.source().isEmpty() ? "–" : Units.time(stage.generationTime()));
        html.leaf(
                "td",
                stage.cacheHit() ? "cached" : stage.compileTime().isZero() ? "–" : Units.time(stage.compileTime()));
        html.leaf("td", stage.largestMethod() == 0 ? "–" : Units.counted(stage.largestMethod(), "byte"));
        String reason = Objects.requireNonNullElse(stage.reason(), "");
        if (stage.mode() == StageMetrics.Mode.FALLBACK) {
            html.leaf("td", Stages.mode(stage) + ": " + reason, "class", "warning");
        } else {
            html.leaf("td", Stages.mode(stage), "title", reason);
        }
        html.close();
    }
}
