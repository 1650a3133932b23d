package dev.sinter.profile;

import dev.sinter.SinterException;
import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.metrics.OperatorMetrics.LineRange;
import dev.sinter.metrics.OptimizerStep;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.metrics.StageMetrics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Metrics made by hand, for what no real query gives on demand. */
final class SampleMetrics {
    /** It would end any element, attribute or comment that held it, and then change the page's title. */
    static final String MARKUP = "\"'></pre></title></style></script>--><script>document.title='ran'</script>"
            + "<img src=x onerror=document.title='ran'>&amp;$1";

    private SampleMetrics() {}

    /** A failed query with the text in every place that takes one, and a stage of each mode. */
    static QueryMetrics withText(String text) {
        OperatorMetrics scan = operator(3, text, 1, 40_000, List.of());
        OperatorMetrics exchange = operator(2, text, 0, 40_000, List.of(scan));
        OperatorMetrics join = operator(0, text, 2, 12, List.of(operator(1, text, 2, 900, List.of()), exchange));
        return new QueryMetrics(
                1,
                text,
                QueryMetrics.Outcome.FAILED,
                new SinterException("22018", text),
                Map.of(
                        QueryMetrics.Phase.PARSING,
                        Duration.ofMillis(1),
                        QueryMetrics.Phase.EXECUTION,
                        Duration.ofMillis(3)),
                12,
                2048,
                join,
                List.of(operator(4, text, 3, 1, List.of())),
                List.of(
                        stage(1, StageMetrics.Mode.FALLBACK, text, 1, "int a;\n// " + text + "\nint b;"),
                        stage(2, StageMetrics.Mode.COMPILED, null, 9, "int a;\n" + text + "\nint b;"),
                        stage(3, StageMetrics.Mode.INTERPRETED, text, 0, "")),
                List.of(new OptimizerStep(text, text, text + "\n+- Old " + text, text + "\n+- New " + text)));
    }

    /** Stage 0 stands for none. */
    static OperatorMetrics operator(int id, String text, int stage, long rows, List<OperatorMetrics> children) {
        return new OperatorMetrics(
                id,
                text,
                text + " " + text,
                stage == 0 ? OptionalInt.empty() : OptionalInt.of(stage),
                rows,
                OptionalLong.of(1000),
                id % 2 * 2048,
                id == 3 ? 3 << 20 : 0,
                id == 2 ? Map.of(text, Duration.ofMillis(2)) : Map.of(),
                stage == 1 || stage == 2 ? List.of(new LineRange(2, 2)) : List.of(),
                children);
    }

    private static StageMetrics stage(
            int id, StageMetrics.Mode mode, @Nullable String reason, int millis, String source) {
        return new StageMetrics(
                id, mode, reason, Duration.ofMillis(millis), Duration.ZERO, Duration.ZERO, false, 0, source, 0, 0);
    }
}
