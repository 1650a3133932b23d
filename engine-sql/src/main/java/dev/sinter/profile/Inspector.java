package dev.sinter.profile;

import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.metrics.OperatorMetrics.LineRange;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.metrics.StageMetrics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The panel beside the plan: each stage with its operators' figures and its code. The script shows one at a time. */
record Inspector(Html html, QueryMetrics query, Stages stages) {
    void write() {
        Map<Integer, List<OperatorMetrics>> fused = new HashMap<>();
        List<OperatorMetrics> unfused = new ArrayList<>();
        for (OperatorMetrics operator : query.operators()) {
            StageMetrics stage = stages.of(operator);
            (stage == null ? unfused : fused.computeIfAbsent(stage.id(), id -> new ArrayList<>())).add(operator);
        }
        html.open("section", "id", "inspector", "class", "panel", "aria-label", "Operators and their code");
        for (StageMetrics stage : stages.slowestFirst()) {
            stage(stage, fused.getOrDefault(stage.id(), List.of()));
        }
        if (!unfused.isEmpty()) {
            html.open("article", "class", "stage", "id", "unfused");
            unfused.forEach(this::operator);
            html.leaf("p", "An operator outside the stages has no generated code.", "class", "note")
                    .close();
        }
        html.close();
    }

    private void stage(StageMetrics stage, List<OperatorMetrics> operators) {
        html.open("article", "class", "stage", "id", "stage-" + stage.id());
        operators.forEach(this::operator);
        html.open("div", "class", "stage-heading " + stages.heat(stage)).leaf("h3", "Stage " + stage.id());
        html.leaf("span", "ran for " + Units.time(stage.pipelineTime()));
        if (stage.mode() == StageMetrics.Mode.COMPILED) {
            html.leaf(
                    "span",
                    stage.cacheHit() ? "class from the cache" : "compiled in " + Units.time(stage.compileTime()));
            html.leaf("span", "largest method " + Units.counted(stage.largestMethod(), "byte"));
            if (stage.vectorizedRows() > 0) {
                html.leaf("span", "started with " + Units.counted(stage.vectorizedRows(), "row") + " in steps");
            }
        }
        html.close();
        if (stage.mode() != StageMetrics.Mode.COMPILED) {
            boolean fellBack = stage.mode() == StageMetrics.Mode.FALLBACK;
            html.open("p", "class", fellBack ? "note notice" : "note");
            String how = stage.mode() == StageMetrics.Mode.VECTORIZED ? "ran in precompiled steps" : "was interpreted";
            html.leaf("b", "This stage " + (fellBack ? "fell back to the interpreter" : how));
            html.text(stage.reason() == null ? "" : ": " + stage.reason());
            html.single("br").text(stage.source().isEmpty() ? "No Java was generated." : "The Java below did not run.");
            html.text(fellBack ? "" : " With the setting codegen=strict, every stage is compiled.");
            html.close();
        }
        if (!stage.source().isEmpty()) {
            JavaListing.write(html, stage, operators);
        }
        html.close();
    }

    private void operator(OperatorMetrics operator) {
        html.open("section", "class", "operator", "id", "operator-" + operator.id());
        html.leaf("h3", operator.name()).leaf("code", OperatorCard.arguments(operator));
        html.open("dl");
        figure("Rows", Units.exactly(operator.rows()), "");
        if (operator.estimatedRows().isPresent()) {
            figure("Estimate", Units.exactly(operator.estimatedRows().getAsLong()), Estimates.error(operator));
        }
        if (operator.peakMemory() > 0) {
            figure("Peak memory", Units.bytes(operator.peakMemory()), "");
        }
        if (operator.spilledBytes() > 0) {
            figure("Spilled", Units.bytes(operator.spilledBytes()), "");
        }
        operator.times().forEach((name, time) -> figure(name + " time", Units.time(time), ""));
        html.close();
        lines(operator);
        html.close();
    }

    private void figure(String name, String value, String warning) {
        html.open("div").leaf("dt", name).open("dd").text(value);
        if (!warning.isEmpty()) {
            html.text(" ").leaf("small", warning, "class", "warning");
        }
        html.close().close();
    }

    private void lines(OperatorMetrics operator) {
        StageMetrics stage = stages.of(operator);
        if (stage == null || stage.source().isEmpty()) {
            return;
        }
        html.open("p", "class", "ranges");
        html.text(operator.sourceLines().isEmpty() ? "It adds no line to the generated code." : "Lines ");
        for (LineRange range : operator.sourceLines()) {
            String text = range.first() + (range.first() == range.last() ? "" : "–" + range.last());
            html.leaf("a", text, "href", "#" + JavaListing.anchor(stage, range.first()))
                    .text(" ");
        }
        html.close();
    }
}
