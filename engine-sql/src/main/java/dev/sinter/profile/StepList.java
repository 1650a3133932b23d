package dev.sinter.profile;

import dev.sinter.metrics.OptimizerStep;
import dev.sinter.profile.PlanDifference.Change;
import dev.sinter.profile.PlanDifference.Line;
import java.util.List;

/** The optimizer's steps in order, each as the lines that it took from the plan and those that it put in. */
record StepList(Html html, List<OptimizerStep> steps) {
    /** How many unchanged lines are shown on each side of a change. */
    private static final int CONTEXT = 2;

    private static final int OPEN_STEPS = 3;

    void write() {
        html.open("section", "id", "optimizer", "class", "panel").open("div", "class", "heading");
        html.leaf("h2", "Optimizer");
        if (steps.isEmpty()) {
            html.leaf("p", "No rule is recorded as having changed the plan.")
                    .close()
                    .close();
            return;
        }
        html.leaf("p", "Rules changed the logical plan in " + Units.counted(steps.size(), "step") + ".");
        html.leaf("button", "Open all", "id", "open-all", "type", "button").close();
        plan("The plan before the first step", steps.get(0).before());
        for (int i = 0; i < steps.size(); i++) {
            step(i, steps.get(i));
        }
        plan("The plan after the last step", steps.get(steps.size() - 1).after());
        html.close();
    }

    private void plan(String heading, String text) {
        html.open("details")
                .open("summary")
                .span("order", "")
                .leaf("span", heading)
                .close();
        html.leaf("pre", text, "class", "whole", "tabindex", 0).close();
    }

    private void step(int index, OptimizerStep step) {
        List<Line> lines = PlanDifference.between(step.before(), step.after());
        if (index < OPEN_STEPS) {
            html.open("details", "class", "step", "open", "");
        } else {
            html.open("details", "class", "step");
        }
        html.open("summary").span("order", Integer.toString(index + 1));
        html.leaf("b", step.rule()).span("batch", step.batch());
        html.span("removed", "−" + count(lines, Change.REMOVED)).span("added", "+" + count(lines, Change.ADDED));
        html.close().open("pre", "class", "difference", "tabindex", 0);
        // A rule that only moved operators up or down changes no line, so all of them are shown.
        boolean showsAll = count(lines, Change.KEPT) == lines.size();
        int skipped = 0;
        for (int i = 0; i < lines.size(); i++) {
            if (showsAll || isNearChange(lines, i)) {
                gap(skipped);
                skipped = 0;
                line(lines.get(i), PlanDifference.counterpart(lines, i));
            } else {
                skipped++;
            }
        }
        gap(skipped);
        html.close().close();
    }

    private void line(Line line, Line counterpart) {
        String tag = switch (line.change()) {
            case KEPT -> "span";
            case REMOVED -> "del";
            case ADDED -> "ins";
        };
        html.open(tag).span("branches", line.branches()).open("span");
        marked(line.operator(), counterpart.operator());
        html.close().close();
    }

    /** Marks the words between the start and the end that two lines share, unless those are most of the line. */
    private void marked(String text, String other) {
        int shorter = Math.min(text.length(), other.length());
        int start = 0;
        while (start < shorter && text.charAt(start) == other.charAt(start)) {
            start++;
        }
        int end = text.length();
        int longer = other.length() - text.length();
        while (end > start && end + longer > start && text.charAt(end - 1) == other.charAt(end + longer - 1)) {
            end--;
        }
        if (start == end || (end - start) * 4 > text.length() * 3) {
            html.text(text);
            return;
        }
        while (start > 0 && isInWord(text.charAt(start - 1)) && isInWord(text.charAt(start))) {
            start--;
        }
        while (end < text.length() && isInWord(text.charAt(end - 1)) && isInWord(text.charAt(end))) {
            end++;
        }
        html.text(text.substring(0, start))
                .leaf("mark", text.substring(start, end))
                .text(text.substring(end));
    }

    private static boolean isInWord(char c) {
        return Character.isLetterOrDigit(c) || Character.isSurrogate(c) || c == '_' || c == '#';
    }

    private void gap(int lines) {
        if (lines > 0) {
            html.span("gap", Units.counted(lines, "unchanged line"));
        }
    }

    private static boolean isNearChange(List<Line> lines, int index) {
        List<Line> near = lines.subList(Math.max(0, index - CONTEXT), Math.min(lines.size(), index + CONTEXT + 1));
        return count(near, Change.KEPT) < near.size();
    }

    private static long count(List<Line> lines, Change change) {
        return lines.stream().filter(line -> line.change() == change).count();
    }
}
