package dev.sinter.optimizer;

import dev.sinter.metrics.OptimizerStep;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the changes that an optimizer's rules make, as text of a bounded size. It serves one query. */
public final class StepRecorder {
    private static final int MAX_STEPS = 200;
    private static final int MAX_LINES = 400;
    private static final int MAX_LINE_CHARS = 2_000;
    private static final int MAX_PLAN_CHARS = 50_000;

    private final List<OptimizerStep> steps = new ArrayList<>();
    private @Nullable LogicalPlan latest;
    private String latestText = "";
    private int omitted;

    /** The steps so far. Those beyond the bound are merged into a last one. */
    public synchronized List<OptimizerStep> steps() {
        List<OptimizerStep> all = new ArrayList<>(steps);
        if (omitted > 0 && latest != null) {
            all.add(new OptimizerStep("Omitted", omitted + " more steps", latestText, cut(latest.toString())));
        }
        return all;
    }

    synchronized void record(String batch, String rule, LogicalPlan before, LogicalPlan after) {
        if (steps.size() == MAX_STEPS) {
            omitted++;
            latest = after;
            return;
        }
        String whole = before.toString();
        String changed = after.toString();
        // A rule may rebuild a plan as it was, or change only what the text does not show.
        if (!whole.equals(changed)) {
            String shown = cut(whole);
            String earlier = shown.equals(latestText) ? latestText : shown;
            latestText = cut(changed);
            steps.add(new OptimizerStep(batch, rule, earlier, latestText));
        }
    }

    private static String cut(String plan) {
        String[] lines = plan.split("\n", 0);
        StringBuilder text = new StringBuilder();
        int kept = 0;
        for (; kept < lines.length && kept < MAX_LINES && text.length() < MAX_PLAN_CHARS; kept++) {
            String line = lines[kept];
            if (line.length() <= MAX_LINE_CHARS) {
                text.append(line);
            } else {
                int end = MAX_LINE_CHARS - (Character.isLowSurrogate(line.charAt(MAX_LINE_CHARS)) ? 1 : 0);
                text.append(line, 0, end).append(" ...");
            }
            text.append('\n');
        }
        if (kept < lines.length) {
            text.append("... ").append(lines.length - kept).append(" more lines\n");
        }
        return text.toString();
    }
}
