package dev.sinter.profile;

import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.metrics.StageMetrics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A query's stages, each with its share of the time of them all. */
final class Stages {
    /** The shares from which a stage is drawn one shade hotter. */
    private static final double[] SHADES = {0.03, 0.1, 0.25, 0.5};

    private final Map<Integer, StageMetrics> byId = new TreeMap<>();
    private Duration total = Duration.ZERO;

    Stages(List<StageMetrics> stages) {
        for (StageMetrics stage : stages) {
            byId.put(stage.id(), stage);
            total = total.plus(stage.pipelineTime());
        }
    }

    Collection<StageMetrics> all() {
        return byId.values();
    }

    List<StageMetrics> slowestFirst() {
        List<StageMetrics> sorted = new ArrayList<>(all());
        sorted.sort(Comparator.comparing(StageMetrics::pipelineTime).reversed());
        return sorted;
    }

    @Nullable
    StageMetrics of(OperatorMetrics operator) {
        return operator.stage().isPresent() ? byId.get(operator.stage().getAsInt()) : null;
    }

    double share(StageMetrics stage) {
        return Units.share(stage.pipelineTime(), total);
    }

    /** The style class for its shade. */
    String heat(StageMetrics stage) {
        int shade = 0;
        while (shade < SHADES.length && share(stage) >= SHADES[shade]) {
            shade++;
        }
        return "heat-" + shade;
    }

    static String mode(StageMetrics stage) {
        return switch (stage.mode()) {
            case COMPILED -> "compiled";
            case VECTORIZED -> "in steps";
            case INTERPRETED -> "interpreted";
            case FALLBACK -> "fell back";
        };
    }
}
